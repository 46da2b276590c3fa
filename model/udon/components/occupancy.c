#include "model/udon/components/occupancy.h"

#include "model/udon/components/contact.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/player_loop.h"

typedef US_LIST(Occupant) Occupants;

typedef enum Message {
    MESSAGE_ENTER,
    MESSAGE_EXIT
} Message;

static Occupants *occupants_of(const Engine *engine) {
    return engine_class_state(engine, &occupancy_class);
}

const Occupant *occupancy_find(const Engine *engine, UsPlayer player, uint32_t object,
                               bool is_seated) {
    const Occupants *occupants = occupants_of(engine);
    for (uint32_t i = 0; i < occupants->count; i++) {
        const Occupant *occupant = &occupants->items[i];
        if ((player == US_NOBODY ? us_player_is_valid(engine->client, occupant->player)
                                 : occupant->player == player) &&
            (object == UNITY_NONE || occupant->object == object) &&
            occupant->is_seated == is_seated) {
            return occupant;
        }
    }
    return NULL;
}

static void announce(Engine *engine, UsEventTarget target, Message message,
                     const Occupant *occupant) {
    const UsValue args[] = {us_int((int32_t)occupant->object), us_bool(occupant->is_seated)};
    player_loop_send(engine, &occupancy_class, message, target, args, US_COUNT(args));
}

void occupancy_exit(Engine *engine, uint32_t object, bool is_seated) {
    const Occupant *occupant =
        occupancy_find(engine, us_local_player(engine->client), object, is_seated);
    if (occupant != NULL) {
        announce(engine, US_TO_ALL, MESSAGE_EXIT, occupant);
    }
}

void occupancy_enter(Engine *engine, uint32_t object, bool is_seated) {
    if (occupancy_find(engine, us_local_player(engine->client), object, is_seated) == NULL) {
        occupancy_exit(engine, UNITY_NONE, is_seated);
        announce(engine, US_TO_ALL, MESSAGE_ENTER, &(Occupant){US_NOBODY, object, is_seated});
    }
}

static Occupant occupant_in(const UsBehaviour *self, const UsCall *call) {
    return (Occupant){us_calling_player(self->client), (uint32_t)call->args[0].integer,
                      call->args[1].integer != 0};
}

static bool can_raise(Engine *engine, Occupant occupant) {
    return engine_is_active(engine, occupant.object) &&
           us_player_is_valid(engine->client, occupant.player);
}

static void raise_event(Engine *engine, Occupant occupant, EventId event) {
    if (can_raise(engine, occupant)) {
        behaviour_raise_on(engine, occupant.object, event, player_handle(occupant.player));
    }
}

static bool has_trigger(Engine *engine, uint32_t object) {
    const UnityIndexes components = engine_object(engine, object)->components;
    bool found = false;
    for (uint32_t i = 0; i < components.count; i++) {
        found |= engine_is_enabled(engine, components.items[i]) &&
                 member_flag(engine, components.items[i], "isTrigger");
    }
    return found;
}

// One object may be both a trigger and a contact receiver.
static void raise_crossing(Engine *engine, Occupant occupant, bool enters) {
    const bool is_felt = !occupant.is_seated && contact_feels_players(engine, occupant.object);
    if (occupant.is_seated) {
        raise_event(engine, occupant, enters ? EVENT_STATION_ENTERED : EVENT_STATION_EXITED);
    } else if (!is_felt || has_trigger(engine, occupant.object)) {
        raise_event(engine, occupant, enters ? EVENT_TRIGGER_ENTER : EVENT_TRIGGER_EXIT);
    }
    if (is_felt && can_raise(engine, occupant)) {
        behaviour_raise_on(engine, occupant.object,
                           enters ? EVENT_CONTACT_ENTER : EVENT_CONTACT_EXIT,
                           contact_info(engine, occupant.player));
    }
}

// Whether a behaviour takes OnPlayerTriggerStay, and a trigger is still there to raise it.
static bool is_watched(Engine *engine, Occupant occupant) {
    const UnityIndexes components = engine_object(engine, occupant.object)->components;
    bool is_taken = false;
    for (uint32_t i = 0; !occupant.is_seated && i < components.count; i++) {
        const Behaviour *behaviour = engine_behaviour(engine, components.items[i]);
        is_taken |= behaviour != NULL && behaviour_can_run(behaviour) &&
                    behaviour->program->handlers[EVENT_TRIGGER_STAY].method != UNITY_NONE;
    }
    return is_taken && has_trigger(engine, occupant.object) &&
           us_player_is_valid(engine->client, occupant.player);
}

static bool raise_stays(Engine *engine) {
    const Occupants *occupants = occupants_of(engine);
    bool any = false;
    for (uint32_t i = 0; i < occupants->count; i++) {
        if (is_watched(engine, occupants->items[i])) {
            raise_event(engine, occupants->items[i], EVENT_TRIGGER_STAY);
            any = true;
        }
    }
    return any;
}

static void on_entered(UsBehaviour *self, const UsCall *call) {
    Engine *engine = engine_of(self->client);
    Occupants *occupants = occupants_of(engine);
    const Occupant occupant = occupant_in(self, call);
    if (occupancy_find(engine, occupant.player, occupant.object, occupant.is_seated) == NULL) {
        US_PUSH(engine->arena, *occupants, occupant);
        if (is_watched(engine, occupant)) {
            us_request_update(engine->loop.placed);
        }
        raise_crossing(engine, occupant, true);
    }
}

static void on_exited(UsBehaviour *self, const UsCall *call) {
    Engine *engine = engine_of(self->client);
    Occupants *occupants = occupants_of(engine);
    const Occupant occupant = occupant_in(self, call);
    const Occupant *found =
        occupancy_find(engine, occupant.player, occupant.object, occupant.is_seated);
    if (found != NULL) {
        occupants->items[found - occupants->items] = occupants->items[--occupants->count];
        raise_crossing(engine, occupant, false);
    }
}

// Those who know already ignore it.
static void tell_joiner(Engine *engine, UsPlayer joiner) {
    const Occupants *occupants = occupants_of(engine);
    const UsPlayer local = us_local_player(engine->client);
    for (uint32_t i = 0; joiner != local && i < occupants->count; i++) {
        if (occupants->items[i].player == local) {
            announce(engine, US_TO_OTHERS, MESSAGE_ENTER, &occupants->items[i]);
        }
    }
}

enum {
    MESSAGES_PER_SECOND = 100
};

static const UsMethod messages[] = {
    [MESSAGE_ENTER] = {"player entered", on_entered, .rate = MESSAGES_PER_SECOND},
    [MESSAGE_EXIT] = {"player exited", on_exited, .rate = MESSAGES_PER_SECOND}};

static const UdonCaveat one_at_a_time = {
    UDON_APPROXIMATE, "triggers and stations",
    .text = "a player is in one of each at a time, and walls do not stop them"};

const ComponentClass occupancy_class = {"occupancy",
                                        .events = TRIGGER_EVENTS | CONTACT_EVENTS | STATION_EVENTS,
                                        .events_caveat = &one_at_a_time,
                                        .messages = messages,
                                        .message_count = US_COUNT(messages),
                                        .state_size = sizeof(Occupants),
                                        .tick = raise_stays,
                                        .on_player_joined = tell_joiner};
