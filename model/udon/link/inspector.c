#include "model/udon/link/inspector.h"

#include "model/udon/link/convert.h"
#include "model/udon/load/odin_nodes.h"

// Null for a type that `this` cannot be.
static UdonValue own_handle(const World *world, const LinkedBehaviour *behaviour,
                            const UdonType *type) {
    switch (udon_word_index("UnityEngineGameObject UnityEngineTransform VRCUdonUdonBehaviour "
                            "VRCUdonCommonInterfacesIUdonEventReceiver",
                            type->name)) {
    case -1: return udon_null();
    case 0: return object_handle(behaviour->object);
    case 1: return component_handle(world->objects.items[behaviour->object].transform);
    default: return component_handle(behaviour->component);
    }
}

static void bind_this(const World *world, const LinkedBehaviour *behaviour, UdonValue *heap) {
    for (uint32_t slot = 0; slot < behaviour->program->code.slots.count; slot++) {
        if (handle_kind(heap[slot]) == HANDLE_THIS) {
            const UdonValue own = own_handle(world, behaviour, heap[slot].handle.pointer);
            heap[slot] = own.type != NULL ? own : component_handle(behaviour->component);
        }
    }
}

static UdonValue fitted(Converter *converter, const UdonType *type, UdonValue value) {
    return udon_kind(value) == UDON_OPAQUE || udon_fit(type, &value)
               ? value
               : convert_opaque(converter, type);
}

static void write_table(Converter *converter, const LinkedBehaviour *behaviour, UdonValue *heap) {
    const UdonSceneVariables *table = &behaviour->saved->variables;
    converter->externals =
        unity_get(converter->file->scene->components.items[behaviour->saved->component].properties,
                  "publicVariablesUnityEngineObjects");
    for (uint32_t i = 0; i < table->count; i++) {
        const LinkedVariable *variable = program_variable(
            behaviour->program, udon_from_utf8(converter->arena, table->items[i].name));
        if (variable == NULL) {
            continue;
        }
        UdonValue value = convert_odin(converter, variable->type, table->items[i].value);
        if (value.type == NULL && behaviour->saved->awaits_upgrade) {
            value = convert_unsaved(converter, variable->type);
        } else if (value.type == NULL || handle_kind(value) == HANDLE_THIS) {
            value = own_handle(converter->world, behaviour, variable->type);
        }
        heap[variable->slot] = fitted(converter, variable->type, value);
    }
}

// Whether Odin saved something for the field that is not read: its data is damaged, or a prefab
// instance changes the field, which Odin writes as JSON such as {"path":"grid.[0]","value":1}.
static bool is_unread(UsArena *arena, const UnityProperty *data, const UdonOdin *fields,
                      const char *name) {
    const UnityProperty *changes = unity_get(data, "PrefabModifications");
    for (uint32_t i = 0; i < unity_count(changes); i++) {
        const char *change = unity_text(&changes->items[i], "");
        if (strstr(change, us_format(arena, "\"path\":\"%s\"", name)) != NULL ||
            strstr(change, us_format(arena, "\"path\":\"%s.", name)) != NULL) {
            return true;
        }
    }
    return fields == NULL;
}

static const UdonOdin *odin_field(const UdonOdin *fields, const char *name) {
    for (uint32_t i = 0; i < fields->count; i++) {
        if (us_same(fields->entries[i].name, name)) {
            return fields->entries[i].value;
        }
    }
    return NULL;
}

// A field that was saved neither way keeps the value that the script gives it.
static UdonValue proxy_value(Converter *converter, const UnityProperty *proxy,
                             const UdonOdin *fields, const LinkedVariable *variable,
                             UdonValue compiled) {
    const UnityProperty *saved = unity_get(proxy, variable->name);
    if (saved != NULL) {
        return convert_saved(converter, variable->type, saved);
    }
    if (is_unread(converter->arena, unity_get(proxy, "serializationData"), fields,
                  variable->name)) {
        return convert_opaque(converter, variable->type);
    }
    const UdonOdin *node = odin_field(fields, variable->name);
    const UdonValue value = node != NULL ? fitted(converter, variable->type,
                                                  convert_odin(converter, variable->type, node))
                                         : compiled;
    return value.type != NULL ? value : convert_unsaved(converter, variable->type);
}

static void write_proxy(Converter *converter, const LinkedBehaviour *behaviour, UdonValue *heap) {
    const UnityProperty *proxy =
        converter->file->scene->components.items[behaviour->saved->proxy].properties;
    const UdonProgramSymbols *symbols = &behaviour->program->source->symbols;
    const UnityProperty *data = unity_get(proxy, "serializationData");
    const UdonOdin *fields = udon_odin_proxy_fields(converter->arena, data);
    converter->externals = unity_get(data, "ReferencedUnityObjects");
    for (uint32_t i = 0; i < symbols->count; i++) {
        const LinkedVariable *variable = &behaviour->program->variables[i];
        if (symbols->items[i].is_exported) {
            heap[variable->slot] =
                proxy_value(converter, proxy, fields, variable, heap[variable->slot]);
        }
    }
}

UdonValue *link_initial_heap(World *world, const LinkedBehaviour *behaviour) {
    const LinkedProgram *program = behaviour->program;
    const uint32_t count = program->code.slots.count;
    UdonValue *heap = us_copy(world->arena, program->code.slots.values, count * sizeof *heap);
    Converter converter = {.arena = world->arena,
                           .world = world,
                           .growing = world,
                           .file = world->components.items[behaviour->component].file,
                           .origin = behaviour->component + UINT64_C(1)};
    bind_this(world, behaviour, heap);
    if (behaviour->saved->proxy != UNITY_NONE) {
        write_proxy(&converter, behaviour, heap);
    }
    if (behaviour->saved->proxy == UNITY_NONE || behaviour->saved->awaits_upgrade) {
        write_table(&converter, behaviour, heap);
    }
    return heap;
}
