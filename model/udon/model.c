// From a scene's path to a model that can run.
#include "model/udon/components/play.h"

#include "model/udon/components/survey.h"
#include "model/udon/engine/arguments.h"
#include "model/udon/engine/layout.h"
#include "model/udon/link/classes.h"

// Udon gives an event ten seconds, in which it runs fewer instructions than this.
#define STEPS_MAX INT64_C(100000000)

static const UsSetting settings[] = {
    [ENGINE_RANDOM_SEED] = {"random-seed", US_SETTING_SEED, .drawn_max = 65535,
                            .about = "Feeds Random and the clocks, differently on each client"}};

World *world_new(UnityProject *project) {
    static UdonFamily *const families[] = {api_family};
    World *world = US_NEW(project->arena, World, 1);
    world->arena = world->types.arena = project->arena;
    world->project = project;
    world->steps_max = STEPS_MAX;
    world->linker = (UdonLinker){&world->types, families, .family_count = US_COUNT(families)};
    udon_type(&world->types, "UnityEngine.GameObject");
    udon_type(&world->types, "VRC.SDKBase.VRCPlayerApi");
    return world;
}

// One for each entry point of each networked behaviour in the scene.
static void add_probes(World *world, UsModel *model) {
    US_LIST(UsProbe) probes = {0};
    for (uint32_t i = 0; i < world->scene_behaviour_count; i++) {
        LinkedBehaviour *behaviour = &world->behaviours.items[i];
        // A PlayerObject's copies count towards its template.
        const uint32_t original = world->components.items[behaviour->saved->component].behaviour;
        behaviour->first_probe = world->behaviours.items[original].first_probe;
        if (original != i || !behaviour->is_networked) {
            continue;
        }
        if (behaviour->program == NULL) {
            US_PUSH(world->arena, probes, ((UsProbe){behaviour->label, .name = "its program"}));
            continue;
        }
        behaviour->first_probe = probes.count;
        for (uint32_t method = 0; method < behaviour->program->methods.count; method++) {
            const char *name = method_title(world->arena, behaviour->program, method);
            US_PUSH(world->arena, probes, ((UsProbe){behaviour->label, .name = name}));
        }
    }
    model->probes = probes.items;
    model->probe_count = probes.count;
}

static bool takes_respawn(const World *world) {
    bool takes = false;
    for (uint32_t i = 0; i < world->programs.count; i++) {
        takes |= world->programs.items[i]->handlers[EVENT_PLAYER_RESPAWN].method != UNITY_NONE;
    }
    return takes;
}

// A seed's focus has few kinds of target, so each kind that the scene has is drawn in every seed.
static const UsAction *weigh_actions(const World *world) {
    const Targets *targets = world->survey->targets;
    UsAction *actions = us_copy(world->arena, world_actions, sizeof world_actions);
    for (uint32_t id = 0; id < WORLD_ACTION_COUNT; id++) {
        const uint32_t count = id < WORLD_EXIT       ? targets[id].count
                               : id == WORLD_RESPAWN ? takes_respawn(world)
                               : id > WORLD_EXIT
                                   ? targets[TARGET_GRAB].count
                                   : targets[TARGET_ENTER].count + world->survey->station_count;
        actions[id].weight = count > 0 ? actions[id].weight : 0;
        actions[id].essential =
            id < WORLD_EXIT || udon_word_index("press move", actions[id].name) >= 0;
    }
    return actions;
}

const UsModel *world_from_scene(UnityProject *project, const UdonScene *scene,
                                const UsStrings *only, UsError *error) {
    World *world = world_new(project);
    UsModel *model = us_copy(world->arena, &world_model, sizeof world_model);
    link_scene(world, scene);
    link_add_classes(world);
    world->gaps = gaps_survey(world);
    layout_world(world);
    world->survey = survey_world(world, only, error);
    if (world->survey == NULL) {
        return NULL;
    }
    const UsNotes notes = world_notes(world);
    add_probes(world, model);
    model->layout = &world->layout;
    model->actions = weigh_actions(world);
    model->idle_assumptions =
        world->survey->targets[TARGET_GRAB].count == 0 ? US_BIT(US_THEFT_SILENT) : 0;
    model->source_path = scene->path;
    model->is_authors_world = true;
    model->has_dear_runs = true;
    model->has_nothing_to_run = world->start_order.count == 0;
    model->notes = notes.items;
    model->note_count = notes.count;
    model->data = world;
    return model;
}

static const UsModel *load(UsArena *arena, const char *path, const UsStrings *only,
                           UsError *error) {
    UnityProject *project = unity_project_open(arena, path, error);
    const UdonScene *scene = project != NULL ? udon_scene_load(arena, project, path, error) : NULL;
    UsModel *model =
        scene != NULL ? (UsModel *)world_from_scene(project, scene, only, error) : NULL;
    if (model != NULL) {
        model->source_path = path;
    }
    return model;
}

static const char *const suffixes[] = {".unity", ".prefab", NULL};

const UsModel world_model = {
    .name = "world",
    .about = "Your own compiled Udon programs, wired as a scene or prefab has them",
    .actions = world_actions,
    .action_count = WORLD_ACTION_COUNT,
    .observables = world_observables,
    .observable_count = WORLD_OBSERVABLE_COUNT,
    .settings = settings,
    .setting_count = US_COUNT(settings),
    .properties = world_properties,
    .property_count = WORLD_PROPERTY_COUNT,
    .checker = {world_begin_checks, world_observe},
    .show_state = world_show_state,
    .file_suffixes = suffixes,
    .load = load,
    .inspect = world_inspect,
};
