// Makes a failing scenario small enough to read as its own explanation.
#ifndef FUZZ_SHRINK_H
#define FUZZ_SHRINK_H

#include <udonsim/run.h>

typedef struct UsShrinkGoal {
    uint32_t property;
    const char *subject;
    UsSet pinned;         // As for us_standing().
    bool renames_players; // To A, B, C and so on.
} UsShrinkGoal;

typedef struct UsWitness {
    UsScenario scenario; // Its `finds` lines make it pass a replay.
    UsStanding standing;
    const char *explanation;
    uint32_t runs; // Spent on shrinking it.
} UsWitness;

// The witness breaks the same property for the same subject, under no assumption that the scenario
// did not make; a violation stays a violation. The budget is in runs, so the result is the same on
// every machine. False if the scenario does not break the property. The witness shares arguments
// with `scenario`, which must outlive it.
bool us_shrink(UsArena *arena, const UsScenario *scenario, UsShrinkGoal goal, UsWitness *witness);

#endif
