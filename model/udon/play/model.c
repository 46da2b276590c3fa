// From a scene's path to a model that can run.
#include "model/udon/play/play.h"

#include "model/udon/api/api.h"
#include "model/udon/binding/layout.h"
#include "model/udon/play/survey.h"
#include "model/udon/stage/classes.h"

// Udon gives an event ten seconds, in which it runs fewer instructions than this.
#define STEPS_MAX INT64_C(100000000)

static const UsSetting settings[] = {
    [VIEW_RANDOM_SEED] = {"random-seed", US_SETTING_SEED, .drawn_max = 65535,
                          .about = "Feeds Random and the clocks, differently on each client"}};

Stage *world_new_stage(UnityProject *project) {
    static UdonFamily *const families[] = {api_family};
    Stage *stage = US_NEW(project->arena, Stage, 1);
    stage->arena = stage->types.arena = project->arena;
    stage->project = project;
    stage->steps_max = STEPS_MAX;
    stage->linker = (UdonLinker){&stage->types, families, .family_count = US_COUNT(families)};
    udon_type(&stage->types, "UnityEngine.GameObject");
    udon_type(&stage->types, "VRC.SDKBase.VRCPlayerApi");
    return stage;
}

// One for each entry point of each networked behaviour in the scene.
static void add_probes(Stage *stage, UsModel *model) {
    US_LIST(UsProbe) probes = {0};
    for (uint32_t i = 0; i < stage->scene_behaviour_count; i++) {
        StageBehaviour *behaviour = &stage->behaviours.items[i];
        // A PlayerObject's copies count towards its template.
        const uint32_t original = stage->components.items[behaviour->saved->component].behaviour;
        behaviour->first_probe = stage->behaviours.items[original].first_probe;
        if (original != i || !behaviour->is_networked) {
            continue;
        }
        if (behaviour->program == NULL) {
            US_PUSH(stage->arena, probes, ((UsProbe){behaviour->label, "its program"}));
            continue;
        }
        behaviour->first_probe = probes.count;
        for (uint32_t method = 0; method < behaviour->program->methods.count; method++) {
            const char *name = method_title(stage->arena, behaviour->program, method);
            US_PUSH(stage->arena, probes, ((UsProbe){behaviour->label, name}));
        }
    }
    model->probes = probes.items;
    model->probe_count = probes.count;
}

static bool takes_respawn(const Stage *stage) {
    bool takes = false;
    for (uint32_t i = 0; i < stage->programs.count; i++) {
        takes |= stage->programs.items[i]->handlers[EVENT_PLAYER_RESPAWN].method != UNITY_NONE;
    }
    return takes;
}

// A seed's focus has few kinds of target, so each kind that the scene has is drawn in every seed.
static const UsAction *weigh_actions(const Stage *stage) {
    const Targets *targets = stage->survey->targets;
    UsAction *actions = us_copy(stage->arena, world_actions, sizeof world_actions);
    for (uint32_t id = 0; id < WORLD_ACTION_COUNT; id++) {
        const uint32_t count = id < WORLD_EXIT       ? targets[id].count
                               : id == WORLD_RESPAWN ? takes_respawn(stage)
                               : id > WORLD_EXIT
                                   ? targets[TARGET_GRAB].count
                                   : targets[TARGET_ENTER].count + stage->survey->station_count;
        actions[id].weight = count > 0 ? actions[id].weight : 0;
        actions[id].essential =
            id < WORLD_EXIT || udon_word_index("press move", actions[id].name) >= 0;
    }
    return actions;
}

const UsModel *world_from_scene(UnityProject *project, const UdonScene *scene, const char *only,
                                UsError *error) {
    Stage *stage = world_new_stage(project);
    UsModel *model = us_copy(stage->arena, &world_model, sizeof world_model);
    stage_set(stage, scene);
    stage_add_classes(stage);
    stage->gaps = gaps_survey(stage);
    layout_stage(stage);
    stage->survey = survey_stage(stage, only, error);
    if (stage->survey == NULL) {
        return NULL;
    }
    const UsNotes notes = world_notes(stage);
    add_probes(stage, model);
    model->layout = &stage->layout;
    model->actions = weigh_actions(stage);
    model->idle_assumptions =
        stage->survey->targets[TARGET_GRAB].count == 0 ? US_BIT(US_THEFT_SILENT) : 0;
    model->source_path = scene->path;
    model->notes = notes.items;
    model->note_count = notes.count;
    model->data = stage;
    return model;
}

static const UsModel *load(UsArena *arena, const char *path, const char *only, UsError *error) {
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
