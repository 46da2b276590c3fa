// The properties of any component, asset, player or runtime object: what a script last set, or
// failing that what the scene saved. Each holder has a short list, keyed by the name's hash.
#ifndef MODEL_UDON_ENGINE_MEMBERS_H
#define MODEL_UDON_ENGINE_MEMBERS_H

#include "model/udon/engine/engine.h"

typedef struct MemberName {
    const char *name; // As scripts have it, such as "isOn".
    uint64_t key;
    const char *saved_as; // Where Unity may save it, if that does not follow from the name.
} MemberName;

static inline uint64_t member_key(const char *name) {
    return unity_index_key(name);
}

static inline uint64_t member_key_of_id(int32_t id) {
    return us_mix((uint32_t)id);
}

static inline MemberName member_name(const char *name) {
    return (MemberName){name, member_key(name), NULL};
}

// `handle` must be a handle, and not an object's.
void member_set(Engine *engine, UdonValue handle, uint64_t key, UdonValue value);
const UdonValue *member_find(Engine *engine, UdonValue handle, uint64_t key); // Null if never set.
// False if neither the engine nor the scene has it.
bool member_get(Engine *engine, UdonValue handle, MemberName name, const UdonType *type,
                UdonValue *value);
// The same, with the type's default in place of false.
UdonValue member_value(Engine *engine, uint32_t component, const char *name, UdonKind kind);

// What the scene saved, whatever has been set since.
bool member_saved(Engine *engine, uint32_t component, MemberName name, const UdonType *type,
                  UdonValue *value);

static inline bool member_flag(Engine *engine, uint32_t component, const char *name) {
    return member_value(engine, component, name, UDON_BOOLEAN).integer != 0;
}

// One of the component's saved fields, as a value that is the caller's to keep.
UdonValue member_convert(Engine *engine, uint32_t component, const UdonType *type,
                         const UnityProperty *saved);

#endif
