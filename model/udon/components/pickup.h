// VRCPickup. The platform knows where a player has carried it, as a distance from where the scene
// put it; the object follows when its position is next read. Only the holder knows that it is held.
#ifndef MODEL_UDON_COMPONENTS_PICKUP_H
#define MODEL_UDON_COMPONENTS_PICKUP_H

#include "model/udon/components/components.h"
#include "model/udon/vm/geometry.h"

// Where the platform had it when the object last followed, or zero if it is no pickup. A pose that
// is taken together with this outlasts that carry, but not a later one.
UsVector3 pickup_followed(Engine *engine, uint32_t object);
void pickup_set_followed(Engine *engine, uint32_t object, UsVector3 carried);

uint32_t pickup_held(const Engine *engine);       // The local player's object, or UNITY_NONE.
void pickup_carry(Engine *engine, UdonVec place); // Takes that object to a place in the world.

#endif
