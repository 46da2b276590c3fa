// A run of which little is kept, so that the many reruns of an inquiry need the memory of one.
#ifndef SIM_SCENARIO_DISTIL_H
#define SIM_SCENARIO_DISTIL_H

#include <udonsim/run.h>

// As us_run_draft(), but the arena is left holding only the outcome's scenario, `entered_at`,
// violations and stand-ins. Its other lists are empty.
UsOutcome us_run_and_distil(UsArena *arena, const UsScenario *draft);

#endif
