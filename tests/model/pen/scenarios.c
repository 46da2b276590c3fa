#include "tests/support/scenarios.h"

#include "model/pen/pen.h"
#include "model/pen/properties.h"

Test(pen, behaves_as_the_compiled_pen) {
    expect_folder_passes(&pen_model, SOURCE_DIR "/tests/model/pen/scenarios");
}

Test(pen, the_hardened_design_does_its_work) {
    expect_folder_passes(&pen_model, SOURCE_DIR "/tests/model/pen/hardened");
}

Test(pen, the_corpus_witnesses_each_promise) {
    expect_folder_passes(&pen_model, SOURCE_DIR "/corpus/pen");
}

// Goes round the pool and one line further, with a move that is too small to draw.
static const char three_strokes[] = "players A B\n"
                                    "set lines 2\n"
                                    "0.5s  B grab\n"
                                    "1s    B press\n"
                                    "1.1s  B move 1 0 0\n"
                                    "1.2s  B move 1 0.001 0\n"
                                    "1.3s  B move 2 2 0 over 200ms\n"
                                    "1.6s  B release\n"
                                    "2s    B press\n"
                                    "2.1s  B release\n"
                                    "3s    B press\n"
                                    "3.1s  B drop\n";

static bool breaks(uint32_t mutant, uint32_t property) {
    UsScenario scenario = parse(&pen_model, "test.scn", with_header(&pen_model, three_strokes));
    scenario.config.mutant = mutant;
    const UsOutcome outcome = run_scenario(&scenario);
    return us_find_violation(&outcome.violations, property, NULL) != NULL;
}

Test(pen, each_guarantee_holds_and_some_mutant_breaks_it) {
    UsSet tripped = 0;
    for (uint32_t i = 0; i < pen_model.mutant_count; i++) {
        const UsMutant *mutant = &pen_model.mutants[i];
        cr_expect(breaks(i + 1, mutant->killed_by), "%s survives", mutant->name);
        for (uint32_t property = 0; property <= PEN_NO_HALT; property++) {
            tripped |= breaks(i + 1, property) ? US_BIT(property) : 0;
        }
    }
    for (uint32_t property = 0; property <= PEN_NO_HALT; property++) {
        cr_expect(!breaks(0, property), "%s", pen_properties[property].name);
        cr_expect(tripped & US_BIT(property), "%s", pen_properties[property].name);
    }
}

Test(pen, a_new_instance_starts_the_pool_afresh) {
    const UsOutcome outcome = expect_passes(&pen_model, "players A\n"
                                                        "1s  A grab\n"
                                                        "2s  A press\n"
                                                        "3s  A leave\n"
                                                        "4s  A join\n"
                                                        "5s  A grab\n"
                                                        "5s  expect A next-line = 0\n"
                                                        "6s  A press\n");
    cr_expect_eq(outcome.violations.count, 0);
}

static void keep_snapshot(void *rows, const UsJudge *judge, UsClient *client,
                          const UsObservation *seen) {
    (void)judge;
    if (seen->kind == US_SEEN_FINAL) {
        *(UsStateRows *)rows = (UsStateRows){0};
        pen_model.show_state(client, rows);
    }
}

Test(pen, a_trace_can_draw_each_line) {
    const UsScenario scenario =
        parse(&pen_model, "test.scn", with_header(&pen_model, three_strokes));
    UsStateRows rows = {0};
    UsOutcome outcome;
    UsError error;
    cr_assert(us_run(&test_arena, &scenario,
                     (UsRunOptions){.watcher = &(UsWatcher){keep_snapshot, &rows}}, &outcome,
                     &error));
    UsText drawn = {.arena = &test_arena};
    for (uint32_t i = 0; i < rows.count; i++) {
        if (rows.items[i].is_drawn) {
            us_text_add(&drawn, rows.items[i].name);
            us_text_add_value(&drawn, rows.items[i].value, 9);
        }
    }
    cr_expect_str_eq(us_text_string(&drawn), "line0: shown[(2, 2, 0), (2, 2, 0)]"
                                             "line1: shown[(2, 2, 0), (2, 2, 0)]");
}

Test(pen, bad_lines_are_refused_with_their_cause) {
    static const char *const cases[][2] = {
        {"1s A move 1 x 0", ":4: \"x\" is not a number"},
        {"1s A move 1 nan 0", ":4: \"nan\" is not a number"},
        {"1s A move 1e99 0 0", ":4: \"1e99\" is not a number"},
        {"1s A move 1 2", ":4: Z is missing; write: move X Y Z [over DURATION]"},
        {"1s A move 1 2 3 ovr 1s", "did you mean \"over\""},
        {"1s expect A points pen = 0", ":4: the pen has no points"},
        {"1s expect A points line5 = 0", ":4: unknown object \"line5\""},
        {"1s A grab\n1s A move 1 0 0 over 656s", ":5: A cannot move: it is past the limit"},
        {"1s A press", ":4: A cannot press: they are not holding"},
        {"1s A grab\n1s A grab", ":5: A cannot grab: they are already holding"},
        {"1s A grab\n1s A release", ":5: A cannot release: they have not pressed"},
        {"1s A grab\n1s A press\n1s A press", ":6: A cannot press: they have not released"},
    };
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        expect_refused(&pen_model, us_format(&test_arena, "players A\n%s", cases[i][0]),
                       cases[i][1]);
    }
}
