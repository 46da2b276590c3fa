// Changes a draft as a scenario rather than as bytes. The draft must name a player on every line.
// The result does too, so it can be printed.
#ifndef FUZZ_MUTATE_H
#define FUZZ_MUTATE_H

#include "fuzz/space.h"

UsScenario us_mutate(UsArena *arena, const UsSpace *space, const UsScenario *draft,
                     UsRandom *random);

#endif
