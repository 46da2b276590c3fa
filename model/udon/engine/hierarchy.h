// The hierarchy as a script changes it: activation, parents, Instantiate and Destroy, with the
// events that each raises.
#ifndef MODEL_UDON_ENGINE_HIERARCHY_H
#define MODEL_UDON_ENGINE_HIERARCHY_H

#include "model/udon/engine/engine.h"

enum {
    HIERARCHY_DEPTH_MAX = 1000
};

bool hierarchy_should_live(const Behaviour *behaviour);
void hierarchy_set_active(Engine *engine, uint32_t object, bool is_active);
void hierarchy_set_enabled(Engine *engine, uint32_t component, bool is_enabled);
// Raises OnEnable or OnDisable wherever under `object` they are due, and books late starts.
void hierarchy_refresh(Engine *engine, uint32_t object);

uint32_t hierarchy_depth(const Engine *engine, uint32_t object); // 0 for UNITY_NONE.
// Keeps the local pose. `parent` may be UNITY_NONE; one that is under `object` is ignored.
void hierarchy_set_parent(Engine *engine, uint32_t object, uint32_t parent);
void hierarchy_set_sibling_index(Engine *engine, uint32_t object, int64_t index);

// Takes effect when a frame next ends or begins after the delay. A transform stands for its object.
void hierarchy_destroy(Engine *engine, uint32_t component, UsTime delay);
void hierarchy_finish_destroying(Engine *engine);
void hierarchy_destroy_now(Engine *engine, uint32_t component);

// A copy of the object and all under it, with no parent. Its behaviours await hierarchy_refresh.
uint32_t hierarchy_clone(Engine *engine, uint32_t object);
// What a reference that a component was saved with means for this copy of it.
UdonValue hierarchy_remap(const struct Remap *remap, UdonValue value);

#endif
