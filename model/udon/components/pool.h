// VRCObjectPool: a script of the simulator's own, which syncs whether each of its objects is
// active.
#ifndef MODEL_UDON_COMPONENTS_POOL_H
#define MODEL_UDON_COMPONENTS_POOL_H

#include "model/udon/engine/engine.h"

// Also makes the pool's objects inactive in the world.
const UsScript *pool_script(World *world, uint32_t component);

// These do nothing unless the local player owns the pool. The first gives null if none is free.
UdonValue pool_spawn(Engine *engine, uint32_t pool);
void pool_return(Engine *engine, uint32_t pool, UdonValue object);
void pool_shuffle(Engine *engine, uint32_t pool); // Only for this client.

#endif
