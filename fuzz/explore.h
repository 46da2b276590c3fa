// A search that plays its way in. It roams from the places that it has kept, disturbs the routes to
// them, and spends a quarter of its work on the sweep's blind seeds.
//
// It goes in rounds. Each is planned from what the earlier ones found, with work counted in
// instructions, and its trips are taken in by order. So for a given range of seeds the result is
// the same on any number of threads. It ends when it would need a seed past that range.
#ifndef FUZZ_EXPLORE_H
#define FUZZ_EXPLORE_H

#include "fuzz/sweep.h"

typedef struct UsStart {
    UsScenario scenario; // Of the space's model. Its `expect` lines are left out.
    bool is_users; // Every step of it is disturbed. Else it is a route from an earlier search.
} UsStart;

typedef US_LIST(UsStart) UsStarts;

typedef struct UsExploration {
    UsTally tally;
    // Scenarios, one after another, that lead back to the code that was reached. In the tally's
    // arena.
    const char *routes;
} UsExploration;

// `folder` is where the routes will be saved.
UsExploration us_explore(const UsSpace *space, const UsSweep *sweep, const UsStarts *starts,
                         const char *folder);

#endif
