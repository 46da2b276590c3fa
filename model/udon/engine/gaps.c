#include "model/udon/engine/gaps.h"

enum {
    DEPTH_MAX = 16
};

// Works through the behaviours that are newly left out, following what each refers to.
typedef struct Spread {
    const World *world;
    const Engine *engine; // Null before anything runs.
    UsArena *arena;
    Gaps *gaps;
    UnityIndexes pending;
    const LinkedBehaviour *cause;
    const char *guess; // If not null, this spreads instead, and nothing is left out.
    UnityIndex seen;   // Containers, by address.
} Spread;

static uint32_t object_origin(const Engine *engine, uint32_t object) {
    return engine != NULL && engine->nodes.items[object] != NULL
               ? engine->nodes.items[object]->origin
               : object;
}

static uint32_t component_origin(const Engine *engine, uint32_t component) {
    return engine != NULL && engine->parts.items[component] != NULL
               ? engine->parts.items[component]->origin
               : component;
}

bool gaps_hide_activity(const Engine *engine, uint32_t object) {
    return engine->gaps->is_activity_unknown[object_origin(engine, object)];
}

bool gaps_hide_state(const Engine *engine, uint32_t component) {
    return engine->gaps->is_state_unknown[component_origin(engine, component)];
}

static void add(Spread *spread, uint32_t index, const char *reason) {
    const LinkedBehaviour *behaviour = &spread->world->behaviours.items[index];
    if (spread->gaps->is_left_out[index] ||
        (behaviour->program == NULL && behaviour->problem == NULL)) {
        return;
    }
    if (spread->guess != NULL) {
        if (spread->gaps->guesses[index] == NULL) {
            spread->gaps->guesses[index] = spread->guess;
            US_PUSH(spread->arena, spread->pending, index);
        }
        return;
    }
    spread->gaps->is_left_out[index] = true;
    US_PUSH(spread->arena, spread->pending, index);
    const UsNote note = {.kind = behaviour->is_networked ? US_NOTE_GAP : US_NOTE_ABSENT,
                         behaviour->label,
                         reason != NULL
                             ? reason
                             : us_format(spread->arena, "it depends on %s, which is left out",
                                         spread->cause->label)};
    US_PUSH(spread->arena, spread->gaps->notes, note);
}

// With no program to look at, it might do anything.
static LinkedProgram powers(const Spread *spread) {
    const LinkedProgram *program = spread->cause->program;
    return (LinkedProgram){.drives_others = program == NULL || program->drives_others,
                           .activates = program == NULL || program->activates,
                           .searches = program == NULL || program->searches};
}

static void reach_subtree(Spread *spread, uint32_t index, bool activates) {
    const LinkedObject *object = &spread->world->objects.items[index];
    spread->gaps->is_activity_unknown[index] |= activates && spread->guess == NULL;
    for (uint32_t i = 0; i < object->components.count; i++) {
        const uint32_t behaviour =
            spread->world->components.items[object->components.items[i]].behaviour;
        if (behaviour != UNITY_NONE) {
            add(spread, behaviour, NULL);
        }
    }
    for (uint32_t i = 0; i < object->children.count; i++) {
        reach_subtree(spread, object->children.items[i], activates);
    }
}

static void reach_object(Spread *spread, uint32_t object) {
    const LinkedProgram can = powers(spread);
    if (can.activates || (can.searches && can.drives_others)) {
        reach_subtree(spread, object, can.activates);
    }
}

static void reach_component(Spread *spread, uint32_t index) {
    const LinkedComponent *component = &spread->world->components.items[index];
    if (component->saved->kind == UNITY_KIND_TRANSFORM) {
        reach_object(spread, component->object);
    } else if (component->behaviour == UNITY_NONE) {
        spread->gaps->is_state_unknown[index] |= spread->guess == NULL;
    } else if (powers(spread).drives_others || powers(spread).activates) {
        add(spread, component->behaviour, NULL);
    }
}

static void reach_value(Spread *spread, UdonValue value, uint32_t depth);

static void reach_contents(Spread *spread, UdonValue value, uint32_t depth) {
    const UdonKind kind = udon_kind(value);
    if (depth == DEPTH_MAX || unity_index_get(&spread->seen, (uintptr_t)value.object) != NULL) {
        return;
    }
    unity_index_add(spread->arena, &spread->seen, (uintptr_t)value.object, spread);
    for (int64_t i = 0; kind == UDON_ARRAY && i < value.array.length; i++) {
        reach_value(spread, udon_array_get(value, i), depth + 1);
    }
    for (uint32_t i = 0; kind == UDON_LIST && i < value.list->count; i++) {
        reach_value(spread, udon_token(value.list->items[i]), depth + 1);
    }
    uint32_t cursor = 0;
    for (const DataEntry *entry;
         kind == UDON_DICT && (entry = data_dict_next(value.dict, &cursor)) != NULL;) {
        reach_value(spread, udon_token(entry->value), depth + 1);
    }
}

