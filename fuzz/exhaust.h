// Runs every schedule of a few lines. A schedule is who is there at first, and then lines, each a
// move after a gap. All of them run under the space's own settings and assumptions.
//
// The schedules form a tree, which is cut into parts: its first levels are part 0, and what grows
// from each of their tips is one more. A part does the same runs whichever thread or shard takes
// it, so neither can change the result.
#ifndef FUZZ_EXHAUST_H
#define FUZZ_EXHAUST_H

#include "fuzz/sweep.h"

enum {
    US_EXHAUSTIVE_LINES_MAX = 6,
    US_EXHAUSTIVE_PLAYERS = 3,
    US_EXHAUSTIVE_PLAYERS_MAX = 4,
    US_EXHAUSTIVE_GAP_COUNT = 4,
    US_EXHAUSTIVE_PROGRESS_MAX = 1000000 // Progress is told as so many `seeds`.
};

// A line without its time.
typedef struct UsMove {
    UsLine line;
    uint32_t last_player; // The highest that it names.
} UsMove;

// What schedules are made of.
typedef struct UsAlphabet {
    const UsSpace *space;
    uint32_t players;
    uint32_t present_min;
    UsScenario headers[US_EXHAUSTIVE_PLAYERS_MAX + 1]; // By how many are there at first.
    UsTime gaps[US_EXHAUSTIVE_GAP_COUNT];              // In rising order.
    UsStrings acts;                                    // As they are written, for reports.
    US_LIST(UsMove) moves;
} UsAlphabet;

// Fails for a model that has no small cases, such as a world.
bool us_make_alphabet(UsArena *arena, const UsSpace *space, UsAlphabet *alphabet, UsError *error);

typedef struct UsExhaustPlan {
    uint32_t lines;
    uint32_t shard; // From 0. It takes the parts whose numbers leave this remainder.
    uint32_t shard_count;
    const UsSweep *sweep; // For its threads, deadline and progress.

    // For tests.
    uint64_t trunk_steps_max; // 0 for the usual.
    // Sees each run, on the thread that made it. May be null.
    void (*see_run)(void *context, const UsOutcome *outcome);
    void *context;
} UsExhaustPlan;

typedef struct UsExhausted {
    UsTally tally;        // Its leads are numbered by their parts.
    uint64_t parts;       // Of all shards; 0 if it was stopped before they were known.
    uint64_t parts_asked; // Of this one.
    uint64_t parts_done;
} UsExhausted;

UsExhausted us_exhaust(const UsAlphabet *alphabet, const UsExhaustPlan *plan);

#endif
