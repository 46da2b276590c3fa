// Two ways to a draft. Each is a pure function of its input and the space.
#ifndef FUZZ_GENERATE_H
#define FUZZ_GENERATE_H

#include "fuzz/space.h"

enum {
    // A fuzzer favours ever longer queues of requests, and with more lines than this could build
    // one that outlasts the wait at the end of a run.
    US_FUZZED_LINES_MAX = 32,
    US_FUZZED_ROUTE_LINES_MAX = 320, // In a world, where it takes many steps to get anywhere.
    US_SEED_SIZE = 8
};

// Each seed draws its own players, settings, assumptions, subset of actions and pace.
UsScenario us_generate(UsArena *arena, const UsSpace *space, uint64_t seed);

// Any bytes make a draft: eight for the header, then four for each line, so that a small change to
// them is a small change to it. Eight bytes alone are a seed for us_generate().
UsScenario us_decode(UsArena *arena, const UsSpace *space, const uint8_t *bytes, size_t size);

#endif
