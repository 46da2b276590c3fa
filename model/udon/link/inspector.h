// The values that a behaviour starts with: its program's heap, with `this` bound and the
// inspector's values written over it.
#ifndef MODEL_UDON_LINK_INSPECTOR_H
#define MODEL_UDON_LINK_INSPECTOR_H

#include "model/udon/link/world.h"

// A new heap for a behaviour that has a program. A value that names a prefab adds that prefab to
// the world, which may move the world's lists: `behaviour` must not point into one.
UdonValue *link_initial_heap(World *world, const LinkedBehaviour *behaviour);

#endif
