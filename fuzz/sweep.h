// Runs a range of seeds on several threads. The threads take batches in rising order and finish
// each one that they take, so however a sweep ends, the seeds done are the first `runs` of its
// range.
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
    int64_t time_limit_us; // 0 for none. An interrupt also ends it.
    uint32_t jobs;
    UsDescriber *describe; // For a seed that does not run the same way twice. May be null.
    // Called often, on the caller's thread. May be null.
    void (*show_progress)(void *context, UsSweepProgress progress);
    void *context;
} UsSweep;

UsTally us_sweep(const UsSpace *space, const UsSweep *sweep);
UsSweepProgress us_progress_of(const UsTally *tally, uint64_t runs);

#endif
