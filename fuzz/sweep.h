// Runs a range of seeds on several threads. The threads take batches in rising order and finish
// each one that they take, unless runs are abandoned, when they list what is left of it as skipped.
// So however a sweep ends, the seeds done are the first of its range, less the tally's `skipped`.
#ifndef FUZZ_SWEEP_H
#define FUZZ_SWEEP_H

#include "fuzz/recheck.h"

typedef struct UsSweepProgress {
    uint64_t runs;
    uint64_t seeds;             // Among those runs.
    uint32_t broken_properties; // In a sweep, these three are as far as one thread has seen.
    uint32_t calls_reached;
    uint32_t calls;
} UsSweepProgress;

typedef struct UsSweep {
    uint64_t first_seed;
    uint64_t seed_count;
    // By the wall clock, when to take no more seeds; 0 for never. An interrupt also ends it.
    int64_t deadline_us;
    int64_t shrinking_time_us; // How much sooner to stop once there is something to shrink.
    uint32_t jobs;
    UsDescriber *describe; // For a seed that does not run the same way twice. May be null.
    // Called often, on the caller's thread. May be null.
    void (*show_progress)(void *context, UsSweepProgress progress);
    void *context;
} UsSweep;

// The tally's `skipped` are in rising order.
UsTally us_sweep(const UsSpace *space, const UsSweep *sweep);

// Its parts, for other searches.

typedef struct UsSeedTimes {
    int64_t search_began_at_us;
    int64_t batch_began_at_us;
} UsSeedTimes;

// Whether the batch has by now taken over half of the search's time.
bool us_is_hogging(UsSeedTimes times);
// Runs it in the arena, which it resets. False if it was abandoned, and is now among the `skipped`.
bool us_tally_seed(UsTally *tally, UsArena *arena, uint64_t seed, UsSeedTimes times,
                   uint64_t *work);
void us_sort_skipped(UsTally *tally);
bool us_sweep_must_stop(const UsSweep *sweep, bool has_leads);
UsSweepProgress us_progress_of(const UsTally *tally); // Without the reach, which costs more.
void us_add_reach(UsSweepProgress *progress, const UsTally *tally);

#endif
