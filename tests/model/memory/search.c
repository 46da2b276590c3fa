#include "tests/support/search.h"

#include "model/memory/behaviour.h"

Test(memory_search, keeps_every_guarantee_and_breaks_every_promise) {
    const UsSpace space = space_with(&memory_model, (UsOverrides){0});
    expect_sweep_is_sound(&space, 6000, 6);
}

Test(memory_search, the_hardened_design_keeps_its_promises) {
    expect_hardened_is_sound(&memory_model, 2000, 0);
}

Test(memory_search, kills_every_mutant) {
    expect_mutants_die(&memory_model, 2000);
}

Test(memory_search, a_wrong_getter_or_an_early_event_breaks_only_its_own_guarantee) {
    expect_mutants_break_one_guarantee(&memory_model, GET_STRING_HALTS, 2000);
}

Test(memory_search, a_seed_and_its_saved_scenario_are_one_run) {
    expect_seeds_replay_from_text(&memory_model, 2000);
}
