// What `udonsim inspect` shows of a scene, a prefab or a project.
#include "model/udon/components/control.h"

#include "model/udon/components/targets.h"
#include "model/udon/source/source.h"
#include "model/udon/tables/tables.h"

#include <udonsim/words.h>

#include <assert.h>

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
        const char *edit = is_loaded ? link_program(empty, source)->map->difference : NULL;
        const char *problem = !is_loaded         ? source->problem
                              : source->is_stale ? source->stale_reason
                                                 : edit;
        if (problem != NULL) {
            const UsNote note = {is_loaded ? US_NOTE_STALE : US_NOTE_ABSENT, source->name,
                                 .text = problem};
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

// A slider and a dropdown keep any number within their range.
static const char *sample_value(const World *world, const Target *target) {
    const UnityComponentKind kind = world->components.items[target->component].saved->kind;
    if (kind == UNITY_KIND_URL_INPUT_FIELD) {
        return "https://example.com/a";
    }
    return control_kind(kind)->value_kind == UDON_BOOLEAN ? "true" : "1";
}

static bool starts_hidden(const World *world, uint32_t object) {
    while (object != UNITY_NONE && world->objects.items[object].is_active) {
        object = world->objects.items[object].parent;
    }
    return object != UNITY_NONE;
}

// The control probes are the model's last, in the order of the targets: one for each action on an
// object, though several of its components may offer that.
static void add_controls(const UsModel *model, UsInspection *inspection) {
    const World *world = model->data;
    UnityIndex listed = {0};
    uint32_t id = model->probe_count;
    while (id > 0 && model->probes[id - 1].kind == US_PROBE_CONTROL) {
        id--;
    }
    for (uint32_t i = 0; i < world->targets->everything.count; i++) {
        const Target *target = world->targets->everything.items[i];
        const LinkedObject *object = &world->objects.items[target->object];
        const uint64_t key = us_mix((uint64_t)object->place * ACTION_COUNT + target->action);
        if (unity_index_get(&listed, key) != NULL) {
            continue;
        }
        unity_index_add(world->arena, &listed, key, inspection);
        assert(id < model->probe_count);
        const UsProbe *probe = &model->probes[id++];
        const UsInspectedControl row = {
            .action = model->actions[target->action].name,
            .object = object->path,
            .line = target->action == ACTION_INPUT
                        ? us_format(world->arena, "%s %s", probe->name, sample_value(world, target))
                        : probe->name,
            .obstacle = probe->obstacle,
            .starts_hidden = starts_hidden(world, target->object),
            .is_networked = world->targets->groups[target->group].is_networked};
        US_PUSH(world->arena, inspection->controls, row);
    }
    assert(id == model->probe_count);
}

static void add_keys(const World *world, UsInspection *inspection) {
    for (uint32_t i = 0; i < world->key_names.count; i++) {
        UsText line = {.arena = world->arena};
        us_text_add(&line, "key ");
        us_text_add_word(&line, world->key_names.items[i]);
        US_PUSH(world->arena, inspection->keys, line.chars);
    }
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
    add_controls(model, inspection);
    add_keys(world, inspection);
    for (uint32_t i = 0; i < model->note_count; i++) {
        US_PUSH(world->arena, inspection->problems, model->notes[i]);
    }
}
