#include "model/udon/link/empty_fields.h"

#include "model/udon/load/source_asset.h"

// The absent behaviours that refer to one behaviour, each as its script's text, or as null where
// that is not at hand.
typedef UsStrings Referrers;

typedef struct Survey {
    const World *world;
    UsArena scratch;
    Referrers *by_behaviour;
    const LinkedFile *file; // These two are of the absent behaviour in hand.
    const char *script;
} Survey;

static void note_component(Survey *survey, uint32_t component) {
    const uint32_t behaviour = survey->world->components.items[component].behaviour;
    if (behaviour != UNITY_NONE) {
        US_PUSH(&survey->scratch, survey->by_behaviour[behaviour], survey->script);
    }
}

// The loader bounds how deep properties nest.
static void note_references(Survey *survey, const UnityProperty *property) {
    if (property == NULL || us_same(property->key, "m_GameObject")) {
        return;
    }
    for (uint32_t i = 0; property->kind != UNITY_PROPERTY_TEXT && i < property->count; i++) {
        note_references(survey, &property->items[i]);
    }
    const UnityReference reference = unity_reference(property, "");
    if (reference.kind == UNITY_REFERENCE_COMPONENT) {
        note_component(survey, linked_component(survey->file, reference.index));
    } else if (reference.kind == UNITY_REFERENCE_OBJECT) {
        const uint32_t object = in_world(survey->file->objects, reference.index);
        const UnityIndexes *components = &survey->world->objects.items[object].components;
        for (uint32_t i = 0; i < components->count; i++) {
            note_component(survey, components->items[i]);
        }
    }
}

static void note_absent(Survey *survey, const LinkedBehaviour *absent) {
    const LinkedComponent *component = &survey->world->components.items[absent->component];
    const uint32_t proxy = absent->saved->proxy;
    survey->file = component->file;
    survey->script = udon_whole_script(&survey->scratch, absent->saved->source_path);
    note_references(survey, proxy != UNITY_NONE
                                ? component->file->scene->components.items[proxy].properties
                                : component->saved->properties);
}

static bool is_written(const UdonCode *code, uint32_t slot) {
    bool is_found = false;
    for (uint32_t i = 0; i < code->blocks.count && !is_found; i++) {
        const UdonIndexes *written = &code->blocks.items[i].written;
        for (uint32_t at = 0; at < written->count; at++) {
            is_found |= written->items[at] == slot;
        }
    }
    return is_found;
}

// It could set the field by its name, or call a method that sets it.
static bool may_be_set_by(const Referrers *referrers, const LinkedProgram *program,
                          const LinkedVariable *field) {
    bool is_named = false;
    for (uint32_t i = 0; i < referrers->count && !is_named; i++) {
        is_named = referrers->items[i] == NULL || strstr(referrers->items[i], field->name) != NULL;
    }
    return is_named || (referrers->count > 0 && is_written(&program->code, field->slot));
}

// Null if nothing might fill it in.
static const char *find_filler(const World *world, const Referrers *referrers,
                               const LinkedProgram *program, const LinkedVariable *field) {
    if (program->source->has_build_hook) {
        return "its package has a build hook, which may fill it in";
    }
    if (may_be_set_by(referrers, program, field)) {
        return "an absent behaviour may fill it in";
    }
    return us_ends_with(world->files.items[0]->scene->path, ".prefab")
               ? "a scene that uses this prefab may fill it in"
               : NULL;
}

// In a graph's table of variables, an empty UdonBehaviour has become the behaviour itself.
static bool is_empty(const LinkedBehaviour *behaviour, const LinkedVariable *variable) {
    const UdonValue value = behaviour->image.values[variable->slot];
    return variable->type->kind == UDON_NAMED &&
           !us_same(variable->type->name, "VRCSDKBaseVRCPlayerApi") &&
           (value.type == NULL || (behaviour->saved->proxy == UNITY_NONE &&
                                   udon_identical(value, component_handle(behaviour->component))));
}

static void mark_fields(World *world, LinkedBehaviour *behaviour, const Referrers *referrers) {
    const UdonProgram *source = behaviour->program->source;
    UdonMark *marks = NULL;
    for (uint32_t i = 0; i < source->symbols.count; i++) {
        const LinkedVariable *field = &behaviour->program->variables[i];
        const char *reason = source->symbols.items[i].is_exported && is_empty(behaviour, field)
                                 ? find_filler(world, referrers, behaviour->program, field)
                                 : NULL;
        if (reason != NULL) {
            const char *name =
                us_format(world->arena, "the empty field %s of %s", field->name, source->name);
            marks = marks != NULL ? marks : US_NEW(world->arena, UdonMark, behaviour->image.count);
            marks[field->slot] =
                udon_data_mark(udon_add_cause(&world->linker, (UdonCauseRow){name, reason, false}));
        }
    }
    behaviour->image.marks = marks;
}

void link_mark_empty_fields(World *world) {
    Survey survey = {.world = world};
    survey.by_behaviour = US_NEW(&survey.scratch, Referrers, world->behaviours.count);
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        if (world->behaviours.items[i].absence != 0) {
            note_absent(&survey, &world->behaviours.items[i]);
        }
    }
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        if (world->behaviours.items[i].program != NULL) {
            mark_fields(world, &world->behaviours.items[i], &survey.by_behaviour[i]);
        }
    }
    us_arena_free(&survey.scratch);
}
