// The hierarchy as a script changes it: activation, parents, Instantiate and Destroy, with the
// events that each raises.
#ifndef MODEL_UDON_SCENE_GRAPH_H
#define MODEL_UDON_SCENE_GRAPH_H

#include "model/udon/binding/view.h"

enum {
    GRAPH_DEPTH_MAX = 1000
};

bool graph_should_live(const Actor *actor);
void graph_set_active(View *view, uint32_t object, bool is_active);
void graph_set_enabled(View *view, uint32_t component, bool is_enabled);
// Raises OnEnable or OnDisable wherever under `object` they are due, and books late starts.
void graph_refresh(View *view, uint32_t object);

uint32_t graph_depth(const View *view, uint32_t object); // 0 for UNITY_NONE.
// Keeps the local pose. Does nothing if `parent` is under `object`. It may be UNITY_NONE.
void graph_set_parent(View *view, uint32_t object, uint32_t parent);
void graph_set_sibling_index(View *view, uint32_t object, int64_t index);

// Takes effect after the delay, or a frame, in graph_sweep. A transform stands for its object.
void graph_destroy(View *view, uint32_t component, UsTime delay);
void graph_sweep(View *view);
void graph_destroy_now(View *view, uint32_t component);

// A copy of the object and all under it, with no parent. Its behaviours await graph_refresh.
uint32_t graph_clone(View *view, uint32_t object);
// What a reference that a component was saved with means for this copy of it.
UdonValue graph_remap(const struct Remap *remap, UdonValue value);

#endif
