// Whether anything could ever run each block of code. Udon calls methods by name, so a method has a
// caller if it is an event, or if its name is a text that running code or the scene could use.
// Names that are put together while running, and those in animation clips, are not seen.
#ifndef MODEL_UDON_LINK_CALLERS_H
#define MODEL_UDON_LINK_CALLERS_H

#include "model/udon/link/world.h"

typedef enum CallerStanding {
    CALLER_NONE,
    CALLER_NEVER_RAISED, // Only an event of VRChat's that the simulator does not raise.
    CALLER_EXISTS
} CallerStanding;

typedef struct Caller {
    CallerStanding standing;
    const char *event; // The one that is never raised.
} Caller;

// By the world's programs, and then by their blocks. It also sets each method's `has_caller`.
const Caller *const *callers_find(const World *world);

#endif
