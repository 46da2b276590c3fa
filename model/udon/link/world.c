#include "model/udon/link/world.h"

#include "model/udon/link/classes.h"

#include <assert.h>

// Udon gives an event ten seconds, in which it runs fewer instructions than this.
#define STEPS_MAX INT64_C(100000000)

// More than a search draws by itself. A run pays for every seat, so a larger crowd gets a world of
// its own.
#define USUAL_SEAT_COUNT 8

World *world_new(UnityProject *project, UdonFamily *family) {
    World *world = US_NEW(project->arena, World, 1);
    world->arena = world->types.arena = project->arena;
    world->project = world->shelf.project = project;
    world->seat_count = USUAL_SEAT_COUNT;
    world->steps_max = STEPS_MAX;
    world->linker = (UdonLinker){&world->types, .family = family};
    udon_type(&world->types, "UnityEngine.GameObject");
    udon_type(&world->types, "VRC.SDKBase.VRCPlayerApi");
    world->info_type = udon_type(&world->types, "VRCSDK3PersistencePlayerDataInfo");
    link_add_classes(world);
    return world;
}

uint32_t world_class_index(const World *world, const ComponentClass *class) {
    uint32_t index = 0;
    while (world->classes[index] != class) {
        index++;
        assert(index < world->class_count);
    }
    return index;
}

EventSet world_events_taken_by(const World *world, uint32_t component) {
    const LinkedComponent *linked = &world->components.items[component];
    return linked->behaviour != UNITY_NONE && linked->placement != UNITY_NONE
               ? world->behaviours.items[linked->behaviour].program->events_taken
               : 0;
}

UdonCause world_absence(World *world, const UdonSceneProblem *problem) {
    const bool is_model =
        problem->kind == UDON_SCENE_UNREAD_MODEL || problem->kind == UDON_SCENE_MISSING_MODEL;
    const UdonCauseRow row =
        is_model ? (UdonCauseRow){"the parts of models", .reason = "model files are not read"}
                 : (UdonCauseRow){problem->name, .reason = "it is absent"};
    return udon_add_cause(&world->linker, row);
}
