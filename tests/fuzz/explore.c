// The explorer, on models that are written in C.
#include "tests/fuzz/models.h"
#include "tests/support/exploring.h"

Test(snapshot, puts_an_arena_back_and_shares_what_has_not_changed) {
    UsArena arena = {0};
    UsSnapshotStore store = {0};
    us_arena_reserve(&arena, 1 << 20);
    uint8_t *bytes = us_alloc(&arena, 100001);
    UsSnapshot *before = us_save_arena(&store, &arena, NULL);
    const size_t alone = store.bytes;
    bytes[100000] = 7;
    const uint8_t *more = us_alloc(&arena, 10);
    UsSnapshot *after = us_save_arena(&store, &arena, before);
    cr_expect_lt(store.bytes - alone, 4000);

    us_restore_arena(&arena, before);
    cr_expect_eq(bytes[100000], 0);
    cr_expect_eq(us_alloc(&arena, 10), more);
    us_drop_snapshot(&store, before);
    us_alloc(&arena, 1 << 20);
    cr_expect_null(us_save_arena(&store, &arena, after));
    us_restore_arena(&arena, after);
    cr_expect_eq(bytes[100000], 7);
    us_drop_snapshot(&store, after);
    cr_expect_eq(store.bytes, 0);
    us_arena_free(&arena);
}

Test(snapshot, a_reserved_block_grows_in_place_until_it_is_full) {
    UsArena arena = {0};
    us_arena_reserve(&arena, 4 << 20);
    const uint8_t *first = us_alloc(&arena, 1000);
    while (arena.offset < (4 << 20) - 2000) {
        const size_t offset = arena.offset;
        cr_assert_eq(us_alloc(&arena, 1000), first + offset);
    }
    us_alloc(&arena, 2000);
    cr_expect_neq(arena.current, arena.first);
    us_arena_free(&arena);
}

Test(explorer, a_restored_run_has_the_digest_of_a_straight_one) {
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        const UsSpace space = space_with(models[m], (UsOverrides){0});
        cr_expect_eq(expect_restored_runs_replay(&space, 500, SIZE_MAX),
                     expect_restored_runs_replay(&space, 500, 100000), "%s", models[m]->name);
    }
}

Test(explorer, finds_a_mutant_and_alike_on_any_number_of_threads) {
    const UsSpace space = space_with(&process_model, (UsOverrides){.mutant = "no-latch"});
    const uint32_t property = process_model.mutants[space.base.config.mutant - 1].killed_by;
    UsSweep sweep = {.seed_count = 200, .jobs = 1};
    UsExploration one = us_explore(&space, &sweep, &(UsStarts){0}, ".");
    sweep.jobs = 3;
    UsExploration three = us_explore(&space, &sweep, &(UsStarts){0}, ".");
    cr_expect_eq(us_count_seeds(&one.tally), 200);
    cr_expect(one.tally.explored_runs > 0 && one.tally.disturbed_runs > 100);
    cr_expect(one.tally.digest == three.tally.digest && one.tally.runs == three.tally.runs);
    const UsPropertyTally *broken = &one.tally.properties[property];
    cr_assert(has_lead(broken, US_LEAD_ANY));
    cr_expect_gt(broken->broken_runs, broken->leads.items[0].runs, "only seeds broke it");
    cr_expect_str_eq(one.routes, three.routes);
    us_arena_free(&one.tally.arena);
    us_arena_free(&three.tally.arena);
}
