// Gives each behaviour its initial heap: the program's, with `this` bound and the inspector's
// values written over it. Those may name prefabs, which bring more behaviours into the world.
#include "model/udon/link/convert.h"

#include "model/udon/link/assets.h"
#include "model/udon/link/inspector.h"
#include "model/udon/link/wire.h"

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
    const UdonValue *heap = link_initial_heap(world, behaviour);
    behaviour->image = udon_image(world->arena, heap, behaviour->program->code.heap_count);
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
        const UdonScene *scene = world->components.items[behaviour->component].file->scene;
        behaviour->problem = scene->problems.items[saved->problem].message;
        behaviour->is_networked = saved->may_be_networked;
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
