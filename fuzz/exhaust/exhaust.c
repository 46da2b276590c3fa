// Cuts the tree of schedules into parts, and deals them out. Every shard grows the trunk, part 0,
// since that is how it learns of the other parts; only the first judges it.
#include "fuzz/exhaust/walk.h"

#include <assert.h>
#include <stdatomic.h>

enum {
    // A deeper trunk prunes more, but one thread grows it and all its states are kept.
    TRUNK_STEPS_MAX = 3000000
};

typedef struct Shared {
    const UsAlphabet *alphabet;
    const UsExhaustPlan *plan;
    const UsKeys *trunk;
    UsLevel tips; // Part n grows from tip n - 1.
    uint64_t parts_asked;
    atomic_uint_fast64_t taken;
    atomic_uint_fast64_t done;
    atomic_uint_fast64_t runs;
    UsTally *tallies; // By thread.
} Shared;

static bool is_part_of_trunk(const UsWalker *walker, const UsLevel *level) {
    const UsExhaustPlan *plan = walker->plan;
    const uint64_t steps = (uint64_t)level->forks.count * walker->alphabet->moves.count;
    return steps > 0 && level->forks.items[0].lines + 1U < plan->lines &&
           steps <= (plan->trunk_steps_max != 0 ? plan->trunk_steps_max : TRUNK_STEPS_MAX);
}

static bool grow_trunk(UsWalker *walker, UsLevel *tips) {
    *tips = us_first_level(walker);
    while (is_part_of_trunk(walker, tips)) {
        if (!us_grow_level(walker, tips)) {
            return false;
        }
    }
    return !us_runs_are_abandoned();
}

static bool do_part(UsWalker *walker, const UsLevel *tips, uint64_t part) {
    assert(part > 0 && part <= tips->forks.count);
    UsLevel level = {.forks = {&tips->forks.items[part - 1], 1, 1}};
    bool is_whole = true;
    walker->part = part;
    us_clear_keys(&walker->met);
    while (is_whole && level.forks.count > 0) {
        is_whole = us_grow_level(walker, &level);
    }
    us_arena_free(&level.arena);
    return is_whole;
}

static void show_progress(const Shared *shared, const UsTally *tally) {
    const UsSweep *sweep = shared->plan->sweep;
    if (sweep->show_progress != NULL) {
        UsSweepProgress progress = us_progress_of(tally);
        progress.runs = shared->runs;
        progress.seeds = shared->done * US_EXHAUSTIVE_PROGRESS_MAX / shared->parts_asked;
        sweep->show_progress(sweep->context, progress);
    }
}

static void work(void *context, uint32_t thread) {
    Shared *shared = context;
    const UsExhaustPlan *plan = shared->plan;
    UsTally tally = us_new_tally(shared->alphabet->space);
    UsWalker walker = us_new_walker(shared->alphabet, plan, &tally);
    walker.trunk = shared->trunk;
    for (uint64_t turn = shared->taken++; turn < shared->parts_asked; turn = shared->taken++) {
        const uint64_t runs_before = tally.runs;
        if (!do_part(&walker, &shared->tips, turn * plan->shard_count + plan->shard)) {
            break;
        }
        shared->done++;
        shared->runs += tally.runs - runs_before;
        if (thread == 0) {
            show_progress(shared, &tally);
        }
    }
    us_free_walker(&walker);
    shared->tallies[thread] = tally;
}

static void do_parts(Shared *shared, UsExhausted *result) {
    const UsExhaustPlan *plan = shared->plan;
    result->parts = shared->tips.forks.count + UINT64_C(1);
    result->parts_asked = (result->parts + plan->shard_count - 1 - plan->shard) / plan->shard_count;
    shared->parts_asked = result->parts_asked;
    shared->taken = shared->done = plan->shard == 0;
    shared->runs = result->tally.runs;
    shared->tallies = US_NEW(&result->tally.arena, UsTally, plan->sweep->jobs);
    us_run_threads(plan->sweep->jobs, work, shared);
    for (uint32_t thread = 0; thread < plan->sweep->jobs; thread++) {
        us_merge_tallies(&result->tally, &shared->tallies[thread]);
        us_arena_free(&shared->tallies[thread].arena);
    }
    result->parts_done = shared->done;
}

UsExhausted us_exhaust(const UsAlphabet *alphabet, const UsExhaustPlan *plan) {
    assert(plan->lines >= 1 && plan->lines <= US_EXHAUSTIVE_LINES_MAX);
    assert(plan->shard < plan->shard_count && alphabet->moves.count <= UINT16_MAX);
    UsExhausted result = {.tally = us_new_tally(alphabet->space)};
    UsWalker walker = us_new_walker(alphabet, plan, plan->shard == 0 ? &result.tally : NULL);
    Shared shared = {alphabet, plan, .trunk = &walker.met};
    if (grow_trunk(&walker, &shared.tips)) {
        do_parts(&shared, &result);
    }
    us_arena_free(&shared.tips.arena);
    us_free_walker(&walker);
    return result;
}
