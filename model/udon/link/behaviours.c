// Gives each behaviour its initial heap: the program's, with `this` bound and the inspector's
// values written over it. Those may name prefabs, which bring more behaviours into the world.
#include "model/udon/link/convert.h"

#include "model/udon/link/assets.h"
#include "model/udon/link/wire.h"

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

static const char *find_unsyncable(World *world, const LinkedBehaviour *behaviour,
                                   const UdonValue *heap) {
    for (uint32_t i = 0; i < behaviour->program->synced.count; i++) {
        const LinkedVariable *variable = behaviour->program->synced.items[i];
        UdonValue value = heap[variable->slot];
        if (wire_type(variable->type) == US_NOTHING || !udon_fit(variable->type, &value)) {
            return us_format(world->arena, "the simulator cannot sync its variable %s, a %s",
                             variable->name, variable->type->name);
        }
    }
    return NULL;
}

// An empty UdonBehaviour in a table of variables has become the behaviour itself.
static const char *find_empty_fields(const World *world, const LinkedBehaviour *behaviour,
                                     const UdonValue *heap) {
    const LinkedProgram *program = behaviour->program;
    UsText names = {.arena = world->arena};
    for (uint32_t i = 0; i < program->source->symbols.count; i++) {
        const LinkedVariable *variable = &program->variables[i];
        const UdonValue value = heap[variable->slot];
        const bool is_empty =
            value.type == NULL || udon_identical(value, component_handle(behaviour->component));
        if (program->source->symbols.items[i].is_exported && is_empty &&
            variable->type->kind == UDON_NAMED &&
            !us_same(variable->type->name, "VRCSDKBaseVRCPlayerApi")) {
            us_text_format(&names, "%s%s", names.length > 0 ? ", " : "", variable->name);
        }
    }
    return names.chars;
}

static void make_image(World *world, LinkedBehaviour *behaviour) {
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
    behaviour->image = udon_image(world->arena, heap, count);
    behaviour->problem = find_unsyncable(world, behaviour, heap);
    if (us_ends_with(world->files.items[0]->scene->path, ".prefab")) {
        behaviour->empty_fields = find_empty_fields(world, behaviour, heap);
    }
}

static void prepare(World *world, LinkedBehaviour *behaviour) {
    const SavedBehaviour *saved = behaviour->saved;
    // Every seat's copy of a PlayerObject goes by its template's name.
    const bool is_copy = world->components.items[behaviour->component].file->seat != UNITY_NONE;
    const LinkedObject object = world->objects.items[is_copy ? saved->object : behaviour->object];
    const char *script = saved->program != NULL ? saved->program->name : "no program";
    behaviour->label = us_same(object.name, script)
                           ? object.path
                           : us_format(world->arena, "%s (%s)", object.path, script);
    if (saved->has_no_source || object.is_destroyed) {
        return;
    }
    if (saved->program == NULL) {
        behaviour->problem = saved->problem;
        behaviour->is_networked = saved->sync != UDON_SCENE_SYNC_NONE;
        return;
    }
    const LinkedProgram *program = link_program(world, saved->program);
    behaviour->is_networked = saved->program->is_networked;
    behaviour->problem = program->problem;
    if (program->problem == NULL) {
        behaviour->program = program;
        make_image(world, behaviour);
    }
}

void link_scene(World *world, const UdonScene *scene) {
    link_add_scene(world, scene);
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        LinkedBehaviour behaviour = world->behaviours.items[i]; // The list may move meanwhile.
        prepare(world, &behaviour);
        world->behaviours.items[i] = behaviour;
    }
    link_add_renderers_materials(world);
}
