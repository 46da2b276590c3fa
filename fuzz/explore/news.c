#include "fuzz/explore/news.h"

#include <string.h>

enum {
    // Every run from a place has its route's failures again, and testing one takes further runs
    // from the start. So after the first few, only a sample is tested, beside the user's own.
    FAILURES_ALL_TESTED = 3,
    FAILURE_ODDS_MAX = 32
};

static uint64_t failure_key(UsSet assumed, const UsViolation *violation) {
    const uint64_t manner = (uint64_t)assumed << 2 | (uint64_t)(violation->doubt != NULL) << 1 |
                            (violation->warning != NULL);
    return us_mix(us_hash_bytes(violation->subject, strlen(violation->subject)) +
                  us_mix(manner << 16 | violation->property));
}

const bool *us_choose_to_pass_over(const Atlas *atlas, Trip *trip, const UsOutcome *outcome) {
    bool *passes_over = US_NEW(trip->arena, bool, outcome->violations.count);
    for (uint32_t i = 0; i < outcome->violations.count; i++) {
        const uint64_t key =
            failure_key(us_assumed_set(&outcome->scenario.config), &outcome->violations.items[i]);
        const uint32_t count = us_table_get(&atlas->failures, key);
        passes_over[i] =
            count >= FAILURES_ALL_TESTED && !us_is_owed(trip) &&
            us_mix(key + trip->number) % (uint64_t)us_earlier(count, FAILURE_ODDS_MAX) != 0;
        US_PUSH(trip->arena, trip->failures, key);
    }
    return passes_over;
}

typedef struct Lab {
    const Atlas *atlas;
    Rider *rider;
    const Trip *trip;
    UsSet assumed;
} Lab;

static UsPlay *ride_for_experiment(void *context, uint32_t line_count, UsTime time) {
    const Lab *lab = context;
    return us_ride_to(lab->rider, us_place_before(lab->trip->parting, line_count, time));
}

// What is known with no assumption is no news under one. A violation is still tried now and then,
// since those before it may all have been doubted.
static bool is_old_news(void *context, const char *subject, bool is_warning) {
    const Lab *lab = context;
    const UsViolation like = {lab->trip->property, subject, .warning = is_warning ? "" : NULL};
    const uint64_t key = failure_key(lab->assumed, &like);
    const uint64_t plain_key =
        failure_key(us_assumed_set(&lab->trip->place->header->config), &like);
    const uint32_t count = us_table_get(&lab->atlas->failures, key) +
                           (key != plain_key ? us_table_get(&lab->atlas->failures, plain_key) : 0);
    return count >= FAILURES_ALL_TESTED &&
           (is_warning || us_mix(key + lab->trip->number) % FAILURE_ODDS_MAX != 0);
}

UsExperimentResult us_seek_news(const Atlas *atlas, Rider *rider, Trip *trip, UsInquiry *inquiry) {
    Lab lab = {atlas, rider, trip, us_assumed_set(&inquiry->outcome.scenario.config)};
    const UsShortcut shortcut = {&rider->arena, ride_for_experiment};
    const uint32_t count_before = inquiry->outcome.violations.count;
    const UsExperimentResult result = us_experiment(
        inquiry, trip->property,
        (UsExperimentOptions){NULL, is_old_news, trip->parting != NULL ? &shortcut : NULL, &lab});
    const UsViolations *found = &inquiry->outcome.violations;
    for (uint32_t i = count_before; i < found->count; i++) {
        US_PUSH(trip->arena, trip->failures, failure_key(lab.assumed, &found->items[i]));
    }
    return result;
}
