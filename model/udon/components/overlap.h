// Colliders that touch on one client, and the trigger and collision events that follow.
#ifndef MODEL_UDON_COMPONENTS_OVERLAP_H
#define MODEL_UDON_COMPONENTS_OVERLAP_H

#include "model/udon/components/components.h"

// Physics.IgnoreCollision, for two colliders.
void overlap_ignore(Engine *engine, uint32_t first, uint32_t second, bool ignores);

#endif
