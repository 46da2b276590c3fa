// VRCObjectPool: a script of the simulator's own, which syncs whether each of its objects is
// active.
#ifndef MODEL_UDON_SCENE_POOL_H
#define MODEL_UDON_SCENE_POOL_H

#include "model/udon/binding/view.h"

// Also makes the pool's objects inactive on the stage.
const UsScript *pool_script(Stage *stage, uint32_t component);

// These do nothing unless the local player owns the pool. The first gives null if none is free.
UdonValue pool_spawn(View *view, uint32_t pool);
void pool_return(View *view, uint32_t pool, UdonValue object);
void pool_shuffle(View *view, uint32_t pool); // Only for this client.

#endif
