#include "model/udon/link/empty_fields.h"

#include "model/udon/load/source_asset.h"

// An absent behaviour that refers to another.
typedef struct Referrer {
    const char *script; // Its text; null if that is not at hand.
    UdonCause absence;
} Referrer;

typedef US_LIST(Referrer) Referrers;

typedef struct Survey {
    const World *world;
    UsArena scratch;
    Referrers *by_behaviour;
    const LinkedFile *file; // These two are of the absent behaviour in hand.
    Referrer referrer;
} Survey;

static void note_component(Survey *survey, uint32_t component) {
    const uint32_t behaviour = survey->world->components.items[component].behaviour;
    if (behaviour != UNITY_NONE) {
        US_PUSH(&survey->scratch, survey->by_behaviour[behaviour], survey->referrer);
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
    survey->referrer = (Referrer){udon_whole_script(&survey->scratch, absent->saved->source_path),
                                  absent->absence};
    note_references(survey, proxy != UNITY_NONE
                                ? component->file->scene->components.items[proxy].properties
                                : component->saved->properties);
}

// The first that may use the name; 0 for none.
static UdonCause find_namer(const Referrers *referrers, const char *name) {
    for (uint32_t i = 0; i < referrers->count; i++) {
        const Referrer *referrer = &referrers->items[i];
        if (referrer->script == NULL || strstr(referrer->script, name) != NULL) {
            return referrer->absence;
        }
    }
    return 0;
}

// Null if nothing might fill it in.
static const char *find_filler(const World *world, const Referrers *referrers,
                               const LinkedProgram *program, const LinkedVariable *field) {
    if (program->source->has_build_hook) {
        return "its package has a build hook, which may fill it in";
    }
    if (find_namer(referrers, field->name) != 0) {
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

static void add_mark(World *world, LinkedBehaviour *behaviour, uint32_t slot, UdonMark mark) {
    UdonImage *image = &behaviour->image;
    UdonMark *marks = image->marks != NULL ? (UdonMark *)image->marks
                                           : US_NEW(world->arena, UdonMark, image->count);
    marks[slot] = udon_merge_marks(marks[slot], mark);
    image->marks = marks;
}

// A property's setter is named in a script without its prefix.
static UdonCause find_caller(const Referrers *referrers, const LinkedMethod *method) {
    const char *title = method->title + (us_starts_with(method->title, "set_") ? 4 : 0);
    return event_is_built_in(method->name) ? 0 : find_namer(referrers, title);
}

// A method that an absent behaviour may call is like an arm of a marked branch. Only what stays
// null without it is marked, and the names of the calls that it would make.
static void mark_what_calls_would_set(World *world, LinkedBehaviour *behaviour,
                                      const Referrers *referrers) {
    const LinkedProgram *program = behaviour->program;
    for (uint32_t i = 0; referrers->count > 0 && i < program->code.blocks.count; i++) {
        const UdonIndexes *written = &program->code.blocks.items[i].written;
        const uint32_t method = program->block_owners[i].method;
        const UdonCause cause = method != UNITY_NONE && written->count > 0
                                    ? find_caller(referrers, &program->methods.items[method])
                                    : 0;
        for (uint32_t at = 0; cause != 0 && at < written->count; at++) {
            const UdonValue value = behaviour->image.values[written->items[at]];
            if (value.type == NULL || udon_kind(value) == UDON_STRING) {
                add_mark(world, behaviour, written->items[at], udon_control_mark(cause));
            }
        }
    }
}

static void mark_fields(World *world, LinkedBehaviour *behaviour, const Referrers *referrers) {
    const UdonProgram *source = behaviour->program->source;
    for (uint32_t i = 0; i < source->symbols.count; i++) {
        const LinkedVariable *field = &behaviour->program->variables[i];
        const char *reason = source->symbols.items[i].is_exported && is_empty(behaviour, field)
                                 ? find_filler(world, referrers, behaviour->program, field)
                                 : NULL;
        if (reason != NULL) {
            const char *name =
                us_format(world->arena, "the empty field %s of %s", field->name, source->name);
            add_mark(world, behaviour, field->slot,
                     udon_data_mark(
                         udon_add_cause(&world->linker, (UdonCauseRow){name, reason, false})));
        }
    }
    mark_what_calls_would_set(world, behaviour, referrers);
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
