// A failure as it is reported: a scenario that shows it, and how much it matters.
#ifndef FUZZ_WITNESS_H
#define FUZZ_WITNESS_H

#include <udonsim/run.h>

typedef struct UsWitness {
    UsScenario scenario; // Its `finds` lines make it pass a replay.
    const char *text;    // The scenario, printed.
    uint32_t actions;
    UsStanding standing;
    const char *explanation;
    const char *doubt;   // Null unless it is doubted.
    UsStrings stand_ins; // If it is doubted, the calls that got one.
    bool stops_networked;
    const char *compiled_subject; // These four are as in UsViolation.
    UsCodePlaces places;
    const char *variable;
    uint32_t behaviour;
    bool is_shrunk; // To the end of its budget of runs, rather than until time ran out.
    uint32_t runs;  // Spent on shrinking it.
} UsWitness;

// The run as a witness of one of its failures, in the inquiry's arena. It may make further runs,
// and means nothing if they are abandoned.
UsWitness us_make_witness(UsInquiry *inquiry, const UsViolation *violation, UsSet pinned);
// A copy that outlives the run. Of its scenario, it has only the model and the conditions.
UsWitness us_keep_witness(UsArena *arena, const UsWitness *witness);

#endif
