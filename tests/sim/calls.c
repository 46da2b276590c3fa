// Writes down the calls that a run makes, to compare them with a timeline.
#include "tests/sim/probe.h"

#include <udonsim/words.h>

typedef struct Journal {
    const char *player;
    const char *names;
    UsText text;
} Journal;

static void write_call(void *context, const UsJudge *judge, UsClient *client,
                       const UsObservation *seen) {
    (void)client;
    Journal *journal = context;
    if (seen->kind != US_SEEN_ENTER) {
        return;
    }
    const char *name = us_call_name(judge->layout->behaviours[seen->target].script, seen->what);
    const char *player = us_name(judge, seen->player);
    if (strstr(journal->names, us_format(&test_arena, " %s ", name)) == NULL ||
        (journal->player != NULL && !us_same(journal->player, player))) {
        return;
    }
    us_text_add(&journal->text, journal->text.length > 0 ? ", " : "");
    us_text_add_seconds(&journal->text, seen->time);
    if (journal->player == NULL) {
        us_text_format(&journal->text, " %s", player);
    }
    us_text_format(&journal->text, " %s", name);
    if (seen->what < US_CALLBACK_COUNT && seen->other != US_NOBODY) {
        us_text_format(&journal->text, "(%s)", us_name(judge, seen->other));
    }
}

void expect_calls(const char *body, const char *player, const char *names, const char *expected) {
    const UsScenario scenario = parse(&probe_model, "test.scn", with_header(&probe_model, body));
    Journal journal = {player, us_format(&test_arena, " %s ", names), {.arena = &test_arena}};
    UsOutcome watched;
    UsError error;
    cr_assert(us_run(&test_arena, &scenario,
                     (UsRunOptions){.watcher = &(UsWatcher){write_call, &journal}}, &watched,
                     &error),
              "%s", error.message);
    const char *calls = us_text_string(&journal.text);
    cr_expect(us_same(calls, expected), "%s\ngives:   %s\nand not: %s", body, calls, expected);
    cr_expect_eq(expect_scenario_passes(&scenario).digest, watched.digest, "watching changed it");
}
