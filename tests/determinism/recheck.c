#include "tests/support/search.h"

#include "reports/trace/trace.h"

static int32_t leaked;

static void click(UsClient *client, const UsArg *args) {
    UsBehaviour *self = us_behaviour(client, 0);
    us_set_field(self, 0, us_int(self->mutant != 0 ? leaked++ : 7));
    us_request_serialization(self);
}

static void *begin(UsJudge *judge) {
    return judge;
}

static void ignore(void *state, const UsObservation *seen) {
}

static const UsScript script = {"Clock", US_SYNC_MANUAL, &(UsField){"time", {US_INT32}}, 1};
static const UsLayout layout = {&(UsObject){"clock", 0, 1}, 1, &(UsPlacement){&script}, 1};
static const UsModel model = {.name = "clock",
                              .layout = &layout,
                              .actions = &(UsAction){"click", .perform = click, .weight = 1},
                              .action_count = 1,
                              .mutants = &(UsMutant){"impure"},
                              .mutant_count = 1,
                              .checker = {begin, ignore}};

static UsTally sweep(const char *mutant) {
    static UsSpace space;
    space = space_with(&model, (UsOverrides){.mutant = mutant});
    return us_sweep(&space, &(UsSweep){.seed_count = 1200, .jobs = 1, .describe = us_describe});
}

Test(recheck, passes_a_pure_model) {
    UsTally tally = sweep(NULL);
    cr_expect_eq(tally.notes.count, 0);
    us_arena_free(&tally.arena);
}

Test(recheck, names_the_first_event_that_differs) {
    UsTally tally = sweep("impure");
    cr_assert_eq(tally.notes.count, 1);
    const UsNote note = tally.notes.items[0];
    cr_expect_eq(note.kind, US_NOTE_UNRELIABLE);
    cr_expect(strstr(note.text, "did not run the same way twice"), "%s", note.text);
    cr_expect(strstr(note.text, "sends a packet: time = "), "%s", note.text);
    us_arena_free(&tally.arena);
}
