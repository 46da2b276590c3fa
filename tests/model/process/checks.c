// Every guarantee can be tripped: a faithful run is relayed to the checker with one observation
// changed.
#include "tests/support/scenarios.h"

#include "model/process/process.h"
#include "model/process/properties.h"

typedef enum Change {
    DROP,
    REPEAT,
    ADD_WARNING,
    SET_FIELD,
    SET_VALUE,
    DISOWN,
    UNTIME,
    DELAY
} Change;

typedef struct Tamper {
    ProcessProperty trips;
    const char *lines;
    UsSeen kind;
    uint32_t what;    // 0 for any.
    uint32_t skipped; // Matches to pass over.
    Change change;
    uint32_t index;
    int32_t value;
} Tamper;

typedef struct Relay {
    const Tamper *tamper;
    UsJudge judge;
    void *checker;
    uint32_t matches;
    UsTime delay;
} Relay;

static void feed(Relay *relay, UsObservation seen) {
    seen.time += relay->delay;
    relay->judge.now = seen.time;
    UsObserver *observe = process_model.observers[seen.kind];
    if (observe != NULL) {
        observe(relay->checker, &seen);
    }
}

static const UsValue *with(const UsValue *values, const Tamper *tamper) {
    UsValue *copy = us_copy(&test_arena, values, 4 * sizeof(UsValue));
    copy[tamper->index].integer = tamper->value;
    return copy;
}

static void feed_changed(Relay *relay, UsObservation seen) {
    const Tamper *tamper = relay->tamper;
    switch (tamper->change) {
    case DROP: return;
    case REPEAT: feed(relay, seen); break;
    case ADD_WARNING:
        feed(relay, seen);
        seen.kind = US_SEEN_WARNING;
        break;
    case SET_FIELD: seen.fields = with(seen.fields, tamper); break;
    case SET_VALUE: seen.values = with(seen.values, tamper); break;
    case DISOWN: seen.owner = US_NOBODY; break;
    case UNTIME: seen.number = US_CAUSE_DIRECT; break;
    case DELAY: relay->delay = tamper->value * US_MS; break;
    }
    feed(relay, seen);
}

static void relay_one(void *context, const UsJudge *judge, UsClient *client,
                      const UsObservation *seen) {
    Relay *relay = context;
    const Tamper *tamper = relay->tamper;
    if (relay->checker == NULL) {
        relay->judge =
            us_new_judge(&test_arena, judge->model, judge->config, judge->names, judge->seat_count);
        relay->checker = process_model.checker.begin(&relay->judge);
    }
    if (tamper != NULL && seen->kind == tamper->kind &&
        (tamper->what == 0 || seen->what == tamper->what) && relay->matches++ == tamper->skipped) {
        feed_changed(relay, *seen);
    } else if (seen->kind <= US_SEEN_STEP_END) {
        feed(relay, *seen);
    }
}

static bool trips(const Tamper *tamper, bool is_applied) {
    const UsScenario scenario = parse(
        &process_model, "test.scn",
        with_header(&process_model, us_format(&test_arena, "players A B\n%s", tamper->lines)));
    Relay relay = {.tamper = is_applied ? tamper : NULL};
    UsOutcome outcome;
    UsError error;
    cr_assert(us_run(&test_arena, &scenario,
                     (UsRunOptions){.watcher = &(UsWatcher){relay_one, &relay}}, &outcome, &error));
    return us_find_violation(&relay.judge.violations, tamper->trips, NULL) != NULL;
}

#define CALL(method) US_SEEN_ENTER, US_METHOD_CALL(PROCESS_##method)
#define RUN "0s A start updates\n"

static const Tamper tampers[] = {
    {GENERATION_REJECTION, RUN "1s B request-stop 5", US_SEEN_WARNING, 0, 0, DROP},
    {CLEANUP_SKIP, RUN "1s A stop", US_SEEN_EXIT, US_METHOD_CALL(PROCESS_STOPPED), 0, SET_FIELD,
     PROCESS_RUNNING, 1},
    {TAKEOVER_HAPPENS, "0s A give B", US_SEEN_ENTER, US_ON_OWNERSHIP_TRANSFERRED, 1, SET_FIELD,
     PROCESS_RUNNING, 1},
    {START_REQUEST, "0s B start", CALL(REQUEST_START), 0, ADD_WARNING},
    {WRONG_STATE_WARNS, "0s B stop", US_SEEN_WARNING, 0, 0, REPEAT},
    {OWNER_ACTS_AT_ONCE, RUN, CALL(START), 0, ADD_WARNING},
    {NON_OWNER_ONLY_ASKS, "0s B start", US_SEEN_EVENT_CALLED, 0, 0, REPEAT},
    {RUN_NUMBER_STEP, RUN, CALL(STARTED), 0, SET_FIELD, PROCESS_RUN, 2},
    {STATE_STEPS, RUN, CALL(TICK), 1, SET_FIELD, PROCESS_WANTS_UPDATE, 0},
    {CHANGES_ARE_SENT, RUN, US_SEEN_SEND_REQUESTED, 0, 0, DROP},
    {PACKETS_ARE_WHOLE, RUN, US_SEEN_PACKET_SENT, 0, 0, SET_VALUE, PROCESS_TOKEN, 0},
    {PACKETS_ARE_WHOLE, RUN "1s A stop", US_SEEN_PACKET_SENT, 0, 1, SET_VALUE, PROCESS_TOKEN, 1},
    {STATE_TRAVELS, RUN, US_SEEN_PACKET_APPLIED, 0, 0, SET_FIELD, PROCESS_RUN, 9},
    {OWNER_ONLY_HOOKS, RUN, CALL(UPDATE), 0, DISOWN},
    {UPDATES_FROM_TIMER, RUN, CALL(TICK), 0, UNTIME},
    {SINGLE_LOOP, RUN, CALL(TICK), 1, DELAY, 0, -1},
    {UPDATE_CADENCE, RUN, CALL(TICK), 1, DELAY, 0, 1},
    {HEARTBEAT, RUN, US_SEEN_SEND_REQUESTED, 0, 1, DROP},
    {HEARTBEAT, RUN, US_SEEN_SEND_REQUESTED, 0, 1, REPEAT},
    {LOOP_STOPS, RUN, CALL(TICK), 1, DISOWN},
    {LEFTOVER_TICK, RUN "1s A stop", US_SEEN_WARNING, 0, 0, DROP},
    {SUSPENSION_CLAIM, RUN "1s A suspend", US_SEEN_SET_OWNER, 0, 0, REPEAT},
};

Test(process_checks, one_changed_observation_trips_each_guarantee) {
    uint32_t covered = US_BIT(SINGLE_TAKEOVER); // It takes a whole hook more: see `no-latch`.
    for (uint32_t i = 0; i < US_COUNT(tampers); i++) {
        const char *name = process_properties[tampers[i].trips].name;
        cr_expect_not(trips(&tampers[i], false), "%s trips on the faithful run", name);
        cr_expect(trips(&tampers[i], true), "%s does not trip (row %u)", name, i);
        covered |= US_BIT(tampers[i].trips);
    }
    cr_expect_eq(covered, US_BIT(SUSPENSION_CLAIM + 1) - 1);
}
