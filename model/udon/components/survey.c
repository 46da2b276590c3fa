// Objects are grouped by union-find over the references in heaps and in controls' saved calls.
#include "model/udon/components/targets.h"

enum {
    SEATS_TARGETED = 3 // Of a PlayerObject's copies. Few runs have players in the later seats.
};

struct Survey {
    const World *world;
    Targets *found;
    uint32_t *leaders; // By object, as is the next.
    bool *is_open;     // It is in the scene, where players can get at it.
    US_LIST(Target) targets;
    uint32_t counts[TARGETED_ACTION_COUNT];
};

const World *survey_subject(const Survey *survey) {
    return survey->world;
}

bool survey_is_referred_to(const Survey *survey, uint32_t object) {
    return survey->found->is_referred_to[object];
}

static uint32_t leader_of(const Survey *survey, uint32_t object) {
    uint32_t *leaders = survey->leaders;
    while (leaders[object] != object) {
        object = leaders[object] = leaders[leaders[object]];
    }
    return object;
}

static void unite(Survey *survey, uint32_t a, uint32_t b) {
    survey->leaders[leader_of(survey, a)] = leader_of(survey, b);
    survey->found->is_referred_to[b] |= a != b;
}

void survey_add_reference(Survey *survey, uint32_t object, UdonValue value) {
    if (handle_kind(value) == HANDLE_OBJECT) {
        unite(survey, object, value.handle.index);
    } else if (handle_kind(value) == HANDLE_COMPONENT) {
        unite(survey, object, survey->world->components.items[value.handle.index].object);
    }
}

static void unite_behaviour(Survey *survey, const LinkedBehaviour *behaviour) {
    for (uint32_t slot = 0; slot < behaviour->image.count; slot++) {
        const UdonValue value = behaviour->image.values[slot];
        const bool is_list =
            udon_kind(value) == UDON_ARRAY && value.type->element->kind == UDON_NAMED;
        survey_add_reference(survey, behaviour->object, value);
        for (int64_t i = 0; is_list && i < value.array.length; i++) {
            survey_add_reference(survey, behaviour->object, udon_array_get(value, i));
        }
    }
}

// A script that searches mostly looks just below what it was given.
static void unite_with_parent(Survey *survey, const LinkedBehaviour *behaviour) {
    const uint32_t parent = survey->world->objects.items[behaviour->object].parent;
    if (parent != UNITY_NONE && survey->found->is_referred_to[parent]) {
        unite(survey, behaviour->object, parent);
    }
}

void survey_add_target(Survey *survey, ActionId action, uint32_t component) {
    const uint32_t object = survey->world->components.items[component].object;
    const uint32_t seat = survey->world->components.items[component].file->seat;
    if (survey->is_open[object] && (seat == UNITY_NONE || seat < SEATS_TARGETED)) {
        US_PUSH(survey->world->arena, survey->targets, ((Target){action, object, component, 0, 0}));
        survey->counts[action] += survey->found->is_in_scope[object];
    }
}

uint32_t survey_target_count(const Survey *survey, ActionId action) {
    return survey->counts[action];
}

static void find_targets(Survey *survey, uint32_t component) {
    const World *world = survey->world;
    for (uint32_t i = 0; i < world->class_count; i++) {
        if (world->classes[i]->offer_targets != NULL) {
            world->classes[i]->offer_targets(survey, component);
        }
    }
}

static bool is_named(const char *path, const char *name) {
    const size_t spare = strlen(path) - strlen(name);
    return us_ends_with(path, name) && (spare == 0 || path[spare - 1] == '/');
}

// A null name allows everything.
static bool allow_subtree(Survey *survey, const char *name, UsError *error) {
    const World *world = survey->world;
    UsNearest nearest = {.typed = name};
    bool any = name == NULL;
    for (uint32_t i = 0; i < world->objects.count; i++) {
        const LinkedObject *object = &world->objects.items[i];
        const bool is_open = object->place != UNITY_NONE && !object->is_template;
        survey->is_open[i] = is_open;
        const bool is_root = is_open && (name == NULL || is_named(object->path, name));
        survey->found->is_in_scope[i] |= is_root || (is_open && object->parent != UNITY_NONE &&
                                                     survey->found->is_in_scope[object->parent]);
        any |= is_root;
        if (!any) {
            us_nearest_offer(&nearest, strchr(name, '/') != NULL ? object->path : object->name);
        }
    }
    return any || us_fail_unknown(error, "object", &nearest);
}

static bool allow(Survey *survey, const UsStrings *only, UsError *error) {
    if (only == NULL || only->count == 0) {
        return allow_subtree(survey, NULL, error);
    }
    bool is_valid = true;
    for (uint32_t i = 0; is_valid && i < only->count; i++) {
        is_valid = allow_subtree(survey, only->items[i], error);
    }
    return is_valid;
}

static uint32_t opener_of(const Survey *survey, uint32_t object) {
    const LinkedObject *objects = survey->world->objects.items;
    uint32_t hider = object;
    for (; object != UNITY_NONE; object = objects[object].parent) {
        hider =
            !objects[object].is_active && survey->found->is_referred_to[object] ? object : hider;
    }
    return leader_of(survey, hider);
}

static void sort_targets(Survey *survey) {
    const World *world = survey->world;
    Targets *found = survey->found;
    TargetList all = {0};
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[i];
        found->groups[leader_of(survey, behaviour->object)].is_networked |=
            behaviour->is_networked && behaviour->program != NULL;
    }
    for (uint32_t i = 0; i < survey->targets.count; i++) {
        Target *target = &survey->targets.items[i];
        target->group = leader_of(survey, target->object);
        target->opener = opener_of(survey, target->object);
        US_PUSH(world->arena, found->unscoped, target);
        if (!found->is_in_scope[target->object]) {
            continue;
        }
        US_PUSH(world->arena, all, target);
        US_PUSH(world->arena, found->by_action[target->action], target);
        US_PUSH(world->arena, found->groups[target->group].by_action[target->action], target);
        if (found->groups[target->group].is_networked) {
            US_PUSH(world->arena, found->leads, target);
            if (target->opener != target->group) {
                US_PUSH(world->arena, found->hidden_leads, target);
            }
        }
    }
    found->everything = all;
    found->group_of = survey->leaders;
    for (uint32_t i = 0; i < world->objects.count; i++) {
        found->group_of[i] = leader_of(survey, i);
    }
}

const Targets *survey_world(const World *world, const UsStrings *only, UsError *error) {
    const uint32_t count = world->objects.count;
    const Targets found = {.groups = US_NEW(world->arena, Group, count),
                           .is_in_scope = US_NEW(world->arena, bool, count),
                           .is_referred_to = US_NEW(world->arena, bool, count)};
    Survey survey = {.world = world,
                     .found = us_copy(world->arena, &found, sizeof found),
                     .leaders = US_NEW(world->arena, uint32_t, count),
                     .is_open = US_NEW(world->arena, bool, count)};
    for (uint32_t i = 0; i < world->objects.count; i++) {
        survey.leaders[i] = i;
    }
    if (!allow(&survey, only, error)) {
        return NULL;
    }
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        unite_behaviour(&survey, &world->behaviours.items[i]);
    }
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        unite_with_parent(&survey, &world->behaviours.items[i]);
    }
    for (uint32_t i = 0; i < world->scene_component_count; i++) {
        find_targets(&survey, i);
    }
    sort_targets(&survey);
    return survey.found;
}
