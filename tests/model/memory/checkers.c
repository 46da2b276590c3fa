// Each guarantee is tripped: a faithful run's observations are tampered with on their way to the
// checker. The same run untouched breaks nothing.
#include "tests/support/scenarios.h"

#include "model/memory/memory.h"
#include "model/memory/properties.h"

typedef enum Change {
    DROP,
    REPEAT,
    FALSIFY, // Its last value becomes 99, or the synced string that it shows becomes {"k":99}.
    PRECEDE  // By an observation of another kind.
} Change;

// The change is made to each observation of that kind, from that second on.
typedef struct Tampering {
    const char *lines;
    MemoryProperty trips;
    uint32_t from_second;
    UsSeen kind;
    Change change;
    UsSeen inserted;
} Tampering;

#define SYNCED "startup register k synced\n"
#define PERSISTENT "startup register k persistent\n"
#define REJOIN "1s A set k 5\n2s A leave\n3s A join\n"

static const Tampering tamperings[] = {
    {"1s A register k both", REGISTER_ONCE, 1, US_SEEN_ERROR, .change = DROP},
    {SYNCED "1s A register k synced", REGISTER_ONCE, 1, US_SEEN_ERROR, .change = REPEAT},
    {"1s A register k synced", REGISTER_ONCE, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_ERROR},
    {"1s A set k 1\n2s A register k persistent", REGISTER_MOVES_NOTHING, 2, US_SEEN_SHOW,
     .change = DROP},
    {"1s B publish-raw \"{\\\"k\\\":1}\"\n2s A register k synced", REGISTER_MOVES_NOTHING, 2,
     US_SEEN_SHOW, .change = DROP},
    {"1s A set k 1", TIER_ISOLATION, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_SET_OWNER},
    {"1s A set k 1", TIER_ISOLATION, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_DATA_WRITTEN},
    {"1s A set j 1", TIER_ISOLATION, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_SHOW},
    {"1s A set k 1", TIER_ISOLATION, 1, US_SEEN_EXIT, .change = FALSIFY},
    {"1s A publish-raw {}", TIER_ISOLATION, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_SHOW},
    {"1s C join", TIER_ISOLATION, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_SEND_REQUESTED},
    {"1s A set k 99.0", READ_YOUR_WRITE, 1, US_SEEN_SHOW, .change = FALSIFY},
    {"1s A set k null", READ_YOUR_WRITE, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_HALT},
    {"1s A set k 1.5\n2s A read k int", GET_INT, 2, US_SEEN_SHOW, .change = FALSIFY},
    {"1s A read k int", GET_INT, 1, US_SEEN_HALT, .change = DROP},
    {"1s A set k \"a\"\n2s A read k string", GET_STRING, 2, US_SEEN_SHOW, .change = FALSIFY},
    {"1s A set k 1\n2s A read k string", GET_STRING, 2, US_SEEN_HALT, .change = DROP},
    {"1s A set k 99\n2s A read k float", GET_FLOAT, 2, US_SEEN_SHOW, .change = FALSIFY},
    {"1s A read k float", GET_FLOAT, 1, US_SEEN_HALT, .change = DROP},
    {"1s A set k true\n2s A read k bool", GET_BOOL, 2, US_SEEN_SHOW, .change = FALSIFY},
    {"1s A set k {}\n2s A read k dict", GET_DICT, 2, US_SEEN_SHOW, .change = FALSIFY},
    {"1s A set k []\n2s A read k list", GET_LIST, 2, US_SEEN_EXIT, PRECEDE, US_SEEN_HALT},
    {SYNCED "1s A set k 1", SUBSCRIBER_READS_PACKET, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_SHOW},
    {"1s A add k 1", ADD_NEVER_OVERWRITES, 1, US_SEEN_SHOW, .change = DROP},
    {"1s A add k 1\n2s A add k 2", ADD_NEVER_OVERWRITES, 2, US_SEEN_ERROR, .change = DROP},
    {SYNCED "1s A add k 1", ADD_DOES_NOT_SEND, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_SEND_REQUESTED},
    {PERSISTENT "1s A add k 1", ADD_DOES_NOT_SEND, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_DATA_WRITTEN},
    {"1s A set k 1\n2s A clear", REMOVE_KEEPS_REGISTRATION, 2, US_SEEN_SHOW, .change = DROP},
    {PERSISTENT "1s A add k 1\n2s A remove k", REMOVE_KEEPS_REGISTRATION, 2, US_SEEN_WARNING,
     .change = DROP},
    {SYNCED "1s A clear\n2s A register k synced", REMOVE_KEEPS_REGISTRATION, 2, US_SEEN_ERROR,
     .change = DROP},
    {SYNCED "1s B set k 1", WRITE_CLAIMS_OWNERSHIP, 1, US_SEEN_SET_OWNER, .change = DROP},
    {SYNCED "1s A set k 1", WRITE_CLAIMS_OWNERSHIP, 1, US_SEEN_SEND_REQUESTED, .change = REPEAT},
    {SYNCED "1s B remove k", WRITE_CLAIMS_OWNERSHIP, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_SET_OWNER},
    {SYNCED "1s A set k 1", WRITE_PUBLISHES_STORE, 1, US_SEEN_EXIT, .change = FALSIFY},
    {SYNCED "1s A set k [nan]", WRITE_PUBLISHES_STORE, 1, US_SEEN_ERROR, .change = DROP},
    {SYNCED "1s A publish-raw \"{\\\"k\\\":99}\"", PACKET_REPLACES_STORE, 1, US_SEEN_SHOW,
     .change = FALSIFY},
    {SYNCED "startup add k 1\n1s A publish-raw {}", PACKET_REPLACES_STORE, 1, US_SEEN_SHOW,
     .change = DROP},
    {"1s A publish-raw [1]", CHANGE_EVENT_ONLY_FROM_NETWORK, 1, US_SEEN_PACKET_APPLIED,
     .change = FALSIFY},
    {"1s A publish-raw oops", BAD_JSON_KEEPS_STORE, 1, US_SEEN_ERROR, .change = DROP},
    {"1s A publish-raw [1]", BAD_JSON_KEEPS_STORE, 1, US_SEEN_EXIT, PRECEDE, US_SEEN_ERROR},
    {PERSISTENT "0.1s A set k 1", NO_SAVE_BEFORE_RESTORE, 0, US_SEEN_WARNING, .change = DROP},
    {PERSISTENT "1s A set k 1", SET_SAVES, 1, US_SEEN_DATA_WRITTEN, .change = DROP},
    {PERSISTENT "1s A set k 99.0", SET_SAVES, 1, US_SEEN_DATA_WRITTEN, .change = FALSIFY},
    {PERSISTENT "1s A set k [1]", SET_SAVES, 1, US_SEEN_DATA_WRITTEN, .change = FALSIFY},
    {"", RESTORE_BY_TYPE, 0, US_SEEN_SHOW, .change = DROP},
    {PERSISTENT REJOIN, RESTORE_BY_TYPE, 3, US_SEEN_WARNING, .change = DROP},
    {PERSISTENT "startup add k 0\n" REJOIN, RESTORE_BY_TYPE, 3, US_SEEN_SHOW, .change = FALSIFY},
    {PERSISTENT "startup add k 0\n" REJOIN, SAME_TYPE_SAVE_SURVIVES, 3, US_SEEN_SHOW,
     .change = FALSIFY},
};

