// Makes a failing scenario small enough to read as its own explanation.
#ifndef FUZZ_SHRINK_H
#define FUZZ_SHRINK_H

#include "fuzz/witness.h"

typedef struct UsShrinkGoal {
    uint32_t property;
    const char *subject;
    UsSet pinned;          // As for us_standing(). These assumptions stay in the witness.
    bool renames_players;  // To A, B, C and so on.
    UsSet pinned_settings; // These settings stay too.
    int64_t deadline_us;   // By the wall clock; 0 for none.
} UsShrinkGoal;

// The witness breaks the same property for the same subject, under no assumption that the scenario
// did not make. A violation stays a violation, unless it turns out to need no action at all and is
// doubted for that. The budget is in runs, so without a deadline the result is the same on every
// machine. False if the scenario does not break the property, or if runs were abandoned. The
// witness shares arguments with `scenario`, which must outlive it.
bool us_shrink(UsArena *arena, const UsScenario *scenario, UsShrinkGoal goal, UsWitness *witness);
// Past the deadline, or more than a moment after an interrupt.
bool us_is_too_late_to_shrink(int64_t deadline_us);

#endif
