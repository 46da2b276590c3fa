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

bool us_sweep_must_stop(const UsSweep *sweep, bool has_leads) {
    const int64_t spared_us = has_leads ? sweep->shrinking_time_us : 0;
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

bool us_is_hogging(UsSeedTimes times) {
    const int64_t before_us = times.batch_began_at_us - times.search_began_at_us;
    return !us_interrupted() && us_wall_clock_us() - times.batch_began_at_us > before_us;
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
static bool run_seed(UsTally *tally, UsArena *arena, uint64_t seed, UsSeedTimes times,
                     uint64_t *work) {
    // Where runs are dear, explaining every failure costs less than running a few of them again.
    const UsRunOptions options = {.is_draft = true,
                                  .explains = tally->space->base.model->has_dear_runs,
                                  .tracks_edges = tally->space->base.model->list_code != NULL};
    UsOutcome outcome;
    UsError error;
    us_arena_reset(arena);
    const UsScenario draft = us_generate(arena, tally->space, seed);
    us_run(arena, &draft, options, &outcome, &error);
    *work = outcome.work;
    if (outcome.is_abandoned) {
        note_abandoned(tally, arena, seed, us_is_hogging(times));
        return false;
    }
    if (!us_tally_leads(tally, arena, seed, &outcome)) {
        note_untested_failures(tally, arena, seed, &outcome);
        return false;
    }
    us_tally_run(tally, &outcome);
    return true;
}

bool us_tally_seed(UsTally *tally, UsArena *arena, uint64_t seed, UsSeedTimes times,
                   uint64_t *work) {
    const bool is_done = !us_runs_are_abandoned() && run_seed(tally, arena, seed, times, work);
    if (!is_done) {
        US_PUSH(&tally->arena, tally->skipped, seed);
    }
    return is_done;
}

void us_add_reach(UsSweepProgress *progress, const UsTally *tally) {
    const UsModel *model = tally->space->base.model;
    for (uint32_t id = 0; id < model->probe_count; id++) {
        if (model->probes[id].kind == US_PROBE_NETWORK_CALL && !model->probes[id].is_out_of_scope) {
            progress->calls++;
            progress->calls_reached += tally->probes[id] > 0;
        }
    }
}

UsSweepProgress us_progress_of(const UsTally *tally) {
    UsSweepProgress progress = {tally->runs, .seeds = us_count_seeds(tally)};
    for (uint32_t id = 0; id < us_property_count(tally->space->base.model); id++) {
        progress.broken_properties += tally->properties[id].broken_runs > 0;
    }
    return progress;
}

static void run_batch(const Shared *shared, UsTally *tally, UsRecheck *recheck, UsArena *arena,
                      uint64_t start) {
    const UsSweep *sweep = shared->sweep;
    const UsSeedTimes times = {shared->began_at_us, us_wall_clock_us()};
    uint64_t work = 0;
    for (uint64_t index = start; index - start < shared->batch_size && index < sweep->seed_count;
         index++) {
        const uint64_t seed = sweep->first_seed + index;
        if (us_tally_seed(tally, arena, seed, times, &work)) {
            us_offer_for_recheck(recheck, tally, seed);
        }
    }
}

static void work(void *context, uint32_t thread) {
    Shared *shared = context;
    const UsSweep *sweep = shared->sweep;
    UsArena arena = {0};
    UsTally tally = us_new_tally(shared->space); // On this stack, away from other threads' writes.
    UsRecheck recheck = {.describe = sweep->describe};
    while (!us_sweep_must_stop(sweep, shared->has_leads)) {
        const uint64_t start = atomic_fetch_add(&shared->taken, shared->batch_size);
        if (start >= sweep->seed_count) {
            break;
        }
        run_batch(shared, &tally, &recheck, &arena, start);
        UsSweepProgress progress = us_progress_of(&tally);
        progress.runs = progress.seeds = start + shared->batch_size;
        if (progress.broken_properties > 0 && !shared->has_leads) {
            shared->has_leads = true;
        }
        if (thread == 0 && sweep->show_progress != NULL) {
            us_add_reach(&progress, &tally);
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

void us_sort_skipped(UsTally *tally) {
    if (tally->skipped.count > 1) {
        qsort(tally->skipped.items, tally->skipped.count, sizeof(uint64_t), compare_seeds);
    }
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
    us_sort_skipped(&total);
    return total;
}