typedef struct Tamperer {
    const Tampering *tampering;
    void *checks;
} Tamperer;

static void *begin_tampering(UsJudge *judge) {
    const Tamperer tamperer = {judge->model->data, memory_model.checker.begin(judge)};
    return us_copy(judge->arena, &tamperer, sizeof tamperer);
}

static UsObservation falsified(UsObservation seen) {
    static const UsValue json = {.type = US_STRING, .text = "{\"k\":99}"};
    seen.fields = &json;
    if (seen.kind == US_SEEN_PACKET_APPLIED) {
        seen.values = &json;
    } else if (seen.value_count > 0) {
        UsValue *values = us_copy(&test_arena, seen.values, seen.value_count * sizeof *values);
        values[seen.value_count - 1] = us_int(99);
        seen.values = values;
    }
    return seen;
}

// As a SHOW it says that k holds 99, and as a DATA_WRITTEN it writes k.
static UsObservation invented(UsObservation seen, UsSeen kind) {
    static const UsValue values[] = {{.type = US_STRING, .text = "k"},
                                     {.type = US_INT32, .integer = 99}};
    seen.kind = kind;
    seen.what = MEMORY_SHOWN_HOLDS;
    seen.text = "k";
    seen.values = values;
    return seen;
}

static void tamper(void *state, const UsObservation *seen) {
    const Tamperer *tamperer = state;
    const Tampering *tampering = tamperer->tampering;
    if (seen->kind == tampering->kind && seen->time >= tampering->from_second * US_SECOND) {
        const UsObservation extra = tampering->change == FALSIFY ? falsified(*seen)
                                    : tampering->change == PRECEDE
                                        ? invented(*seen, tampering->inserted)
                                        : *seen;
        if (tampering->change != DROP) {
            memory_model.checker.observe(tamperer->checks, &extra);
        }
        if (tampering->change == DROP || tampering->change == FALSIFY) {
            return;
        }
    }
    memory_model.checker.observe(tamperer->checks, seen);
}

static UsViolations violations_of(const UsModel *model, const char *lines) {
    const char *body = us_format(&test_arena, "players A B\n%s\n", lines);
    const UsScenario scenario = parse(model, "test.scn", with_header(model, body));
    return run_scenario(&scenario).violations;
}

Test(memory_checkers, tampering_trips_every_guarantee) {
    UsModel model = memory_model;
    model.checker = (UsChecker){begin_tampering, tamper};
    uint32_t tripped = 0;
    for (uint32_t i = 0; i < US_COUNT(tamperings); i++) {
        const Tampering *tampering = &tamperings[i];
        model.data = tampering;
        const UsViolations violations = violations_of(&model, tampering->lines);
        cr_expect_not_null(us_find_violation(&violations, tampering->trips, NULL),
                           "row %u does not trip %s", i, memory_properties[tampering->trips].name);
        cr_expect_eq(violations_of(&memory_model, tampering->lines).count, 0, "row %u", i);
        tripped |= US_BIT(tampering->trips);
    }
    cr_expect_eq(tripped, US_BIT(NO_LOST_WRITE) - 1);
}

// In each of these a reader does lack the value, but the promise was never made.
Test(memory_checkers, a_promise_has_conditions) {
    static const char *const excused[] = {
        SYNCED "1s A set k 1\n1s A leave",
        SYNCED "1s A set k 1\n1s A suspend",
        SYNCED "1s B read k int\n2s A set k 1",
        SYNCED "1s A set k 1\n2s A publish-raw {}",
        SYNCED "1s A set k nan",
        SYNCED "1s A add k 1\n1s B add k 2",
        SYNCED "startup add k 0\n1s A increment k\n1s B increment k\n5s B suspend\n6s B wake",
        SYNCED "startup add k 0\nstartup watch k\n1s A remove k",
        SYNCED "startup watch k\n1s B add k 0\n2s A register j synced\n2s A set j 1",
    };
    for (uint32_t i = 0; i < US_COUNT(excused); i++) {
        cr_expect_eq(violations_of(&memory_model, excused[i]).count, 0, "%s", excused[i]);
    }
}
