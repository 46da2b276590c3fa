// VRCObjectSync, for what a script moves: a script of the simulator's own, which syncs the pose
// that the owner last gave the object. What a hand does to a pickup is the platform's to carry.
#ifndef MODEL_UDON_COMPONENTS_OBJECT_SYNC_H
#define MODEL_UDON_COMPONENTS_OBJECT_SYNC_H

#include "model/udon/components/components.h"

bool object_sync_is_on(const World *world, uint32_t object);

#endif
