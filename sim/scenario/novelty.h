// Tells a search for a rule's goal whether a side play has come to anything new. A fact is a hash
// of a place and a value there, and every fact seen is kept in one set.
#ifndef SIM_SCENARIO_NOVELTY_H
#define SIM_SCENARIO_NOVELTY_H

#include "sim/scenario/pursuit.h"

typedef struct Facts {
    uint64_t *slots; // An open hash set that is at most half full. 0 is an empty slot.
    uint32_t count;
    UsSyncedStates states;
} Facts;

// "Roughly" is as the explorer has it: small numbers exactly, and of an array how many elements are
// set.
typedef struct Novelty {
    uint64_t parts;   // A hash of the values of the rule's parts.
    uint64_t near;    // Of those, and roughly of what is synced on the rule's objects.
    bool is_landmark; // `near` is new, or some script is roughly in a new state.
    bool has_news;    // See Pursuit for these two.
    bool has_near_news;
} Novelty;

Novelty us_look_for_news(UsExperiment *experiment, const Quest *quest, Facts *facts);

#endif
