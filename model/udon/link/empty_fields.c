#include "model/udon/link/empty_fields.h"

static void note_component(const World *world, uint32_t component, bool *is_referred_to) {
    const uint32_t behaviour = world->components.items[component].behaviour;
    if (behaviour != UNITY_NONE) {
        is_referred_to[behaviour] = true;
    }
}

// The loader bounds how deep properties nest.
static void note_references(const World *world, const LinkedFile *file,
                            const UnityProperty *property, bool *is_referred_to) {
    if (property == NULL || us_same(property->key, "m_GameObject")) {
        return;
    }
    for (uint32_t i = 0; property->kind != UNITY_PROPERTY_TEXT && i < property->count; i++) {
        note_references(world, file, &property->items[i], is_referred_to);
    }
    const UnityReference reference = unity_reference(property, "");
    if (reference.kind == UNITY_REFERENCE_COMPONENT) {
        note_component(world, linked_component(file, reference.index), is_referred_to);
    } else if (reference.kind == UNITY_REFERENCE_OBJECT) {
        const UnityIndexes *components =
            &world->objects.items[in_world(file->objects, reference.index)].components;
        for (uint32_t i = 0; i < components->count; i++) {
            note_component(world, components->items[i], is_referred_to);
        }
    }
}

// By behaviour: whether one that is absent refers to it.
static const bool *find_referred_to(const World *world) {
    bool *is_referred_to = US_NEW(world->arena, bool, world->behaviours.count);
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[i];
        const LinkedComponent *component = &world->components.items[behaviour->component];
        const uint32_t proxy = behaviour->saved->proxy;
        if (behaviour->absence != 0) {
            note_references(world, component->file,
                            proxy != UNITY_NONE
                                ? component->file->scene->components.items[proxy].properties
                                : component->saved->properties,
                            is_referred_to);
        }
    }
    return is_referred_to;
}

// Null if nothing might fill in its fields.
static const char *find_filler(const World *world, const LinkedBehaviour *behaviour,
                               bool is_referred_to) {
    if (behaviour->program->source->has_build_hook) {
        return "its package has a build hook, which may fill it in";
    }
    if (is_referred_to) {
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

static void mark_fields(World *world, LinkedBehaviour *behaviour, const char *reason) {
    const UdonProgram *source = behaviour->program->source;
    UdonMark *marks = US_NEW(world->arena, UdonMark, behaviour->image.count);
    for (uint32_t i = 0; i < source->symbols.count; i++) {
        const LinkedVariable *variable = &behaviour->program->variables[i];
        if (source->symbols.items[i].is_exported && is_empty(behaviour, variable)) {
            const char *name =
                us_format(world->arena, "the empty field %s of %s", variable->name, source->name);
            marks[variable->slot] =
                udon_data_mark(udon_add_cause(&world->linker, (UdonCauseRow){name, reason, false}));
            behaviour->image.marks = marks;
        }
    }
}

void link_mark_empty_fields(World *world) {
    const bool *is_referred_to = find_referred_to(world);
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        LinkedBehaviour *behaviour = &world->behaviours.items[i];
        const char *reason =
            behaviour->program != NULL ? find_filler(world, behaviour, is_referred_to[i]) : NULL;
        if (reason != NULL) {
            mark_fields(world, behaviour, reason);
        }
    }
}
