// What `udonsim inspect` shows of a scene, a prefab or a project.
#include "model/udon/tables/tables.h"

static void add_program(const World *world, const LinkedProgram *program,
                        UsInspection *inspection) {
    static const UsFidelity fidelities[] = {[UDON_EXACT] = US_EXACT,
                                            [UDON_APPROXIMATE] = US_APPROXIMATE,
                                            [UDON_INERT] = US_INERT,
                                            [UDON_STAND_IN] = US_STAND_IN};
    const UdonProgram *source = program->source;
    UsInspectedProgram row = {source->name, unity_project_relative(world->project, source->path),
                              .is_networked = source->is_networked};
    for (uint32_t i = 0; i < program->code.externs.count; i++) {
        const UdonExtern *external = program->code.externs.items[i];
        const UsInspectedCall call = {
            external->signature, external->title != NULL ? external->title : external->signature,
            fidelities[udon_fidelity(external)]};
        US_PUSH(world->arena, row.calls, call);
    }
    US_PUSH(world->arena, inspection->programs, row);
}

static void add_programs(const World *world, UsInspection *inspection) {
    for (uint32_t i = 0; i < world->programs.count; i++) {
        add_program(world, world->programs.items[i], inspection);
    }
}

void world_inspect_project(World *empty, UsInspection *inspection) {
    UnityProject *project = empty->project;
    *inspection = (UsInspection){.is_project = true};
    for (uint32_t i = 0; i < project->program_paths.count; i++) {
        const UdonProgram *source = udon_program_load(project, project->program_paths.items[i]);
        const bool is_loaded = source->status == UDON_PROGRAM_LOADED;
        if (is_loaded) {
            link_program(empty, source);
        }
        if (!is_loaded || source->is_stale) {
            const UsNote note = {is_loaded ? US_NOTE_STALE : US_NOTE_ABSENT, source->name,
                                 .text = is_loaded ? source->stale_reason : source->problem};
            US_PUSH(empty->arena, inspection->problems, note);
        }
    }
    add_programs(empty, inspection);
}

static void add_behaviour(const World *world, uint32_t index, UsInspection *inspection) {
    static const char *const modes[] = {"", "none", "continuous", "manual"};
    const LinkedBehaviour *behaviour = &world->behaviours.items[index];
    const UdonProgram *program = behaviour->saved->program;
    UsInspectedBehaviour row = {
        .path = world->objects.items[behaviour->object].path,
        .program = behaviour->saved->has_no_source ? "" : behaviour->saved->script_name,
        .sync = modes[behaviour->saved->sync],
        .is_networked = behaviour->is_networked,
        .is_absent = behaviour->absence != 0};
    for (uint32_t i = 0; program != NULL && i < program->synced.count; i++) {
        US_PUSH(world->arena, row.synced, program->synced.items[i].symbol->name);
    }
    US_PUSH(world->arena, inspection->behaviours, row);
}

void world_inspect_scene(const UsModel *model, UsInspection *inspection) {
    *inspection = (UsInspection){0};
    const World *world = model->data;
    const UdonScene *scene = world->files.items[0]->scene;
    inspection->object_count = scene->objects.count - scene->placeholder_count;
    inspection->component_count = scene->components.count - scene->placeholder_count;
    add_programs(world, inspection);
    for (uint32_t i = 0; i < scene->behaviours.count; i++) {
        add_behaviour(world, i, inspection);
    }
    for (uint32_t i = 0; i < model->note_count; i++) {
        US_PUSH(world->arena, inspection->problems, model->notes[i]);
    }
}
