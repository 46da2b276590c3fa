#include "fuzz/sweep.h"

#include "fuzz/generate.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

typedef struct Shared {
    const UsSpace *space;
    const UsSweep *sweep;
    int64_t began_at_us;
    atomic_bool has_leads;
    uint64_t batch_size;
    atomic_uint_fast64_t taken;
    UsTally *tallies; // By thread.
} Shared;

static bool should_stop(const Shared *shared) {
    const UsSweep *sweep = shared->sweep;
    const int64_t spared_us = shared->has_leads ? sweep->shrinking_time_us : 0;
    return us_interrupted() || us_runs_are_abandoned() ||
           (sweep->deadline_us != 0 && us_wall_clock_us() >= sweep->deadline_us - spared_us);
}

// A failure that no other seed showed must not vanish with the run in which it was seen.
static void note_untested_failures(UsTally *tally, UsArena *arena, uint64_t seed,
                                   const UsOutcome *outcome) {
    for (uint32_t i = 0; i < outcome->violations.count; i++) {
        const UsViolation *violation = &outcome->violations.items[i];
        if (violation->doubt == NULL &&
            us_find_leads(tally, violation->property, violation->subject) == NULL) {
            const char *name = us_property(outcome->scenario.model, violation->property)->name;
            us_tally_note(tally,
                          &(UsNote){US_NOTE_UNRELIABLE, us_format(arena, "seed %" PRIu64, seed),
                                    .text = us_format(
                                        arena,
                                        "it broke %s, but time ran out before that could be "
                                        "confirmed. Replay it with --seed, or give more --time.",
                                        name)});
        }
    }
}

static bool is_hogging(const Shared *shared, int64_t batch_began_at_us) {
    const int64_t before_us = batch_began_at_us - shared->began_at_us;
    return !us_interrupted() && us_wall_clock_us() - batch_began_at_us > before_us;
}

// A run that took most of the time has kept the search from being made, and may itself be the bug.
static void note_abandoned(UsTally *tally, UsArena *arena, uint64_t seed, bool took_most) {
    const UsNote note = {
        took_most ? US_NOTE_UNRELIABLE : US_NOTE_REMARK, us_format(arena, "seed %" PRIu64, seed),
        .text = took_most ? "it took over half of the time, and was still running when that ran "
                            "out. Give more --time, or replay it with --seed to see what it does."
                          : "it was still running when time ran out, and is not counted"};
    us_tally_note(tally, &note);
}

// False if it was abandoned, and so does not count.
static bool run_seed(const Shared *shared, UsTally *tally, UsArena *arena, uint64_t seed,
                     int64_t batch_began_at_us) {
    // Where runs are dear, explaining every failure costs less than running a few of them again.
    const UsRunOptions options = {.is_draft = true,
                                  .explains = tally->space->base.model->has_dear_runs};
    UsOutcome outcome;
    UsError error;
    us_arena_reset(arena);
    const UsScenario draft = us_generate(arena, tally->space, seed);
    us_run(arena, &draft, options, &outcome, &error);
    if (outcome.is_abandoned) {
        note_abandoned(tally, arena, seed, is_hogging(shared, batch_began_at_us));
        return false;
    }
    if (!us_tally_leads(tally, arena, seed, &outcome)) {
        note_untested_failures(tally, arena, seed, &outcome);
        return false;
    }
    us_tally_run(tally, &outcome);
    return true;
}

UsSweepProgress us_progress_of(const UsTally *tally, uint64_t runs) {
    UsSweepProgress progress = {.runs = runs};
    for (uint32_t id = 0; id < us_property_count(tally->space->base.model); id++) {
        progress.broken_properties += tally->properties[id].broken_runs > 0;
    }
    return progress;
}

static void run_batch(const Shared *shared, UsTally *tally, UsRecheck *recheck, UsArena *arena,
                      uint64_t start) {
    const UsSweep *sweep = shared->sweep;
    const int64_t began_at_us = us_wall_clock_us();
    for (uint64_t index = start; index - start < shared->batch_size && index < sweep->seed_count;
         index++) {
        const uint64_t seed = sweep->first_seed + index;
        if (!us_runs_are_abandoned() && run_seed(shared, tally, arena, seed, began_at_us)) {
            us_offer_for_recheck(recheck, tally, seed);
        } else {
            US_PUSH(&tally->arena, tally->skipped, seed);
        }
    }
}

static void work(void *context, uint32_t thread) {
    Shared *shared = context;
    const UsSweep *sweep = shared->sweep;
    UsArena arena = {0};
    UsTally tally = us_new_tally(shared->space); // On this stack, away from other threads' writes.
    UsRecheck recheck = {.describe = sweep->describe};
    while (!should_stop(shared)) {
        const uint64_t start = atomic_fetch_add(&shared->taken, shared->batch_size);
        if (start >= sweep->seed_count) {
            break;
        }
        run_batch(shared, &tally, &recheck, &arena, start);
        const UsSweepProgress progress = us_progress_of(&tally, start + shared->batch_size);
        if (progress.broken_properties > 0 && !shared->has_leads) {
            shared->has_leads = true;
        }
        if (thread == 0 && sweep->show_progress != NULL) {
            sweep->show_progress(sweep->context, progress);
        }
    }
    us_finish_recheck(&recheck, &tally);
    shared->tallies[thread] = tally;
    us_arena_free(&arena);
}

static int compare_seeds(const void *left, const void *right) {
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

UsTally us_sweep(const UsSpace *space, const UsSweep *sweep) {
    UsTally total = us_new_tally(space);
    Shared shared = {.space = space,
                     .sweep = sweep,
                     .began_at_us = us_wall_clock_us(),
                     // One run of an author's world can take as long as a batch of any other.
                     .batch_size = space->base.model->has_dear_runs ? 1 : 64,
                     .tallies = US_NEW(&total.arena, UsTally, sweep->jobs)};
    us_run_threads(sweep->jobs, work, &shared);
    for (uint32_t thread = 0; thread < sweep->jobs; thread++) {
        us_merge_tallies(&total, &shared.tallies[thread]);
        us_arena_free(&shared.tallies[thread].arena);
    }
    if (total.skipped.count > 1) {
        qsort(total.skipped.items, total.skipped.count, sizeof(uint64_t), compare_seeds);
    }
    return total;
}
