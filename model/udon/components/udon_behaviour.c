// UdonBehaviour, as a player meets it. What scripts ask of it is in externs/vrchat/behaviours.c.
#include "model/udon/components/collider.h"
#include "model/udon/components/occupancy.h"
#include "model/udon/components/player_body.h"
#include "model/udon/components/targets.h"
#include "model/udon/engine/members.h"

static bool is_interactive(Engine *engine, uint32_t component) {
    const Behaviour *behaviour = engine_behaviour(engine, component);
    return behaviour != NULL && behaviour->program != NULL && behaviour->is_live &&
           !behaviour->is_halted &&
           behaviour->program->handlers[EVENT_INTERACT].method != UNITY_NONE &&
           !member_flag(engine, component, "DisableInteractive");
}

static const char *cannot_interact(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_named_by(engine->world, args);
    const UnityIndexes components = engine_object(engine, object)->components;
    const char *obstacle = collider_obstacle(engine, object, false);
    if (obstacle == NULL && occupancy_find(engine, US_NOBODY, object, true) != NULL) {
        return "someone is sitting there";
    }
    for (uint32_t i = 0; i < components.count && obstacle == NULL; i++) {
        if (is_interactive(engine, components.items[i])) {
            return NULL;
        }
    }
    return obstacle != NULL ? obstacle : "no running behaviour on it takes Interact";
}

static void interact(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const UnityIndexes components =
        engine_object(engine, object_named_by(engine->world, args))->components;
    player_body_reach(engine, object_named_by(engine->world, args));
    for (uint32_t i = 0; i < components.count; i++) {
        if (is_interactive(engine, components.items[i])) {
            behaviour_raise(engine_behaviour(engine, components.items[i]), EVENT_INTERACT,
                            udon_null());
        }
    }
}

static bool draw_interact(const UsDraw *draw, UsArg *args) {
    return targets_draw(draw, ACTION_INTERACT, args) != NULL;
}

// Runs it on every behaviour of the object that has it, if `runs`. Returns whether any has.
static bool visit_event(UsClient *client, const UsArg *args, bool runs) {
    Engine *engine = engine_of(client);
    const UnityIndexes components =
        engine_object(engine, object_named_by(engine->world, args))->components;
    const UdonValue name = udon_from_utf8(engine->arena, args[1].text);
    bool any = false;
    for (uint32_t i = 0; i < components.count; i++) {
        Behaviour *behaviour = engine_behaviour(engine, components.items[i]);
        if (behaviour != NULL && behaviour->program != NULL &&
            program_method(behaviour->program, name) != UNITY_NONE) {
            any = true;
            if (runs) {
                behaviour_call(behaviour, program_method(behaviour->program, name));
            }
        }
    }
    return any;
}

static const char *cannot_run_event(UsClient *client, const UsArg *args) {
    return visit_event(client, args, false) ? NULL : "no behaviour on it has that event";
}

static void run_event(UsClient *client, const UsArg *args) {
    visit_event(client, args, true);
}

static bool is_never_drawn(const World *world) {
    (void)world;
    return false;
}

static void offer_targets(Survey *survey, uint32_t component) {
    if ((world_events_taken_by(survey_subject(survey), component) & EVENT_BIT(EVENT_INTERACT)) !=
        0) {
        survey_add_target(survey, ACTION_INTERACT, component);
    }
}

static const UsAction interact_action = {
    "interact",   {OBJECT_PARAM},       interact, cannot_interact, "Use the object: Interact",
    .weight = 16, .draw = draw_interact};
static const UsAction event_action = {
    "event",
    {OBJECT_PARAM, {"NAME", .type = US_PARAM_TEXT}},
    run_event,
    cannot_run_event,
    .about = "Run a custom event on this client; for written tests only"};
static const ComponentAction actions[] = {
    {ACTION_INTERACT, &interact_action, .is_essential = true},
    {ACTION_EVENT, &event_action, is_never_drawn, .is_essential = false}};

const ComponentClass udon_behaviour_class = {
    "UdonBehaviour", .actions = actions, .action_count = US_COUNT(actions),
    .events = EVENT_BIT(EVENT_INTERACT), .offer_targets = offer_targets};
