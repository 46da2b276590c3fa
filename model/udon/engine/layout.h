// Describes a world to the platform.
#ifndef MODEL_UDON_ENGINE_LAYOUT_H
#define MODEL_UDON_ENGINE_LAYOUT_H

#include "model/udon/link/world.h"

// A placement's `data` is its LinkedBehaviour, or null for a script of the simulator's own.
void layout_world(World *world);
// Whether any program has an extern whose signature starts so.
bool layout_any_calls(const World *world, const char *prefix);

#endif
