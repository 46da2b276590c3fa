#include "model/udon/link/inspector.h"

#include "model/udon/link/convert.h"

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
    for (uint32_t slot = 0; slot < behaviour->program->code.heap_count; slot++) {
        if (handle_kind(heap[slot]) == HANDLE_THIS) {
            const UdonValue own = own_handle(world, behaviour, heap[slot].handle.pointer);
            heap[slot] = own.type != NULL ? own : component_handle(behaviour->component);
        }
    }
}

static void write_table(Converter *converter, const LinkedBehaviour *behaviour, UdonValue *heap) {
    const UdonSceneVariables *table = &behaviour->saved->variables;
    for (uint32_t i = 0; i < table->count; i++) {
        const LinkedVariable *variable = program_variable(
            behaviour->program, udon_from_utf8(converter->arena, table->items[i].name));
        if (variable == NULL) {
            continue;
        }
        UdonValue value = convert_odin(converter, variable->type, table->items[i].value);
        if (value.type == NULL || handle_kind(value) == HANDLE_THIS) {
            value = own_handle(converter->world, behaviour, variable->type);
        }
        heap[variable->slot] =
            udon_fit(variable->type, &value) ? value : opaque_value(variable->type);
    }
}

// What Unity cannot save itself is kept as a list of Odin's entries, which is not decoded.
static bool is_saved_by_odin(const UnityProperty *proxy, const char *name) {
    enum {
        ENTRY_NULL = 6
    };
    const UnityProperty *nodes = unity_get(proxy, "serializationData.SerializationNodes");
    for (uint32_t i = 0; i < unity_count(nodes); i++) {
        if (us_same(unity_text(&nodes->items[i], "Name"), name)) {
            return unity_integer(&nodes->items[i], "Entry") != ENTRY_NULL;
        }
    }
    return false;
}

static void write_proxy(Converter *converter, const LinkedBehaviour *behaviour, UdonValue *heap) {
    const UnityProperty *proxy =
        converter->file->scene->components.items[behaviour->saved->proxy].properties;
    const UdonProgramSymbols *symbols = &behaviour->program->source->symbols;
    for (uint32_t i = 0; i < symbols->count; i++) {
        const LinkedVariable *variable = &behaviour->program->variables[i];
        if (!symbols->items[i].is_exported) {
            continue;
        }
        const UnityProperty *saved = unity_get(proxy, variable->name);
        if (saved != NULL) {
            heap[variable->slot] = convert_saved(converter, variable->type, saved);
        } else if (is_saved_by_odin(proxy, variable->name)) {
            heap[variable->slot] = opaque_value(variable->type);
        }
    }
}

UdonValue *link_initial_heap(World *world, const LinkedBehaviour *behaviour) {
    const LinkedProgram *program = behaviour->program;
    const uint32_t count = program->code.heap_count;
    UdonValue *heap = us_copy(world->arena, program->heap, (count + 1) * sizeof *heap);
    Converter converter = {.arena = world->arena,
                           .world = world,
                           .growing = world,
                           .file = world->components.items[behaviour->component].file,
                           .behaviour = behaviour->saved};
    bind_this(world, behaviour, heap);
    if (behaviour->saved->proxy != UNITY_NONE) {
        write_proxy(&converter, behaviour, heap);
    } else {
        write_table(&converter, behaviour, heap);
    }
    return heap;
}
