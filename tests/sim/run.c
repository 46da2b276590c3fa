// How a run ends, the properties that every model has, and drafts.
#include "tests/sim/probe.h"

static const char *explanation_of(const char *body) {
    const UsOutcome outcome = play(body);
    cr_assert_gt(outcome.violations.count, 0, "%s", body);
    return outcome.violations.items[outcome.violations.count - 1].explanation;
}

Test(ending, timers_stop_once_settle_has_passed_undisturbed) {
    expect_calls("players A\nset settle 2.5s\n1s A after 1s Repeat\n", "A", "Repeat",
                 "2s Repeat, 3s Repeat");
    expect_calls("players A\nset settle 2.5s\n1s A after 1s Repeat\n4s expect A id = 1\n", "A",
                 "Repeat", "2s Repeat, 3s Repeat, 4s Repeat");
}

Test(ending, each_kind_of_disturbance_puts_it_off) {
    static const struct {
        const char *lines;
        UsTime quiet_from;
    } cases[] = {
        {"1s A write box 1", 1000 * US_MS}, // A packet is none.
        {"1s B crash", 11100 * US_MS},
        {"1s C join", 1100 * US_MS},
        {"set ack-delay 20s\n1s B claim box", 21200 * US_MS},
        {"1s A lag up 20s\n1s A send A others", 21050 * US_MS},
        {"1s A send B others times 105", 21000 * US_MS},
        {"1s A send B others times 105\n1s A suspend", 1100 * US_MS},
        {"assume sleeper-claim waits\n1s A suspend\n2s B claim box", 2100 * US_MS},
    };
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        const UsOutcome outcome = play(us_format(&test_arena, "players A B\n%s", cases[i].lines));
        const UsTime stop = cases[i].quiet_from + 15 * US_SECOND;
        cr_expect(outcome.duration >= stop && outcome.duration <= stop + 200 * US_MS,
                  "%s\nlasts %ld", cases[i].lines, (long)outcome.duration);
    }
}

Test(ending, marks_still_fall_due_after_the_stop_and_sleepers_stay) {
    expect_calls("players A B C\nset sync-delay 20s\n1s C suspend\n1s A write box 1\n", NULL,
                 "OnDeserialization OnPlayerLeft", "21.1s B OnDeserialization");
}

Test(ending, a_send_is_waited_for_however_late_it_is_due) {
    play("players A B\nset sync-delay 200s\nagree value box\n1s A write box 1\n");
}

Test(goes_quiet, is_broken_by_a_queue_that_keeps_growing) {
    const UsOutcome outcome = play("players A B\nfinds goes-quiet\n1s A send Echo others\n");
    cr_expect_eq(outcome.duration, 151 * US_SECOND);
    cr_expect_eq(outcome.checks[us_core_property(&probe_model, US_PLATFORM_CONSISTENT)], 0);
}

Test(goes_quiet, is_broken_by_links_that_never_drain) {
    play("players A B\nfinds goes-quiet\n1s A resend box\n1s A write box 1\n");
}

Test(no_runaway, endless_re_entry_halts_the_behaviour_and_the_run_goes_on) {
    play("players A B\nfinds no-runaway\n"
         "1s  A send Recurse self\n"
         "1s  expect A halted box = true\n"
         "2s  B claim box\n"
         "3s  expect A owner box = B\n");
}

Test(no_runaway, is_broken_by_an_instant_that_never_ends) {
    cr_expect_eq(play("players A\nset sync-delay 0s\nfinds no-runaway\n"
                      "1s  A resend box\n"
                      "1s  A fill box -1\n")
                     .duration,
                 US_SECOND);
}

static const char flood[] = "players A\nfinds no-runaway\n"
                            "1s  A after 1s Multiply\n"
                            "9s  A note late\n"
                            "9s  expect A id = 1\n";

Test(no_runaway, a_flood_cuts_the_run_off_and_leaves_later_expects_unmet) {
    const UsScenario scenario = parse(&probe_model, "test.scn", with_header(&probe_model, flood));
    const UsOutcome outcome = run_scenario(&scenario);
    cr_expect_eq(outcome.duration, 3 * US_SECOND);
    cr_expect_eq(outcome.violations.count, 1);
    cr_assert_eq(outcome.unmet.count, 1);
    cr_expect_eq(outcome.unmet.items[0].line_number, 7);
}

// Saves a draft as it happened, and expects that text to run the same.
static const char *save(const UsScenario *draft) {
    const UsOutcome outcome = us_run_draft(&test_arena, draft);
    const char *text = us_print_scenario(&test_arena, &outcome.scenario, ".");
    const UsScenario saved = parse(&probe_model, "saved.scn", text);
    cr_expect_eq(run_scenario(&saved).digest, outcome.digest, "%s", text);
    return text;
}

