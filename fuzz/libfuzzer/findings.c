// What a target does when a run breaks something.
#include "fuzz/input.h"
#include "fuzz/libfuzzer/target.h"

#include <udonsim/file.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define TALLY_SAVED_EVERY (200 * US_MS)

enum {
    LIBFUZZER_CRASH_STATUS = 77,
    FAILURES_ALL_TESTED = 3,
    FAILURE_ODDS_MAX = 32
};

static void give_up(const UsError *error) {
    fprintf(stderr, "%s\n", error->message);
    _Exit(2);
}

static void write_or_give_up(const char *path, const char *text) {
    UsError error;
    if (!us_write_file(path, text, strlen(text), &error)) {
        give_up(&error);
    }
}

void us_hand_in_tally(Target *target) {
    UsError error;
    target->tally_saved_at_us = us_wall_clock_us();
    if (target->findings_folder != NULL &&
        !us_save_tally(&target->tally,
                       us_path_join(&target->scratch, target->findings_folder, "tally"), &error)) {
        give_up(&error);
    }
}

void us_fail_if_still_seeking(const Target *target) {
    if (target->sought.count == 0 || !target->has_mutated || target->findings_folder != NULL ||
        target->is_minimizing || target->is_forked) {
        return;
    }
    fprintf(stderr, "Inconclusive: nothing broke %s in %" PRIu64 " runs.\n",
            us_property(target->space.base.model, target->sought.items[0])->name,
            target->tally.runs);
    _Exit(3);
}

static const char *text_of_input(Target *target, const uint8_t *data, size_t size) {
    UsScenario draft = us_read_input(&target->scratch, &target->space, data, size);
    if (draft.path == NULL) {
        draft = us_run_draft(&target->scratch, &draft).scenario; // Text names who acts.
    }
    return us_print_input(&target->scratch, &draft, target->folder);
}

bool us_is_own_text(Target *target, const uint8_t *data, size_t size) {
    const char *text = text_of_input(target, data, size);
    return strlen(text) == size && memcmp(text, data, size) == 0;
}

static const char *artifact_path(Target *target, const char *kind, const char *text) {
    return us_format(&target->arena, "%s%s-%016" PRIx64, target->artifact_prefix, kind,
                     us_hash_bytes(text, strlen(text)));
}

const char *us_save_as_own_text(Target *target, const uint8_t *data, size_t size) {
    const char *text = text_of_input(target, data, size);
    const char *path = artifact_path(target, "input", text);
    write_or_give_up(path, text);
    return path;
}

void us_crash(Target *target, const UsScenario *scenario, const UsProperty *broken,
              bool input_replays) {
    // A scenario cannot say that an assumption was pinned, and `replay` excuses one that was not.
    const bool is_excused =
        scenario->model->is_authors_world &&
        (us_assumed_set(&scenario->config) & target->space.pinned.assumptions) != 0;
    fprintf(stderr,
            "\nThis run breaks %s. Give the file named below to `udonsim replay%s` or "
            "`udonsim shrink`.\n\n%s\n",
            broken->name, is_excused ? " --strict" : "",
            us_print_scenario(&target->scratch, scenario, "."));
    if (input_replays) {
        abort();
    }
    const char *text = us_print_input(&target->scratch, scenario, target->folder);
    const char *path = target->exact_artifact_path != NULL ? target->exact_artifact_path
                                                           : artifact_path(target, "crash", text);
    write_or_give_up(path, text);
    fprintf(stderr, "Test unit written to %s\n", path);
    _Exit(LIBFUZZER_CRASH_STATUS);
}

static bool is_new(const Target *target, const Finding *finding) {
    for (uint32_t i = 0; i < target->findings.count; i++) {
        const Finding *earlier = &target->findings.items[i];
        if (earlier->property == finding->property && earlier->standing <= finding->standing &&
            earlier->has_assumptions <= finding->has_assumptions &&
            us_same(earlier->subject, finding->subject)) {
            return false;
        }
    }
    return true;
}

