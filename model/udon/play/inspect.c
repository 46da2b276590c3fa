// What `udonsim inspect` shows of a scene, a prefab or a project.
#include "model/udon/play/play.h"

#include "model/udon/binding/gaps.h"

static void add_programs(const Stage *stage, UsInspection *inspection) {
    for (uint32_t i = 0; i < stage->programs.count; i++) {
        const StageProgram *program = stage->programs.items[i];
        const UdonProgram *source = program->source;
        US_PUSH(stage->arena, inspection->programs,
                ((UsInspectedProgram){source->name,
                                      unity_project_relative(stage->project, source->path),
                                      source->is_networked, program->missing_externs}));
    }
}

static void inspect_project(UnityProject *project, UsInspection *inspection) {
    Stage *stage = world_new_stage(project);
    inspection->is_project = true;
    for (uint32_t i = 0; i < project->program_paths.count; i++) {
        const UdonProgram *source = udon_program_load(project, project->program_paths.items[i]);
        const char *problem = source->status == UDON_PROGRAM_LOADED
                                  ? stage_program(stage, source)->problem
                                  : source->problem;
        if (problem != NULL || source->is_stale) {
            const UsNote note = {problem != NULL ? US_NOTE_LEFT_OUT : US_NOTE_WARNING, source->name,
                                 problem != NULL ? problem
                                                 : "its source is newer; recompile in Unity"};
            US_PUSH(stage->arena, inspection->problems, note);
        }
    }
    add_programs(stage, inspection);
}

static void add_behaviour(const Stage *stage, uint32_t index, UsInspection *inspection) {
    static const char *const modes[] = {"", "none", "continuous", "manual"};
    const StageBehaviour *behaviour = &stage->behaviours.items[index];
    const UdonProgram *program = behaviour->saved->program;
    UsInspectedBehaviour row = {.path = stage->objects.items[behaviour->object].path,
                                .program = program != NULL ? program->name : "",
                                .sync = modes[behaviour->saved->sync],
                                .is_networked = behaviour->is_networked,
                                .is_left_out = stage->gaps->is_left_out[index]};
    for (uint32_t i = 0; program != NULL && i < program->synced.count; i++) {
        US_PUSH(stage->arena, row.synced, program->synced.items[i].symbol->name);
    }
    US_PUSH(stage->arena, inspection->behaviours, row);
}

bool world_inspect(UsArena *arena, const char *path, UsInspection *inspection, UsError *error) {
    *inspection = (UsInspection){0};
    if (us_file_info(path).is_folder) {
        UnityProject *project = unity_project_open(arena, path, error);
        if (project != NULL) {
            inspect_project(project, inspection);
        }
        return project != NULL;
    }
    const UsModel *model = world_model.load(arena, path, NULL, error);
    if (model == NULL) {
        return false;
    }
    const Stage *stage = model->data;
    const UdonScene *scene = stage->files.items[0]->scene;
    inspection->object_count = scene->objects.count - scene->placeholder_count;
    inspection->component_count = scene->components.count - scene->placeholder_count;
    add_programs(stage, inspection);
    for (uint32_t i = 0; i < scene->behaviours.count; i++) {
        add_behaviour(stage, i, inspection);
    }
    for (uint32_t i = 0; i < model->note_count; i++) {
        US_PUSH(arena, inspection->problems, model->notes[i]);
    }
    return true;
}
