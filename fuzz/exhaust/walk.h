// Walks the tree of schedules a level at a time. A fork is a schedule and one more gap: the point
// at which the next move is chosen. Growing it tries each move, judges the schedule that ends with
// that, and lists the forks beyond.
//
// A state that has been met is not followed again. That loses nothing, because levels are taken in
// order: whoever met it first had at least as many lines left.
#ifndef FUZZ_EXHAUST_WALK_H
#define FUZZ_EXHAUST_WALK_H

#include "fuzz/exhaust.h"
#include "fuzz/exhaust/keys.h"

#include <udonsim/snapshot.h>

typedef struct UsFork {
    uint8_t present;
    uint8_t lines;
    uint8_t gaps[US_EXHAUSTIVE_LINES_MAX]; // Before each line, and then the fork's own.
    uint16_t moves[US_EXHAUSTIVE_LINES_MAX - 1];
} UsFork;

// Forks that all have the same number of lines. Zeroed, it is empty.
typedef struct UsLevel {
    UsArena arena;
    US_LIST(UsFork) forks;
} UsLevel;

// One thread's.
typedef struct UsWalker {
    const UsAlphabet *alphabet;
    const UsExhaustPlan *plan;
    UsTally *tally;      // Null to find the forks, and judge nothing.
    uint64_t part;       // The number that its leads get.
    const UsKeys *trunk; // The states of part 0; null while it is in that.
    UsKeys met;          // Those of the part that it is in.
    UsArena arena;       // For the play.
    UsSnapshotStore store;
} UsWalker;

UsWalker us_new_walker(const UsAlphabet *alphabet, const UsExhaustPlan *plan, UsTally *tally);
void us_free_walker(UsWalker *walker);

// Judges the schedules that have no line, and returns the first forks.
UsLevel us_first_level(UsWalker *walker);
// Replaces the level with the next, which is empty after the last line. False if it had to stop.
bool us_grow_level(UsWalker *walker, UsLevel *level);

#endif
