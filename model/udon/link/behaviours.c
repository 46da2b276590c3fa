// Gives each behaviour its program and its initial heap. The inspector's values may name prefabs,
// which bring more behaviours into the world.
#include "model/udon/link/convert.h"

#include "model/udon/link/assets.h"
#include "model/udon/link/empty_fields.h"
#include "model/udon/link/inspector.h"
#include "model/udon/link/presets.h"

static void prepare(World *world, LinkedBehaviour *behaviour) {
    const SavedBehaviour *saved = behaviour->saved;
    // Every seat's copy of a PlayerObject goes by its template's name.
    const bool is_copy = world->components.items[behaviour->component].file->seat != UNITY_NONE;
    const LinkedObject object = world->objects.items[is_copy ? saved->object : behaviour->object];
    const char *script = saved->script_name;
    behaviour->label = us_same(object.name, script)
                           ? object.path
                           : us_format(world->arena, "%s (%s)", object.path, script);
    if (saved->has_no_source || object.is_destroyed) {
        return;
    }
    if (saved->program == NULL) {
        const UdonScene *scene = world->components.items[behaviour->component].file->scene;
        behaviour->absence = world_absence(world, &scene->problems.items[saved->problem]);
        behaviour->is_networked = saved->may_be_networked;
        return;
    }
    behaviour->program = link_program(world, saved->program);
    behaviour->is_networked = saved->program->is_networked;
    behaviour->image = udon_image(world->arena, link_initial_heap(world, behaviour),
                                  behaviour->program->code.slots.count);
}

void link_scene(World *world, const UdonScene *scene) {
    link_add_scene(world, scene);
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        LinkedBehaviour behaviour = world->behaviours.items[i]; // The list may move meanwhile.
        prepare(world, &behaviour);
        world->behaviours.items[i] = behaviour;
    }
    link_mark_empty_fields(world);
    link_add_renderers_materials(world);
    presets_read(world);
}
