// The properties of any component, asset, player or thing: what a script last set, or failing that
// what the scene saved.
#ifndef MODEL_UDON_SCENE_STORED_H
#define MODEL_UDON_SCENE_STORED_H

#include "model/udon/binding/view.h"

static inline uint64_t stored_key(const char *name) {
    return unity_index_key(name);
}

// `handle` must be a handle, and not an object's.
void stored_set(View *view, UdonValue handle, uint64_t key, UdonValue value);
const UdonValue *stored_find(View *view, UdonValue handle, uint64_t key); // Null if never set.
// By the name that scripts use, such as "isOn". False if neither the view nor the scene has it.
bool stored_get(View *view, UdonValue handle, const char *name, const UdonType *type,
                UdonValue *value);
// The same, with the type's default in place of false.
UdonValue stored_value(View *view, uint32_t component, const char *name, UdonKind kind);
// One of the component's saved fields, as a value that is the caller's to keep.
UdonValue stored_convert(View *view, uint32_t component, const UdonType *type,
                         const UnityProperty *saved);

LineRenderer *stored_line(View *view, uint32_t component);

#endif
