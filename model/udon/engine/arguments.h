// The externs that need a scene or a network, one family to a file, and what they share.
#ifndef MODEL_UDON_ENGINE_ARGUMENTS_H
#define MODEL_UDON_ENGINE_ARGUMENTS_H

#include "model/udon/engine/behaviour.h"

// All of them, and then the pure ones.
bool api_family(UdonExtern *external);

UdonFamily api_behaviours, api_networking, api_players, api_player_data, api_time, api_objects,
    api_lookup, api_transforms, api_controls, api_lines, api_devices, api_shapes, api_assets,
    api_properties, api_ambient, api_physics, api_loads;

// For a family of many small classes. `owners` are between spaces.
typedef struct ApiRow {
    const char *owners;
    UdonMethod method;
} ApiRow;

bool api_bind(UdonExtern *external, const ApiRow *rows, uint32_t count);

static inline bool api_owner_is(const UdonExtern *external, const char *names) {
    return udon_word_index(names, external->owner->name) >= 0;
}

static inline Actor *api_caller(const UdonCall *call) {
    return call->self;
}

// These take an argument's index. They throw on null or a destroyed object, and leave the caller
// out on anything whose inside is unknown.
uint32_t api_component(UdonCall *call, uint32_t index);
uint32_t api_component_of_kind(UdonCall *call, uint32_t index, UnityComponentKind kind);
uint32_t api_object(UdonCall *call, uint32_t index); // Or a component's.
uint32_t api_object_or_none(UdonCall *call, uint32_t index);
UdonValue api_handle(UdonCall *call, uint32_t index); // Any handle, even into a missing prefab.
UsPlayer api_player(UdonCall *call, uint32_t index);  // Throws on one who has left, too.
UsPlayer api_player_or_nobody(UdonCall *call, uint32_t index);
const char *api_text(UdonCall *call, uint32_t index); // "" for null.

// For a property of the instance. What is stored in an opaque one is dropped: no getter takes it.
UdonValue api_store(UdonCall *call, uint64_t key, UdonValue value);
UdonValue api_readable_holder(UdonCall *call);

UsTime api_delay(float seconds); // From 0 to a day.
// After running other scripts, which may have taken the caller out of the run.
UdonValue api_resume(UdonCall *call);
// For a call that only affects sight or sound. Its instance must still exist.
UdonValue api_do_nothing(UdonCall *call);
UdonValue api_default(UdonCall *call); // Zero, false or null.
UdonValue api_new_thing(UdonCall *call);

#endif
