// Runs a range of seeds on several threads. The threads take batches in rising order and finish
// each one that they take, unless runs are abandoned, when they list what is left of it as skipped.
// So however a sweep ends, the seeds done are the first of its range, less the tally's `skipped`.
#ifndef FUZZ_SWEEP_H
#define FUZZ_SWEEP_H

#include "fuzz/recheck.h"

typedef struct UsSweepProgress {
    uint64_t runs;
    uint32_t broken_properties; // As far as one thread has seen.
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
UsSweepProgress us_progress_of(const UsTally *tally, uint64_t runs);

#endif
