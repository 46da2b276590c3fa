// What a player can do, and what would stop them.
#include "model/udon/components/play.h"

#include "model/udon/components/contacts.h"
#include "model/udon/components/controls.h"
#include "model/udon/components/stays.h"
#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/members.h"
#include "model/udon/link/classes.h"

#include <math.h>
#include <stdlib.h>

bool world_read_object(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error) {
    (void)arena;
    return world_object(model->data, arg) != UNITY_NONE ||
           us_fail(error, "\"%.200s\" is not an object of the scene", arg->text);
}

static uint32_t object_at(const Engine *engine, const UsArg *args) {
    return world_object(engine->world, &args[0]);
}

static const char *out_of_sight(const Engine *engine, uint32_t object) {
    if (gaps_hide_activity(engine, object)) {
        return "a behaviour that is left out switches it on and off";
    }
    return engine_is_active(engine, object) ? NULL : "it is not active for them";
}

// A model may have colliders that the simulator has not read.
static bool has_collider(Engine *engine, uint32_t index, bool as_trigger) {
    const LinkedObject *object = engine_object(engine, index);
    bool found = object->is_placeholder && !as_trigger;
    for (uint32_t i = 0; i < object->components.count && !found; i++) {
        const uint32_t component = object->components.items[i];
        found = engine_is_enabled(engine, component) && !gaps_hide_state(engine, component) &&
                class_derives_from(engine->world, engine_component(engine, component)->type,
                                   "UnityEngineCollider") &&
                (!as_trigger || member_value(engine, component, "isTrigger", UDON_BOOLEAN).integer);
    }
    for (uint32_t i = 0; i < object->children.count && !found && !as_trigger; i++) {
        const uint32_t child = object->children.items[i];
        found = engine_object(engine, child)->is_active && has_collider(engine, child, false);
    }
    return found;
}

static const char *out_of_reach(Engine *engine, uint32_t object, bool as_trigger) {
    const char *obstacle = out_of_sight(engine, object);
    if (obstacle == NULL && !has_collider(engine, object, as_trigger)) {
        return as_trigger ? "it has no enabled trigger" : "it has no enabled collider";
    }
    return obstacle;
}

static bool is_interactive(Engine *engine, uint32_t component) {
    const Actor *actor = engine_actor(engine, component);
    return actor != NULL && actor->program != NULL && actor->is_live && !actor->is_halted &&
           actor->program->handlers[EVENT_INTERACT].method != UNITY_NONE &&
           !member_value(engine, component, "DisableInteractive", UDON_BOOLEAN).integer;
}

