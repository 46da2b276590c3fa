// libFuzzer target: any bytes, as a prefab in the example project, are refused with a message that
// names a file, or give a scene whose indexes are all in range, and which can be linked and played.
// What follows a zero byte is an Odin stream, and stands in for every compiled program. Seed it
// with that project's scene and prefabs.
#include "fuzz/generate.h"
#include "model/udon/components/components.h"
#include "model/udon/model.h"

#include <assert.h>
#include <string.h>

enum {
    STEPS_MAX = 100000, // Corrupt programs often loop.
    LINES_MAX = 12,
    EVENTS_MAX = 24
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void check_property(UsArena *arena, const UdonScene *scene, const UnityProperty *property) {
    const UnityReference reference = unity_reference(property, "");
    if (reference.kind == UNITY_REFERENCE_COMPONENT) {
        assert(reference.index < scene->components.count);
    } else if (reference.kind != UNITY_REFERENCE_NULL && reference.kind != UNITY_REFERENCE_ASSET) {
        assert(reference.index < scene->objects.count);
    }
    if (property->kind == UNITY_PROPERTY_TEXT && property->count > 0) {
        unity_array(arena, property, 4, true);
    }
    for (uint32_t i = 0; i < property->count; i++) {
        check_property(arena, scene, &property->items[i]);
    }
}

static void check_scene(UsArena *arena, const UdonScene *scene) {
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const SavedObject *object = &scene->objects.items[i];
        assert(object->parent == UNITY_NONE || object->parent < i);
        assert(object->transform < scene->components.count);
        assert(scene->components.items[object->transform].object == i);
    }
    for (uint32_t i = 0; i < scene->components.count; i++) {
        check_property(arena, scene, scene->components.items[i].properties);
    }
    for (uint32_t i = 0; i < scene->behaviours.count; i++) {
        const SavedBehaviour *behaviour = &scene->behaviours.items[i];
        assert((behaviour->program == NULL) != (behaviour->problem == UNITY_NONE));
        assert(scene->components.items[behaviour->component].behaviour == i);
    }
}

static bool replace_programs(UnityProject *project, const uint8_t *bytes, size_t size) {
    UdonProgram *program = US_NEW(project->arena, UdonProgram, 1);
    UsError error;
    program->name = program->path = "Input";
    for (uint32_t i = 0; i < project->program_paths.count; i++) {
        unity_index_add(project->arena, &project->program_cache,
                        unity_index_key(project->program_paths.items[i]), program);
    }
    return udon_program_decode(project->arena, bytes, size, program, &error);
}

// Players reach few of a program's entry points, so the draft ends by calling each.
static void add_events(const World *world, UsScenario *draft) {
    UsLine line = {.time =
                       draft->lines.count > 0 ? draft->lines.items[draft->lines.count - 1].time : 0,
                   .aim = US_AIM_ABLE,
                   .act.action = US_MODEL_ACTION(ACTION_EVENT)};
    for (uint32_t i = 0; i < world->start_order.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[world->start_order.items[i]];
        const LinkedObject *object = &world->objects.items[behaviour->object];
        line.act.args[0] = (UsArg){.given = true, .number = object->place, .text = object->path};
        for (uint32_t j = 0;
             j < behaviour->program->methods.count && draft->lines.count < LINES_MAX + EVENTS_MAX;
             j++) {
            line.act.args[1] =
                (UsArg){.given = true, .text = behaviour->program->methods.items[j].name};
            US_PUSH(world->arena, draft->lines, line);
        }
    }
}

static void play(UnityProject *project, const UdonScene *scene, uint64_t seed) {
    static const char *settings[] = {"settle=500ms", "frame=100ms"};
    const UsSpaceOptions options = {
        .overrides.settings = {settings, US_COUNT(settings), US_COUNT(settings)}, .players = 2};
    UsError error;
    UsSpace space;
    const UsModel *model =
        world_from_scene(world_new(project, udon_any_family), scene, NULL, &error);
    const bool opened =
        model != NULL && us_open_space(project->arena, model, &options, &space, &error);
    assert(opened);
    ((World *)model->data)->steps_max = STEPS_MAX;
    UsScenario draft = us_generate(project->arena, &space, seed);
    draft.lines.count = draft.lines.count < LINES_MAX ? draft.lines.count : LINES_MAX;
    draft.config.settings[US_PLATFORM_SETTING_COUNT + ENGINE_STAND_INS] =
        (int64_t)(seed % (UDON_ANSWER_MANY + 1));
    add_events(model->data, &draft);
    UsOutcome outcome;
    us_run(project->arena, &draft, (UsRunOptions){.is_draft = true, .explains = true}, &outcome,
           &error);
}

static void load_and_play(UnityProject *project, const char *text, uint64_t seed) {
    UsError error = {0};
    const UdonScene *scene =
        udon_scene_parse(project->arena, project, "Input.prefab", text, strlen(text), &error);
    if (scene != NULL) {
        check_scene(project->arena, scene);
        play(project, scene, seed);
    } else {
        assert(strstr(error.message, ".prefab:") != NULL);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static UsArena example_arena;
    static const UnityProject *example;
    if (example == NULL) {
        UsError error;
        example = unity_project_open(&example_arena, SOURCE_DIR "/examples/world", &error);
        assert(example != NULL);
    }
    // The world and the programs go into their project's arena, so each input has its own.
    UsArena arena = {0};
    UnityProject project = *example;
    project.arena = &arena;
    const char *text = us_copy_chars(&arena, (const char *)bytes, size);
    const size_t stream = strlen(text) + 1;
    if (stream >= size || replace_programs(&project, bytes + stream, size - stream)) {
        load_and_play(&project, text, size);
    }
    us_arena_free(&arena);
    return 0;
}
