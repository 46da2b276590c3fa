// What a player can do, and what would stop them.
#include "model/udon/play/play.h"

#include "model/udon/binding/actor.h"
#include "model/udon/scene/contacts.h"
#include "model/udon/scene/controls.h"
#include "model/udon/scene/stays.h"
#include "model/udon/scene/stored.h"
#include "model/udon/stage/classes.h"

#include <math.h>
#include <stdlib.h>

bool world_read_object(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error) {
    (void)arena;
    return world_object(model->data, arg) != UNITY_NONE ||
           us_fail(error, "\"%.200s\" is not an object of the scene", arg->text);
}

static uint32_t object_at(const View *view, const UsArg *args) {
    return world_object(view->stage, &args[0]);
}

static const char *out_of_sight(const View *view, uint32_t object) {
    if (gaps_hide_activity(view, object)) {
        return "a behaviour that is left out switches it on and off";
    }
    return view_is_active(view, object) ? NULL : "it is not active for them";
}

// A model may have colliders that the simulator has not read.
static bool has_collider(View *view, uint32_t index, bool as_trigger) {
    const StageObject *object = view_object(view, index);
    bool found = object->is_placeholder && !as_trigger;
    for (uint32_t i = 0; i < object->components.count && !found; i++) {
        const uint32_t component = object->components.items[i];
        found = view_is_enabled(view, component) && !gaps_hide_state(view, component) &&
                class_derives_from(view->stage, view_component(view, component)->type,
                                   "UnityEngineCollider") &&
                (!as_trigger || stored_value(view, component, "isTrigger", UDON_BOOLEAN).integer);
    }
    for (uint32_t i = 0; i < object->children.count && !found && !as_trigger; i++) {
        const uint32_t child = object->children.items[i];
        found = view_object(view, child)->is_active && has_collider(view, child, false);
    }
    return found;
}

static const char *out_of_reach(View *view, uint32_t object, bool as_trigger) {
    const char *obstacle = out_of_sight(view, object);
    if (obstacle == NULL && !has_collider(view, object, as_trigger)) {
        return as_trigger ? "it has no enabled trigger" : "it has no enabled collider";
    }
    return obstacle;
}

static bool is_interactive(View *view, uint32_t component) {
    const Actor *actor = view_actor(view, component);
    return actor != NULL && actor->program != NULL && actor->is_live && !actor->is_halted &&
           actor->program->handlers[EVENT_INTERACT].method != UNITY_NONE &&
           !stored_value(view, component, "DisableInteractive", UDON_BOOLEAN).integer;
}

static const char *cannot_interact(UsClient *client, const UsArg *args) {
    View *view = view_of(client);
    const uint32_t object = object_at(view, args);
    const UnityIndexes components = view_object(view, object)->components;
    const char *obstacle = out_of_reach(view, object, false);
    if (obstacle == NULL && stays_find(view, US_NOBODY, object, true) != NULL) {
        return "someone is sitting there";
    }
    for (uint32_t i = 0; i < components.count && obstacle == NULL; i++) {
        if (is_interactive(view, components.items[i])) {
            return NULL;
        }
    }
    return obstacle != NULL ? obstacle : "no running behaviour on it takes Interact";
}

static void interact(UsClient *client, const UsArg *args) {
    View *view = view_of(client);
    const UnityIndexes components = view_object(view, object_at(view, args))->components;
    for (uint32_t i = 0; i < components.count; i++) {
        if (is_interactive(view, components.items[i])) {
            actor_raise(view_actor(view, components.items[i]), EVENT_INTERACT, udon_null());
        }
    }
}

static uint32_t control_on(const View *view, uint32_t object) {
    const UnityIndexes *components = &view_object(view, object)->components;
    for (uint32_t i = 0; i < components->count; i++) {
        if (control_kind(view_component(view, components->items[i])->saved->kind) != NULL) {
            return components->items[i];
        }
    }
    return UNITY_NONE;
}

