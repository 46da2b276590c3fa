// VRCObjectSync, for what a script moves: a script of the simulator's own, which syncs the pose
// that the owner last gave the object. What a hand does to a pickup is the platform's to carry.
#ifndef MODEL_UDON_COMPONENTS_OBJECT_SYNC_H
#define MODEL_UDON_COMPONENTS_OBJECT_SYNC_H

#include "model/udon/engine/engine.h"

// For the object's placement, which the world must then list in `pose_syncs`.
const UsScript *object_sync_script(World *world);
// A script has changed the object's position or rotation.
void object_sync_publish(Engine *engine, uint32_t object);

#endif
