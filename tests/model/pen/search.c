#include "tests/support/search.h"

#include "model/pen/behaviour.h"
#include "model/pen/properties.h"

Test(pen_search, keeps_every_guarantee_and_breaks_the_promises) {
    const UsSpace space = space_with(&pen_model, (UsOverrides){0});
    expect_sweep_is_sound_but_for(&space, 5000, 12, SLEEPER_CATCHES_UP);
}

Test(pen_search, finds_lines_that_differ_with_no_assumption) {
    const UsSpace space = space_with(&pen_model, (UsOverrides){.no_assumptions = true});
    UsTally tally = us_sweep(&space, &(UsSweep){.seed_count = 2000, .jobs = 1});
    const UsPropertyTally *result = &tally.properties[LINES_AGREE];
    cr_assert(has_lead(result, US_LEAD_ANY));
    const UsWitness witness =
        expect_witness(&space, result->leads.items[0].seeds[US_LEAD_ANY], LINES_AGREE);
    cr_expect_leq(witness.scenario.lines.count, 12);
    us_arena_free(&tally.arena);
}

Test(pen_search, the_hardened_design_keeps_its_promises) {
    expect_hardened_is_sound(&pen_model, 2000, 1);
}

Test(pen_search, kills_every_mutant) {
    expect_mutants_die(&pen_model, 2000);
}

Test(pen_search, a_wrong_sync_mode_breaks_only_its_own_guarantee) {
    expect_mutants_break_one_guarantee(&pen_model, CONTINUOUS_LINES, 500);
}

Test(pen_search, a_seed_and_its_saved_scenario_are_one_run) {
    expect_seeds_replay_from_text(&pen_model, 3000);
}