static UdonKind value_kind(const View *view, uint32_t control) {
    return control_kind(view_component(view, control)->saved->kind)->value_kind;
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
    View *view = view_of(client);
    const uint32_t object = object_at(view, args);
    const uint32_t control = control_on(view, object);
    if (control == UNITY_NONE) {
        return "it is no UI control";
    }
    const UdonKind kind = value_kind(view, control);
    if (args[1].given ? kind == UDON_NULL : kind != UDON_NULL && kind != UDON_BOOLEAN) {
        return args[1].given ? "it is a button; use click" : "it needs a value; use input";
    }
    if (args[1].given && typed_value(view->arena, kind, args[1].text).type == NULL) {
        return kind == UDON_BOOLEAN ? "a toggle takes true or false" : "it takes a number";
    }
    const char *obstacle = out_of_sight(view, object);
    return obstacle != NULL ? obstacle : control_obstacle(view, control);
}

static void use(UsClient *client, const UsArg *args) {
    View *view = view_of(client);
    const uint32_t control = control_on(view, object_at(view, args));
    const UdonKind kind = value_kind(view, control);
    control_use(view, control,
                args[1].given ? typed_value(view->arena, kind, args[1].text)
                : kind == UDON_NULL
                    ? udon_null()
                    : udon_bool(!stored_value(view, control, "isOn", kind).integer));
}

static const char *cannot_grab(UsClient *client, const UsArg *args) {
    View *view = view_of(client);
    const uint32_t object = object_at(view, args);
    const uint32_t pickup = view_find(view, object, UNITY_KIND_PICKUP);
    if (pickup == UNITY_NONE || gaps_hide_state(view, pickup) ||
        !stored_value(view, pickup, "pickupable", UDON_BOOLEAN).integer) {
        return "they cannot pick it up";
    }
    if (stored_value(view, pickup, "DisallowTheft", UDON_BOOLEAN).integer &&
        us_is_held(client, (uint32_t)args[0].number)) {
        return "someone is holding it, and it cannot be stolen";
    }
    const UsObject *row = &view->stage->layout.objects[args[0].number];
    if (row->is_player_object && row->seat != us_seat(us_local_player(client))) {
        return "it is part of another player's PlayerObject";
    }
    const char *obstacle = hand_must_be_empty(client, args);
    return obstacle != NULL ? obstacle : out_of_reach(view, object, false);
}

static void grab(UsClient *client, const UsArg *args) {
    us_grab(client, (uint32_t)args[0].number);
}

static const char *cannot_enter(UsClient *client, const UsArg *args) {
    View *view = view_of(client);
    const uint32_t object = object_at(view, args);
    return stays_find(view, us_local_player(client), object, false) != NULL
               ? "they are inside already"
           : contacts_feel_players(view, object) ? out_of_sight(view, object)
                                                 : out_of_reach(view, object, true);
}

static void enter(UsClient *client, const UsArg *args) {
    stays_enter(view_of(client), object_at(view_of(client), args), false);
}

static const char *cannot_exit(UsClient *client, const UsArg *args) {
    View *view = view_of(client);
    const uint32_t object = object_at(view, args);
    if (stays_find(view, us_local_player(client), object, true) == NULL) {
        return stays_find(view, us_local_player(client), object, false) != NULL
                   ? NULL
                   : "they are not inside";
    }
    const uint32_t station = view_find(view, object, UNITY_KIND_STATION);
    return station != UNITY_NONE &&
                   stored_value(view, station, "disableStationExit", UDON_BOOLEAN).integer
               ? "the station does not let them out"
               : NULL;
}

static void leave(UsClient *client, const UsArg *args) {
    View *view = view_of(client);
    const uint32_t object = object_at(view, args);
    stays_exit(view, object, stays_find(view, us_local_player(client), object, true) != NULL);
}

// Runs it on every behaviour of the object that has it, if `runs`. Returns whether any has.
static bool visit_event(UsClient *client, const UsArg *args, bool runs) {
    View *view = view_of(client);
    const UnityIndexes components = view_object(view, object_at(view, args))->components;
    const UdonValue name = udon_from_utf8(view->arena, args[1].text);
    bool any = false;
    for (uint32_t i = 0; i < components.count; i++) {
        Actor *actor = view_actor(view, components.items[i]);
        if (actor != NULL && actor->program != NULL &&
            stage_method(actor->program, name) != UNITY_NONE) {
            any = true;
            if (runs) {
                actor_call(actor, stage_method(actor->program, name));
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
    stays_respawn(view_of(client));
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