static const char *cannot_interact(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_at(engine, args);
    const UnityIndexes components = engine_object(engine, object)->components;
    const char *obstacle = out_of_reach(engine, object, false);
    if (obstacle == NULL && stays_find(engine, US_NOBODY, object, true) != NULL) {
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
    const UnityIndexes components = engine_object(engine, object_at(engine, args))->components;
    for (uint32_t i = 0; i < components.count; i++) {
        if (is_interactive(engine, components.items[i])) {
            actor_raise(engine_actor(engine, components.items[i]), EVENT_INTERACT, udon_null());
        }
    }
}

static uint32_t control_on(const Engine *engine, uint32_t object) {
    const UnityIndexes *components = &engine_object(engine, object)->components;
    for (uint32_t i = 0; i < components->count; i++) {
        if (control_kind(engine_component(engine, components->items[i])->saved->kind) != NULL) {
            return components->items[i];
        }
    }
    return UNITY_NONE;
}

static UdonKind value_kind(const Engine *engine, uint32_t control) {
    return control_kind(engine_component(engine, control)->saved->kind)->value_kind;
}

// Null if the word is no value of that kind.
static UdonValue typed_value(UsArena *arena, UdonKind kind, const char *word) {
    char *end = NULL;
    const float number = strtof(word, &end);
    const bool is_number = end != word && *end == '\0' && fabsf(number) < 1e9F;
    switch (kind) {
    case UDON_STRING: return udon_from_utf8(arena, word);
    case UDON_SINGLE: return is_number ? udon_single(number) : udon_null();
    case UDON_INT32:
        return is_number && number == truncf(number) ? udon_int((int64_t)number) : udon_null();
    default:
        return us_same_word(word, "true") || us_same_word(word, "false")
                   ? udon_bool(us_same_word(word, "true"))
                   : udon_null();
    }
}

static const char *cannot_use(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_at(engine, args);
    const uint32_t control = control_on(engine, object);
    if (control == UNITY_NONE) {
        return "it is no UI control";
    }
    const UdonKind kind = value_kind(engine, control);
    if (args[1].given ? kind == UDON_NULL : kind != UDON_NULL && kind != UDON_BOOLEAN) {
        return args[1].given ? "it is a button; use click" : "it needs a value; use input";
    }
    if (args[1].given && typed_value(engine->arena, kind, args[1].text).type == NULL) {
        return kind == UDON_BOOLEAN ? "a toggle takes true or false" : "it takes a number";
    }
    const char *obstacle = out_of_sight(engine, object);
    return obstacle != NULL ? obstacle : control_obstacle(engine, control);
}

static void use(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t control = control_on(engine, object_at(engine, args));
    const UdonKind kind = value_kind(engine, control);
    control_use(engine, control,
                args[1].given ? typed_value(engine->arena, kind, args[1].text)
                : kind == UDON_NULL
                    ? udon_null()
                    : udon_bool(!member_value(engine, control, "isOn", kind).integer));
}

static const char *cannot_grab(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_at(engine, args);
    const uint32_t pickup = engine_find(engine, object, UNITY_KIND_PICKUP);
    if (pickup == UNITY_NONE || gaps_hide_state(engine, pickup) ||
        !member_value(engine, pickup, "pickupable", UDON_BOOLEAN).integer) {
        return "they cannot pick it up";
    }
    if (member_value(engine, pickup, "DisallowTheft", UDON_BOOLEAN).integer &&
        us_is_held(client, (uint32_t)args[0].number)) {
        return "someone is holding it, and it cannot be stolen";
    }
    const UsObject *row = &engine->world->layout.objects[args[0].number];
    if (row->is_player_object && row->seat != us_seat(us_local_player(client))) {
        return "it is part of another player's PlayerObject";
    }
    const char *obstacle = hand_must_be_empty(client, args);
    return obstacle != NULL ? obstacle : out_of_reach(engine, object, false);
}

static void grab(UsClient *client, const UsArg *args) {
    us_grab(client, (uint32_t)args[0].number);
}

static const char *cannot_enter(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_at(engine, args);
    return stays_find(engine, us_local_player(client), object, false) != NULL
               ? "they are inside already"
           : contacts_feel_players(engine, object) ? out_of_sight(engine, object)
                                                   : out_of_reach(engine, object, true);
}

static void enter(UsClient *client, const UsArg *args) {
    stays_enter(engine_of(client), object_at(engine_of(client), args), false);
}

static const char *cannot_exit(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_at(engine, args);
    if (stays_find(engine, us_local_player(client), object, true) == NULL) {
        return stays_find(engine, us_local_player(client), object, false) != NULL
                   ? NULL
                   : "they are not inside";
    }
    const uint32_t station = engine_find(engine, object, UNITY_KIND_STATION);
    return station != UNITY_NONE &&
                   member_value(engine, station, "disableStationExit", UDON_BOOLEAN).integer
               ? "the station does not let them out"
               : NULL;
}

static void leave(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_at(engine, args);
    stays_exit(engine, object, stays_find(engine, us_local_player(client), object, true) != NULL);
}

// Runs it on every behaviour of the object that has it, if `runs`. Returns whether any has.
static bool visit_event(UsClient *client, const UsArg *args, bool runs) {
    Engine *engine = engine_of(client);
    const UnityIndexes components = engine_object(engine, object_at(engine, args))->components;
    const UdonValue name = udon_from_utf8(engine->arena, args[1].text);
    bool any = false;
    for (uint32_t i = 0; i < components.count; i++) {
        Actor *actor = engine_actor(engine, components.items[i]);
        if (actor != NULL && actor->program != NULL &&
            program_method(actor->program, name) != UNITY_NONE) {
            any = true;
            if (runs) {
                actor_call(actor, program_method(actor->program, name));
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

static void respawn(UsClient *client, const UsArg *args) {
    (void)args;
    stays_respawn(engine_of(client));
}

const UsAction world_actions[WORLD_ACTION_COUNT] = {
    [WORLD_INTERACT] = {"interact",
                        {WORLD_OBJECT},
                        interact,
                        cannot_interact,
                        "Use the object: Interact",
                        .weight = 16,
                        .draw = world_draw_interact},
    [WORLD_CLICK] = {"click",
                     {WORLD_OBJECT},
                     use,
                     cannot_use,
                     "Press a UI button, or flip a toggle",
                     .weight = 16,
                     .draw = world_draw_click},
    [WORLD_INPUT] = {"input",
                     {WORLD_OBJECT, {"VALUE", .type = US_PARAM_TEXT}},
                     use,
                     cannot_use,
                     "Set a toggle, slider, dropdown or text field",
                     .weight = 16,
                     .draw = world_draw_input},
    [WORLD_GRAB] = {"grab",
                    {WORLD_OBJECT},
                    grab,
                    cannot_grab,
                    "Take a pickup, even from another's hand",
                    .weight = HAND_GRAB_WEIGHT,
                    .next = "press",
                    .draw = world_draw_grab},
    [WORLD_ENTER] = {"enter",
                     {WORLD_OBJECT},
                     enter,
                     cannot_enter,
                     "Walk into a trigger or touch a contact receiver, leaving any other",
                     .weight = 8,
                     .next = "exit",
                     .draw = world_draw_enter},
    [WORLD_EXIT] = {"exit",
                    {WORLD_OBJECT},
                    leave,
                    cannot_exit,
                    "Leave a trigger or a station",
                    .weight = 4,
                    .draw = world_draw_exit},
    [WORLD_EVENT] = {"event",
                     {WORLD_OBJECT, {"NAME", .type = US_PARAM_TEXT}},
                     run_event,
                     cannot_run_event,
                     .about = "Run a custom event on this client; for written tests only"},
    [WORLD_RESPAWN] = {"respawn", .perform = respawn, .about = "Choose Respawn in the menu",
                       .weight = 2},
    HAND_ACTIONS(false)};
