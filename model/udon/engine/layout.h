// Describes a world to the platform. The layout holds the objects that can have an owner, then the
// player loop's, and as scenery the rest. A placement's `data` is its LinkedBehaviour, or null for
// a script of the simulator's own.
#ifndef MODEL_UDON_ENGINE_LAYOUT_H
#define MODEL_UDON_ENGINE_LAYOUT_H

#include "model/udon/engine/component_class.h"

struct Planner {
    World *world;
    US_LIST(UsObject) objects;
    US_LIST(UsPlacement) placements;
    // The object in hand. It gets a row if it has a placement, or if a class says that it is owned.
    UsObject row;
    bool is_owned;
    bool syncs_continuously; // One of its behaviours does.
};

void layout_world(World *world);
// Places a script of the simulator's own on the object in hand, and returns the placement.
uint32_t layout_place(Planner *planner, const UsScript *script);

#endif
