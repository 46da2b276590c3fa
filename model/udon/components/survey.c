// Objects are grouped by union-find over the references in heaps and in controls' saved calls.
#include "model/udon/components/survey.h"

#include "model/udon/components/controls.h"
#include "model/udon/engine/gaps.h"

typedef struct Surveyor {
    const World *world;
    Survey *survey;
    uint32_t *leaders; // By object.
    bool *is_allowed;
    bool *is_referred_to;
    US_LIST(Target) targets;
} Surveyor;

static uint32_t leader_of(const Surveyor *surveyor, uint32_t object) {
    uint32_t *leaders = surveyor->leaders;
    while (leaders[object] != object) {
        object = leaders[object] = leaders[leaders[object]];
    }
    return object;
}

static void unite(Surveyor *surveyor, uint32_t a, uint32_t b) {
    surveyor->leaders[leader_of(surveyor, a)] = leader_of(surveyor, b);
    surveyor->is_referred_to[b] |= a != b;
}

static void unite_with_value(Surveyor *surveyor, uint32_t object, UdonValue value) {
    if (handle_kind(value) == HANDLE_OBJECT) {
        unite(surveyor, object, value.handle.index);
    } else if (handle_kind(value) == HANDLE_COMPONENT) {
        unite(surveyor, object, surveyor->world->components.items[value.handle.index].object);
    }
}

static void unite_behaviour(Surveyor *surveyor, const LinkedBehaviour *behaviour) {
    for (uint32_t slot = 0; slot < behaviour->image.count; slot++) {
        const UdonValue value = behaviour->image.values[slot];
        const bool is_list =
            udon_kind(value) == UDON_ARRAY && value.type->element->kind == UDON_NAMED;
        unite_with_value(surveyor, behaviour->object, value);
        for (int64_t i = 0; is_list && i < value.array.length; i++) {
            unite_with_value(surveyor, behaviour->object, udon_array_get(value, i));
        }
    }
}

// A script that searches mostly looks just below what it was given.
static void unite_with_parent(Surveyor *surveyor, const LinkedBehaviour *behaviour) {
    const uint32_t parent = surveyor->world->objects.items[behaviour->object].parent;
    if (parent != UNITY_NONE && surveyor->is_referred_to[parent]) {
        unite(surveyor, behaviour->object, parent);
    }
}

// Returns whether anything is wired to it.
static bool unite_control(Surveyor *surveyor, const LinkedComponent *control) {
    const ControlKind *kind = control_kind(control->saved->kind);
    bool is_wired = false;
    for (uint32_t event = 0; event < US_COUNT(kind->events); event++) {
        const UnityProperty *calls = control_calls(control, kind->events[event]);
        for (uint32_t i = 0; i < unity_count(calls); i++) {
            const UnityReference target = unity_reference(&calls->items[i], "m_Target");
            if (target.kind == UNITY_REFERENCE_OBJECT) {
                unite_with_value(surveyor, control->object,
                                 object_handle(in_world(control->file->objects, target.index)));
            } else if (target.kind == UNITY_REFERENCE_COMPONENT) {
                unite_with_value(surveyor, control->object,
                                 component_handle(linked_component(control->file, target.index)));
            }
            is_wired |= target.kind != UNITY_REFERENCE_NULL;
        }
    }
    return is_wired;
}

static void add_target(Surveyor *surveyor, TargetKind kind, uint32_t component) {
    const uint32_t object = surveyor->world->components.items[component].object;
    // Few runs have players in the later seats.
    const uint32_t seat = surveyor->world->components.items[component].file->seat;
    if (surveyor->is_allowed[object] && (seat == UNITY_NONE || seat < 3)) {
        US_PUSH(surveyor->world->arena, surveyor->targets,
                ((Target){kind, object, component, 0, 0}));
    }
}

static bool has_event_trigger(const World *world, uint32_t object) {
    const UnityIndexes *components = &world->objects.items[object].components;
    bool found = false;
    for (uint32_t i = 0; i < components->count; i++) {
        found |= us_same(world->components.items[components->items[i]].saved->name, "EventTrigger");
    }
    return found;
}

static void find_targets(Surveyor *surveyor, uint32_t index) {
    const World *world = surveyor->world;
    const LinkedComponent *component = &world->components.items[index];
    const ControlKind *kind = control_kind(component->saved->kind);
    surveyor->survey->station_count += component->saved->kind == UNITY_KIND_STATION;
    if (kind != NULL) {
        // A script may read a control that calls nothing.
        const bool is_known = surveyor->is_referred_to[component->object];
        if (unite_control(surveyor, component) || has_event_trigger(world, component->object) ||
            (is_known && kind->value_kind != UDON_NULL)) {
            add_target(surveyor, kind->value_kind == UDON_NULL ? TARGET_CLICK : TARGET_INPUT,
                       index);
        }
    } else if (component->saved->kind == UNITY_KIND_PICKUP) {
        add_target(surveyor, TARGET_GRAB, index);
    } else if (component->behaviour != UNITY_NONE && component->placement != UNITY_NONE) {
        const LinkedHandler *handlers =
            world->behaviours.items[component->behaviour].program->handlers;
        if (handlers[EVENT_INTERACT].method != UNITY_NONE) {
            add_target(surveyor, TARGET_INTERACT, index);
        }
        for (EventId event = EVENT_TRIGGER_ENTER; event <= EVENT_CONTACT_EXIT; event++) {
            if (handlers[event].method != UNITY_NONE) {
                add_target(surveyor, TARGET_ENTER, index);
                break;
            }
        }
    }
}