static uint32_t count_failure(Target *target, const UsOutcome *outcome,
                              const UsViolation *violation) {
    const uint64_t manner = (uint64_t)us_assumed_set(&outcome->scenario.config) << 2 |
                            (uint64_t)(violation->doubt != NULL) << 1 |
                            (violation->warning != NULL);
    const uint64_t key = us_hash_bytes(violation->subject, strlen(violation->subject)) +
                         us_mix(manner << 16 | violation->property);
    uint32_t at = 0;
    while (at < target->failures.count && target->failures.items[at].key != key) {
        at++;
    }
    if (at == target->failures.count) {
        US_PUSH(&target->arena, target->failures, (Failure){.key = key});
    }
    return ++target->failures.items[at].count;
}

// Each edit of a route has the route's failures again, and testing one takes further runs. So once
// it has been saved, only a sample is tested for whether it has become graver.
static bool is_passed_over(Target *target, const UsOutcome *outcome, const UsViolation *violation) {
    if (target->findings_folder == NULL || !target->has_mutated ||
        !outcome->scenario.model->has_dear_runs) {
        return false;
    }
    const uint32_t count = count_failure(target, outcome, violation);
    return count > FAILURES_ALL_TESTED &&
           us_mix(target->tally.runs) % (uint64_t)us_earlier(count, FAILURE_ODDS_MAX) != 0;
}

// As a scenario that `finds` the property.
static void save(Target *target, const UsOutcome *outcome, Finding finding) {
    UsArena *scratch = &target->scratch;
    UsScenario scenario = outcome->scenario;
    scenario.finds.items = &finding.property;
    scenario.finds.count = 1;
    const char *text = us_print_input(scratch, &scenario, target->findings_folder);
    const char *path =
        us_format(scratch, "%s/%06" PRIu32 ".scn", target->findings_folder, target->findings.count);
    finding.subject = us_copy_string(&target->arena, finding.subject);
    US_PUSH(&target->arena, target->findings, finding);
    us_hand_in_tally(target);
    write_or_give_up(path, text);
}

static void strike_off_sought(Target *target, const UsOutcome *outcome) {
    for (uint32_t i = target->sought.count; i-- > 0;) {
        const uint32_t property = target->sought.items[i];
        if (us_find_violation(&outcome->violations, property, NULL) == NULL) {
            continue;
        }
        fprintf(stderr, "Broke %s in run %" PRIu64 ".\n",
                us_property(outcome->scenario.model, property)->name, target->tally.runs);
        target->sought.items[i] = target->sought.items[--target->sought.count];
        if (target->sought.count == 0) {
            _Exit(0); // libFuzzer would take exit() for a crash.
        }
    }
}

// Named by its content, so that saving it again changes nothing.
static void save_scenario(Target *target, const UsScenario *scenario) {
    UsArena *scratch = &target->scratch;
    const char *text = us_print_scenario(scratch, scenario, target->scenario_folder);
    write_or_give_up(us_format(scratch, "%s/%010" PRIx64 ".scn", target->scenario_folder,
                               us_hash_bytes(text, strlen(text)) >> 24),
                     text);
}

const UsProperty *us_handle_outcome(Target *target, const UsOutcome *outcome) {
    const UsScenario *scenario = &outcome->scenario;
    UsInquiry inquiry = {&target->scratch, .outcome = *outcome};
    us_tally_run(&target->tally, outcome);
    if (target->scenario_folder != NULL && scenario->lines.count > 0) {
        save_scenario(target, scenario);
    }
    for (uint32_t i = 0; i < outcome->violations.count; i++) {
        const UsViolation *violation = &outcome->violations.items[i];
        if (is_passed_over(target, outcome, violation)) {
            continue;
        }
        const Finding finding = {violation->property, violation->subject,
                                 us_inquire(&inquiry, violation, target->space.pinned.assumptions),
                                 us_assumed_set(&scenario->config) != 0};
        if (target->findings_folder == NULL) {
            if (finding.standing == US_STANDING_VIOLATED) {
                return us_property(scenario->model, violation->property);
            }
        } else if (is_new(target, &finding)) {
            save(target, outcome, finding);
        }
    }
    strike_off_sought(target, outcome);
    if (us_wall_clock_us() - target->tally_saved_at_us > TALLY_SAVED_EVERY) {
        us_hand_in_tally(target);
    }
    return NULL;
}
