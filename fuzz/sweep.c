#include "fuzz/sweep.h"

#include "fuzz/generate.h"

#include <stdatomic.h>

typedef struct Shared {
    const UsSpace *space;
    const UsSweep *sweep;
    int64_t deadline_us;
    uint64_t batch_size;
    atomic_uint_fast64_t taken;
    UsTally *tallies; // By thread.
} Shared;

static bool should_stop(const Shared *shared) {
    return us_interrupted() ||
           (shared->sweep->time_limit_us > 0 && us_wall_clock_us() >= shared->deadline_us);
}

static void run_seed(UsTally *tally, UsArena *arena, uint64_t seed) {
    us_arena_reset(arena);
    const UsScenario draft = us_generate(arena, tally->space, seed);
    const UsOutcome outcome = us_run_draft(arena, &draft);
    us_tally_run(tally, &outcome);
    us_tally_leads(tally, arena, seed, &outcome);
}

UsSweepProgress us_progress_of(const UsTally *tally, uint64_t runs) {
    UsSweepProgress progress = {.runs = runs};
    for (uint32_t id = 0; id < us_property_count(tally->space->base.model); id++) {
        progress.broken_properties += tally->properties[id].broken_runs > 0;
    }
    return progress;
}

static void work(void *context, uint32_t thread) {
    Shared *shared = context;
    const UsSweep *sweep = shared->sweep;
    UsArena arena = {0};
    UsTally tally = us_new_tally(shared->space); // On this stack, away from other threads' writes.
    UsRecheck recheck = {.describe = sweep->describe};
    while (!should_stop(shared)) {
        uint64_t index = atomic_fetch_add(&shared->taken, shared->batch_size);
        if (index >= sweep->seed_count) {
            break;
        }
        for (const uint64_t end = index + shared->batch_size;
             index < end && index < sweep->seed_count; index++) {
            run_seed(&tally, &arena, sweep->first_seed + index);
            us_offer_for_recheck(&recheck, &tally, sweep->first_seed + index);
        }
        if (thread == 0 && sweep->show_progress != NULL) {
            sweep->show_progress(sweep->context, us_progress_of(&tally, index));
        }
    }
    us_finish_recheck(&recheck, &tally);
    shared->tallies[thread] = tally;
    us_arena_free(&arena);
}

UsTally us_sweep(const UsSpace *space, const UsSweep *sweep) {
    UsTally total = us_new_tally(space);
    Shared shared = {.space = space,
                     .sweep = sweep,
                     .deadline_us = us_wall_clock_us() + sweep->time_limit_us,
                     // One run of an author's world can take as long as a batch of any other.
                     .batch_size = space->base.model->has_dear_runs ? 1 : 64,
                     .tallies = US_NEW(&total.arena, UsTally, sweep->jobs)};
    us_run_threads(sweep->jobs, work, &shared);
    for (uint32_t thread = 0; thread < sweep->jobs; thread++) {
        us_merge_tallies(&total, &shared.tallies[thread]);
        us_arena_free(&shared.tallies[thread].arena);
    }
    return total;
}