static bool is_named(const char *path, const char *name) {
    const size_t spare = strlen(path) - strlen(name);
    return us_ends_with(path, name) && (spare == 0 || path[spare - 1] == '/');
}

// A null name allows everything.
static bool allow_subtree(Surveyor *surveyor, const char *name, UsError *error) {
    const World *world = surveyor->world;
    UsNearest nearest = {.typed = name};
    bool any = name == NULL;
    for (uint32_t i = 0; i < world->objects.count; i++) {
        const LinkedObject *object = &world->objects.items[i];
        const bool is_open = object->place != UNITY_NONE && !object->is_template;
        const bool is_root = is_open && (name == NULL || is_named(object->path, name));
        surveyor->is_allowed[i] |= is_root || (is_open && object->parent != UNITY_NONE &&
                                               surveyor->is_allowed[object->parent]);
        any |= is_root;
        if (!any) {
            us_nearest_offer(&nearest, strchr(name, '/') != NULL ? object->path : object->name);
        }
    }
    return any || us_fail_unknown(error, "object", &nearest);
}

static bool allow(Surveyor *surveyor, const UsStrings *only, UsError *error) {
    if (only == NULL || only->count == 0) {
        return allow_subtree(surveyor, NULL, error);
    }
    bool is_valid = true;
    for (uint32_t i = 0; is_valid && i < only->count; i++) {
        is_valid = allow_subtree(surveyor, only->items[i], error);
    }
    return is_valid;
}

static uint32_t opener_of(const Surveyor *surveyor, uint32_t object) {
    const LinkedObject *objects = surveyor->world->objects.items;
    uint32_t hider = object;
    for (; object != UNITY_NONE; object = objects[object].parent) {
        hider = !objects[object].is_active && surveyor->is_referred_to[object] ? object : hider;
    }
    return leader_of(surveyor, hider);
}

static void sort_targets(Surveyor *surveyor) {
    const World *world = surveyor->world;
    Survey *survey = surveyor->survey;
    Targets all = {0};
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[i];
        survey->groups[leader_of(surveyor, behaviour->object)].is_networked |=
            behaviour->is_networked && !world->gaps->is_left_out[i];
    }
    for (uint32_t i = 0; i < surveyor->targets.count; i++) {
        Target *target = &surveyor->targets.items[i];
        target->group = leader_of(surveyor, target->object);
        target->opener = opener_of(surveyor, target->object);
        US_PUSH(world->arena, all, target);
        US_PUSH(world->arena, survey->targets[target->kind], target);
        US_PUSH(world->arena, survey->groups[target->group].targets[target->kind], target);
        if (survey->groups[target->group].is_networked) {
            US_PUSH(world->arena, survey->leads, target);
            if (target->opener != target->group) {
                US_PUSH(world->arena, survey->hidden_leads, target);
            }
        }
    }
    survey->everything = all;
}

const Survey *survey_world(const World *world, const UsStrings *only, UsError *error) {
    Surveyor surveyor = {.world = world,
                         .survey = US_NEW(world->arena, Survey, 1),
                         .leaders = US_NEW(world->arena, uint32_t, world->objects.count),
                         .is_referred_to = US_NEW(world->arena, bool, world->objects.count),
                         .is_allowed = US_NEW(world->arena, bool, world->objects.count)};
    surveyor.survey->groups = US_NEW(world->arena, Group, world->objects.count);
    for (uint32_t i = 0; i < world->objects.count; i++) {
        surveyor.leaders[i] = i;
    }
    if (!allow(&surveyor, only, error)) {
        return NULL;
    }
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        unite_behaviour(&surveyor, &world->behaviours.items[i]);
    }
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        unite_with_parent(&surveyor, &world->behaviours.items[i]);
    }
    for (uint32_t i = 0; i < world->scene_component_count; i++) {
        find_targets(&surveyor, i);
    }
    sort_targets(&surveyor);
    return surveyor.survey;
}

static const Target *pick(const Targets *targets, UsRandom *random) {
    return targets->count > 0 ? targets->items[us_random_below(random, targets->count)] : NULL;
}

// The focus chooses a lead, and so its group. Most draws are among three of that group's targets,
// some are anywhere in it, and a few are anywhere at all, such as the button that opens its menu.
// A lead that starts hidden is chosen more often, and shares its draws with what might show it.
// For a kind that the group lacks, the focus chooses one target from elsewhere.
const Target *survey_draw(const Survey *survey, const UsDraw *draw, TargetKind kind) {
    UsRandom focus = {draw->focus};
    const bool wanders = survey->leads.count == 0 || us_random_one_in(&focus, 8);
    const bool digs = survey->hidden_leads.count > 0 && us_random_one_in(&focus, 3);
    const Targets *leads = digs ? &survey->hidden_leads : &survey->leads;
    const Target *lead = pick(wanders ? &survey->everything : leads, &focus);
    const uint32_t roll = us_random_below(draw->random, 16);
    if (lead == NULL || roll == 0) {
        return pick(&survey->targets[kind], draw->random);
    }
    const Targets *near = &survey->groups[lead->group].targets[kind];
    const Targets *openers = &survey->groups[lead->opener].targets[kind];
    if (lead->opener != lead->group && openers->count > 0 && us_random_one_in(draw->random, 2)) {
        return pick(openers, &focus);
    }
    if (near->count == 0) {
        return pick(&survey->targets[kind], &focus);
    }
    if (roll < 5) {
        return pick(near, draw->random);
    }
    focus.state += roll % 3;
    return lead->kind == kind && roll >= 10 ? lead : pick(near, &focus);
}
