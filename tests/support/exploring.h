// What must hold of any model for it to be explored.
#ifndef TESTS_SUPPORT_EXPLORING_H
#define TESTS_SUPPORT_EXPLORING_H

#include "tests/support/search.h"

#include "fuzz/explore/planner.h"

static inline void expect_straight_run_agrees(const UsOutcome *played) {
    static UsArena arena;
    UsOutcome straight;
    UsError failure;
    us_arena_reset(&arena);
    cr_assert(us_run(&arena, &played->scenario, (UsRunOptions){0}, &straight, &failure), "%s",
              failure.message);
    if (straight.digest != played->digest ||
        straight.violations.count != played->violations.count) {
        cr_assert_fail("it runs differently from the start:\n%s",
                       us_print_scenario(&arena, &played->scenario, "."));
    }
}

// Makes the trips of a search, until so many runs have been judged, each from a snapshot. A small
// budget has places ridden to again. Returns the sum of the digests.
static inline uint64_t expect_restored_runs_replay(const UsSpace *space, uint32_t runs,
                                                   size_t budget) {
    Planner *planner = US_NEW(&test_arena, Planner, 1);
    const UsSweep sweep = {.seed_count = UINT64_MAX};
    Rider rider = {.budget = budget};
    uint64_t sum = 0;
    us_begin_planning(planner, space, &sweep, &(UsStarts){0});
    for (uint32_t done = 0; done < runs && us_plan_round(planner); us_take_round(planner)) {
        for (Trip *trip = planner->round; trip < planner->round + planner->round_count; trip++) {
            UsOutcome outcome = {.work = 1000000};
            if (trip->kind != TRIP_BLIND && (trip->kind == TRIP_ROAM ? us_roam : us_disturb)(
                                                &planner->atlas, &rider, trip, &outcome)) {
                expect_straight_run_agrees(&outcome);
                sum += outcome.digest;
                done++;
            }
            trip->work = outcome.work;
            trip->is_done = true;
        }
    }
    cr_expect_leq(rider.store.bytes, budget);
    cr_expect_neq(sum, 0);
    us_free_rider(&rider);
    us_free_planner(planner);
    return sum;
}

#endif
