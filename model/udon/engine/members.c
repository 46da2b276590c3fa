#include "model/udon/engine/members.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/link/convert.h"

#include <assert.h>

static Members *members_of(Engine *engine, UdonValue handle) {
    assert(handle_kind(handle) != HANDLE_NONE && handle_kind(handle) != HANDLE_OBJECT);
    if (handle.handle.kind == HANDLE_COMPONENT) {
        return &engine_own_component(engine, handle.handle.index)->members;
    }
    if (handle.handle.kind == HANDLE_RUNTIME) {
        return &((RuntimeObject *)handle.handle.pointer)->members;
    }
    const uint64_t key = (uint64_t)handle.handle.kind << 32 | handle.handle.index;
    Members *members = unity_index_get(&engine->other_members, key);
    if (members == NULL) {
        members = US_NEW(engine->arena, Members, 1);
        unity_index_add(engine->arena, &engine->other_members, key, members);
    }
    return members;
}

static Member *find(const Members *members, uint64_t key) {
    for (uint32_t i = 0; i < members->count; i++) {
        if (members->items[i].key == key) {
            return &members->items[i];
        }
    }
    return NULL;
}

static UdonTopic topic_of(UdonValue handle, uint64_t key) {
    return udon_hashed_topic(key + handle.handle.index);
}

void member_set(Engine *engine, UdonValue handle, uint64_t key, UdonValue value) {
    udon_depend(&engine->machine.watch, topic_of(handle, key));
    Members *members = members_of(engine, handle);
    Member *member = find(members, key);
    if (member != NULL && is_same_value(member->value, value)) {
        return;
    }
    if (member != NULL) {
        member->value = value;
    } else {
        US_PUSH(engine->arena, *members, ((Member){key, value}));
    }
    if (handle.handle.kind == HANDLE_COMPONENT) {
        engine_sign(engine, handle.handle.index);
    }
    engine_change(engine, topic_of(handle, key));
}

const UdonValue *member_find(Engine *engine, UdonValue handle, uint64_t key) {
    udon_depend(&engine->machine.watch, topic_of(handle, key));
    const Member *member = find(members_of(engine, handle), key);
    return member != NULL ? &member->value : NULL;
}

// Unity saves `isOn` as m_IsOn, and a script's own fields under their names.
static const UnityProperty *find_saved(const UnityProperty *fields, MemberName name) {
    if (name.saved_as != NULL && unity_get(fields, name.saved_as) != NULL) {
        return unity_get(fields, name.saved_as);
    }
    for (uint32_t i = 0; fields != NULL && i < fields->count; i++) {
        const char *key = fields->items[i].key;
        if (us_same_word(key, name.name) ||
            (us_starts_with(key, "m_") && us_same_word(key + 2, name.name))) {
            return &fields->items[i];
        }
    }
    return NULL;
}

UdonValue member_convert(Engine *engine, uint32_t component, const UdonType *type,
                         const UnityProperty *saved) {
    const Component *own = engine->components.items[component];
    Converter converter = {.arena = engine->arena,
                           .world = engine->world,
                           .file = engine_component(engine, component)->file,
                           .origin = unity_index_key(saved->key) + component};
    return hierarchy_remap(own != NULL ? own->remap : NULL, convert_saved(&converter, type, saved));
}

bool member_get(Engine *engine, UdonValue handle, MemberName name, const UdonType *type,
                UdonValue *value) {
    Members *members = members_of(engine, handle);
    const Member *set = find(members, name.key);
    udon_depend(&engine->machine.watch, topic_of(handle, name.key));
    if (set != NULL) {
        *value = set->value;
        return udon_fit(type, value);
    }
    const uint32_t index = handle.handle.index;
    const UnityProperty *saved =
        handle.handle.kind == HANDLE_COMPONENT
            ? find_saved(engine_component(engine, index)->saved->properties, name)
            : NULL;
    if (saved == NULL) {
        return false;
    }
    *value = member_convert(engine, index, type, saved);
    if (udon_kind(*value) != UDON_ARRAY) { // Instantiate could not point a kept one at its copies.
        US_PUSH(engine->arena, *members, ((Member){name.key, *value}));
    }
    return udon_fit(type, value);
}

bool member_saved(Engine *engine, uint32_t component, MemberName name, const UdonType *type,
                  UdonValue *value) {
    const UnityProperty *saved =
        find_saved(engine_component(engine, component)->saved->properties, name);
    *value = saved != NULL ? member_convert(engine, component, type, saved) : udon_null();
    return saved != NULL;
}

UdonValue member_value(Engine *engine, uint32_t component, const char *name, UdonKind kind) {
    UdonValue value;
    const bool found = member_get(engine, component_handle(component), member_name(name),
                                  &udon_builtin[kind], &value);
    return found && udon_kind(value) == kind ? value : udon_default(&udon_builtin[kind]);
}
