// Catches a model that is not a pure function of its scenario, by recording a sample of a sweep's
// seeds and running them again later: the first at the very end, and each other at the next sample.
#ifndef FUZZ_RECHECK_H
#define FUZZ_RECHECK_H

#include "fuzz/tally.h"

// Puts an observation into words, or returns null.
typedef const char *UsDescriber(const UsJudge *judge, const UsObservation *seen);

typedef struct UsRecording {
    UsArena arena;
    uint64_t seed;
    UsJudge judge; // Its `model` is null if nothing is recorded.
    US_LIST(UsObservation) seen;
} UsRecording;

// One thread's. Zeroed but for `describe`, which may be null, it is ready.
typedef struct UsRecheck {
    UsDescriber *describe;
    UsRecording first;
    UsRecording latest;
    bool has_failed;
} UsRecheck;

// A mismatch becomes a note in the tally, since nothing that was found can then be relied on.
void us_offer_for_recheck(UsRecheck *recheck, UsTally *tally, uint64_t seed);
void us_finish_recheck(UsRecheck *recheck, UsTally *tally);

#endif
