#include "tests/support/search.h"

#include "model/process/process.h"

Test(process_search, keeps_every_guarantee_and_breaks_every_promise) {
    const UsSpace space = space_with(&process_model, (UsOverrides){0});
    expect_sweep_is_sound(&space, 5000, 10);
}

Test(process_search, the_takeover_fix_mends_two_promises_and_harms_nothing) {
    const char *fix = "takeover-fix=on";
    const UsSpace space = space_with(&process_model, (UsOverrides){.settings = {&fix, 1}});
    expect_sweep_is_sound(&space, 5000, 10);
}

Test(process_search, the_hardened_design_keeps_its_promises) {
    expect_hardened_is_sound(&process_model, 2000, 2);
}

Test(process_search, kills_every_mutant) {
    expect_mutants_die(&process_model, 2000);
}

Test(process_search, a_seed_and_its_saved_scenario_are_one_run) {
    expect_seeds_replay_from_text(&process_model, 10000);
}