static void reach_value(Spread *spread, UdonValue value, uint32_t depth) {
    if (udon_kind(value) == UDON_TOKEN && value.token.type >= DATA_LIST) {
        value = udon_from_token(spread->arena, value.token);
    }
    const UdonKind kind = udon_kind(value);
    if (handle_kind(value) == HANDLE_OBJECT) {
        reach_object(spread, object_origin(spread->engine, value.handle.index));
    } else if (handle_kind(value) == HANDLE_COMPONENT) {
        reach_component(spread, component_origin(spread->engine, value.handle.index));
    } else if (kind == UDON_LIST || kind == UDON_DICT ||
               (kind == UDON_ARRAY && (value.type->element->packed_size == 0 ||
                                       value.type->element->kind == UDON_TOKEN))) {
        reach_contents(spread, value, depth);
    }
}

// For a behaviour with no heap: whatever its inspector refers to.
static void reach_saved(Spread *spread, const LinkedFile *file, const UnityProperty *property) {
    if (property == NULL || us_same(property->key, "m_GameObject")) {
        return;
    }
    for (uint32_t i = 0; property->kind != UNITY_PROPERTY_TEXT && i < property->count; i++) {
        reach_saved(spread, file, &property->items[i]);
    }
    const UnityReference reference = unity_reference(property, "");
    if (reference.kind == UNITY_REFERENCE_OBJECT) {
        reach_object(spread, in_world(file->objects, reference.index));
    } else if (reference.kind == UNITY_REFERENCE_COMPONENT) {
        reach_component(spread, linked_component(file, reference.index));
    }
}

static void reach_heap(Spread *spread, const UdonValue *heap) {
    for (uint32_t slot = 0; heap != NULL && slot < spread->cause->image.count; slot++) {
        reach_value(spread, heap[slot], 0);
    }
}

static void follow(Spread *spread, uint32_t index) {
    const LinkedBehaviour *behaviour = &spread->world->behaviours.items[index];
    const LinkedComponent *component = &spread->world->components.items[behaviour->component];
    spread->cause = behaviour;
    spread->seen = (UnityIndex){0};
    reach_heap(spread, behaviour->image.values);
    for (uint32_t i = 0; spread->engine != NULL && i < spread->engine->actors.count; i++) {
        if (spread->engine->actors.items[i]->origin == index) {
            reach_heap(spread, spread->engine->actors.items[i]->heap);
        }
    }
    for (uint32_t i = 0; i < spread->world->player_objects.count; i++) {
        if (behaviour->program != NULL && behaviour->program->finds_player_objects) {
            reach_object(spread, spread->world->player_objects.items[i]->objects.placed_at);
        }
    }
    if (behaviour->program == NULL) {
        const uint32_t proxy = behaviour->saved->proxy;
        reach_saved(spread, component->file,
                    proxy != UNITY_NONE ? component->file->scene->components.items[proxy].properties
                                        : component->saved->properties);
    }
}

static void finish(Spread *spread) {
    for (uint32_t i = 0; i < spread->pending.count; i++) {
        follow(spread, spread->pending.items[i]);
    }
}

const Gaps *gaps_survey(const World *world) {
    Gaps *gaps = US_NEW(world->arena, Gaps, 1);
    gaps->is_left_out = US_NEW(world->arena, bool, world->behaviours.count);
    gaps->is_activity_unknown = US_NEW(world->arena, bool, world->objects.count);
    gaps->is_state_unknown = US_NEW(world->arena, bool, world->components.count);
    Spread spread = {.world = world, .arena = world->arena, .gaps = gaps};
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        if (world->behaviours.items[i].problem != NULL) {
            add(&spread, i, world->behaviours.items[i].problem);
        }
    }
    finish(&spread);
    return gaps;
}

Gaps gaps_for_run(const World *world, uint32_t *probes) {
    Gaps gaps = *world->gaps;
    gaps.is_shared = true;
    gaps.notes = (UsNotes){0};
    gaps.probes = probes;
    return gaps;
}

static Spread start_spread(const Actor *actor) {
    Engine *engine = actor->engine;
    const World *world = engine->world;
    Gaps *gaps = engine->gaps;
    if (gaps->is_shared) {
        gaps->is_shared = false;
        gaps->is_left_out = us_copy(engine->arena, gaps->is_left_out, world->behaviours.count);
        gaps->is_activity_unknown =
            us_copy(engine->arena, gaps->is_activity_unknown, world->objects.count);
        gaps->is_state_unknown =
            us_copy(engine->arena, gaps->is_state_unknown, world->components.count);
    }
    return (Spread){.world = world,
                    .engine = engine,
                    .arena = engine->arena,
                    .gaps = gaps,
                    .cause = &world->behaviours.items[actor->origin]};
}

void gaps_leave_out(Actor *actor, const char *reason) {
    Spread spread = start_spread(actor);
    add(&spread, actor->origin, reason);
    finish(&spread);
}

void gaps_guess(Actor *actor, const char *guess) {
    if (guess == NULL || actor_guess(actor) != NULL) {
        return;
    }
    Spread spread = start_spread(actor);
    if (spread.gaps->guesses == NULL) {
        spread.gaps->guesses = US_NEW(spread.arena, const char *, spread.world->behaviours.count);
    }
    spread.guess = guess;
    add(&spread, actor->origin, NULL);
    finish(&spread);
}

void gaps_hand_over(Actor *receiver, UdonValue value) {
    if (udon_kind(value) >= UDON_TOKEN && udon_kind(value) != UDON_STRING) {
        Spread spread = start_spread(receiver);
        reach_value(&spread, value, 0);
        finish(&spread);
    }
}
