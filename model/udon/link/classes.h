// The classes of Unity and VRChat that the simulator knows, and what each derives from.
#ifndef MODEL_UDON_LINK_CLASSES_H
#define MODEL_UDON_LINK_CLASSES_H

#include "model/udon/link/world.h"

// Gives those types their `base`, before any extern is bound.
void link_add_classes(World *world);
// The type of a saved component. One that is not listed derives from Component or MonoBehaviour.
const UdonType *link_component_type(World *world, const SavedComponent *saved);

#endif
