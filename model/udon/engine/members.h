// The properties of any component, asset, player or thing: what a script last set, or failing that
// what the scene saved.
#ifndef MODEL_UDON_ENGINE_MEMBERS_H
#define MODEL_UDON_ENGINE_MEMBERS_H

#include "model/udon/engine/engine.h"

static inline uint64_t member_key(const char *name) {
    return unity_index_key(name);
}

// `handle` must be a handle, and not an object's.
void member_set(Engine *engine, UdonValue handle, uint64_t key, UdonValue value);
const UdonValue *member_find(Engine *engine, UdonValue handle, uint64_t key); // Null if never set.
// By the name that scripts use, such as "isOn". False if neither the engine nor the scene has it.
bool member_get(Engine *engine, UdonValue handle, const char *name, const UdonType *type,
                UdonValue *value);
// The same, with the type's default in place of false.
UdonValue member_value(Engine *engine, uint32_t component, const char *name, UdonKind kind);
// One of the component's saved fields, as a value that is the caller's to keep.
UdonValue member_convert(Engine *engine, uint32_t component, const UdonType *type,
                         const UnityProperty *saved);

LineRenderer *stored_line(Engine *engine, uint32_t component);

#endif
