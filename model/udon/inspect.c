// What `udonsim inspect` shows of a scene, a prefab or a project.
#include "model/udon/components/play.h"

#include "model/udon/engine/gaps.h"

static void add_programs(const World *world, UsInspection *inspection) {
    for (uint32_t i = 0; i < world->programs.count; i++) {
        const LinkedProgram *program = world->programs.items[i];
        const UdonProgram *source = program->source;
        US_PUSH(world->arena, inspection->programs,
                ((UsInspectedProgram){source->name,
                                      unity_project_relative(world->project, source->path),
                                      source->is_networked, program->missing_externs}));
    }
}

static void inspect_project(UnityProject *project, UsInspection *inspection) {
    World *world = world_new(project);
    inspection->is_project = true;
    for (uint32_t i = 0; i < project->program_paths.count; i++) {
        const UdonProgram *source = udon_program_load(project, project->program_paths.items[i]);
        const char *problem = source->status == UDON_PROGRAM_LOADED
                                  ? link_program(world, source)->problem
                                  : source->problem;
        if (problem != NULL || source->is_stale) {
            const UsNote note = {.kind = problem != NULL ? US_NOTE_ABSENT : US_NOTE_WARNING,
                                 source->name,
                                 problem != NULL ? problem
                                                 : "its source is newer; recompile in Unity"};
            US_PUSH(world->arena, inspection->problems, note);
        }
    }
    add_programs(world, inspection);
}

static void add_behaviour(const World *world, uint32_t index, UsInspection *inspection) {
    static const char *const modes[] = {"", "none", "continuous", "manual"};
    const LinkedBehaviour *behaviour = &world->behaviours.items[index];
    const UdonProgram *program = behaviour->saved->program;
    UsInspectedBehaviour row = {.path = world->objects.items[behaviour->object].path,
                                .program = program != NULL ? program->name : "",
                                .sync = modes[behaviour->saved->sync],
                                .is_networked = behaviour->is_networked,
                                .is_left_out = world->gaps->is_left_out[index]};
    for (uint32_t i = 0; program != NULL && i < program->synced.count; i++) {
        US_PUSH(world->arena, row.synced, program->synced.items[i].symbol->name);
    }
    US_PUSH(world->arena, inspection->behaviours, row);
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
    const World *world = model->data;
    const UdonScene *scene = world->files.items[0]->scene;
    inspection->object_count = scene->objects.count - scene->placeholder_count;
    inspection->component_count = scene->components.count - scene->placeholder_count;
    add_programs(world, inspection);
    for (uint32_t i = 0; i < scene->behaviours.count; i++) {
        add_behaviour(world, i, inspection);
    }
    for (uint32_t i = 0; i < model->note_count; i++) {
        US_PUSH(arena, inspection->problems, model->notes[i]);
    }
    return true;
}