static UsScenario without_first_line(const char *body) {
    UsScenario draft = parse(&probe_model, "test.scn", with_header(&probe_model, body));
    draft.lines.items++;
    draft.lines.count--;
    return draft;
}

Test(drafts, a_flooded_one_can_be_saved_whatever_line_was_next) {
    const UsScenario draft =
        without_first_line("players A\n0s B join\n1s A after 1s Multiply\n9s B grab\n");
    save(&draft);
}

Test(drafts, lose_what_cannot_happen_and_nothing_else_changes) {
    const UsScenario draft = without_first_line("players A B\nset jitter 50ms\n"
                                                "0s   C join\n"
                                                "1s   C grab\n"
                                                "1s   D join\n"
                                                "2s   B lag 1s\n"
                                                "2s   A leave heir C\n"
                                                "99s  A wake\n");
    cr_expect_str_eq(strstr(save(&draft), "\n\n"), "\n\n"
                                                   "1s     D join\n"
                                                   "2s     B lag 1s\n"
                                                   "2s     A leave\n");
}

static UsOutcome run_as_draft(const char *body) {
    const UsScenario draft = parse(&probe_model, "test.scn", with_header(&probe_model, body));
    save(&draft);
    return us_run_draft(&test_arena, &draft);
}

Test(drafts, are_played_once_if_their_last_lines_are_sure_to_be_skipped) {
    static const char *const tails[] = {"3s A wake\n", "3s A wake\n4s B join\n", "99s B wake\n"};
    const char *start = "players A B\n1s A lag 1s\n2s A write box 1\n";
    const UsOutcome plain = run_as_draft(start);
    for (uint32_t i = 0; i < US_COUNT(tails); i++) {
        const UsOutcome longer = run_as_draft(us_format(&test_arena, "%s%s", start, tails[i]));
        cr_expect(longer.digest == plain.digest && longer.work == plain.work, "%s", tails[i]);
    }
    // Only by then is it known that B has not been removed.
    const UsOutcome late = run_as_draft(us_format(&test_arena, "%s300s B join\n", start));
    cr_expect(late.digest == plain.digest && late.work > plain.work);
}

Test(drafts, keep_a_last_line_that_only_the_network_makes_possible) {
    cr_expect_eq(run_as_draft("players A\n1s B join\n99s B write box 1\n").actions, 2);
    cr_expect_eq(run_as_draft("players A B\n1s B suspend\n300s B join\n").actions, 2);
}

Test(platform_consistent, is_broken_by_each_fault) {
    static const char *const cases[][2] = {
        {"1s B corrupt belief", "B disagrees with the server about an owner."},
        {"1s B corrupt request", "B still has an ownership request open."},
        {"1s B corrupt master", "B disagrees with the server about the master."},
        {"1s A leave\n2s B corrupt record", "A has left, but is still an owner of record."},
    };
    for (uint32_t i = 0; i < US_COUNT(cases); i++) {
        const char *body =
            us_format(&test_arena, "players A B\nfinds platform-consistent\n%s", cases[i][0]);
        cr_expect_str_eq(explanation_of(body), cases[i][1]);
    }
}

Test(goes_quiet, is_broken_by_an_ask_that_is_never_answered) {
    play("players A B\nfinds goes-quiet\n1s B corrupt ask\n");
}

Test(rules, agree_is_judged_at_the_end_among_the_awake) {
    play("players A B C\nagree value box\n1s C suspend\n2s A write box 1\n");
    cr_expect_str_eq(
        explanation_of("players A B\nagree value box\nfinds rules-agree\n1s B write box 1\n"),
        "Everyone should agree on value box, but A has 0, B has 1.");
}

Test(rules, always_is_judged_after_every_step) {
    play("players A B\nalways value box <= 1\n1s A write box 1\n2s C join\n");
    cr_expect_str_eq(explanation_of("players A B\nalways value box < 2\nfinds rules-always\n"
                                    "1s  B write box 2\n"
                                    "1s  B write box 0\n"),
                     "The rule is value box < 2, but for B it is 2.");
}

Test(expects, each_comparison_can_fail_and_says_what_it_found) {
    static const char *const wrong[] = {"= 2", "!= 1", "< 1", "<= 0", "> 1", ">= 2"};
    play("players A\n1s expect A id = 1\n1s expect A id != 2\n1s expect A id < 2\n"
         "1s expect A id <= 1\n1s expect A id > 0\n1s expect A id >= 1\n");
    for (uint32_t i = 0; i < US_COUNT(wrong); i++) {
        const char *body = us_format(&test_arena, "players A\n1s expect A id %s", wrong[i]);
        const UsScenario scenario = parse(&probe_model, "t", with_header(&probe_model, body));
        const UsOutcome outcome = run_scenario(&scenario);
        cr_assert_eq(outcome.unmet.count, 1);
        cr_expect_str_eq(outcome.unmet.items[0].text,
                         us_format(&test_arena, "A id %s, but it is 1", wrong[i]));
    }
}
