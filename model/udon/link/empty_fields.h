// An inspector field that is saved empty may still be filled in before its script runs: by its
// package's build hook, by a behaviour that is absent here, or by the scene that uses a prefab.
// Such a field starts with a data mark, so that its null is taken for a stand-in and not for a bug.
// What a method would set, if an absent behaviour called it, starts with a control mark.
#ifndef MODEL_UDON_LINK_EMPTY_FIELDS_H
#define MODEL_UDON_LINK_EMPTY_FIELDS_H

#include "model/udon/link/world.h"

// Once every behaviour has its initial heap.
void link_mark_empty_fields(World *world);

#endif
