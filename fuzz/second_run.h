// A run played again without an assumption, to learn whether its failures need that. Most do not,
// and recur long before the end. So it is played only as far as the questions put to it require.
//
// Its lines are a draft, whose last ones may be skipped and its ending then played differently. So
// a failure counts only once a line has happened after it, or the run is finished.
#ifndef FUZZ_SECOND_RUN_H
#define FUZZ_SECOND_RUN_H

#include <udonsim/play.h>

// Fill in the first three members. It stays in the arena, so it suits a model whose runs are small.
typedef struct UsSecondRun {
    UsArena *arena;
    const UsScenario *first; // Of only actions.
    UsSet dropped;
    UsPlay *play;
    uint32_t lines_played;
    bool is_finished;
    UsViolations violations; // Those that count so far.
} UsSecondRun;

// For a property that needs no experiment.
bool us_recurs_in(UsSecondRun *run, const UsViolation *violation);

#endif
