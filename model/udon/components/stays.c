#include "model/udon/components/stays.h"

#include "model/udon/components/contacts.h"
#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/player_loop.h"

const Occupant *stays_find(const Engine *engine, UsPlayer player, uint32_t object, bool is_seated) {
    for (uint32_t i = 0; i < engine->stays.count; i++) {
        const Occupant *stay = &engine->stays.items[i];
        if ((player == US_NOBODY ? us_player_is_valid(engine->client, stay->player)
                                 : stay->player == player) &&
            (object == UNITY_NONE || stay->object == object) && stay->is_seated == is_seated) {
            return stay;
        }
    }
    return NULL;
}

static void announce(Engine *engine, UsEventTarget target, DirectorMethod method,
                     const Occupant *stay) {
    const UsValue args[] = {us_int((int32_t)stay->object), us_bool(stay->is_seated)};
    us_send_event(engine->director, target, method, args, US_COUNT(args));
}

void stays_exit(Engine *engine, uint32_t object, bool is_seated) {
    const Occupant *stay = stays_find(engine, us_local_player(engine->client), object, is_seated);
    if (stay != NULL) {
        announce(engine, US_TO_ALL, DIRECTOR_EXIT, stay);
    }
}

void stays_enter(Engine *engine, uint32_t object, bool is_seated) {
    if (stays_find(engine, us_local_player(engine->client), object, is_seated) == NULL) {
        stays_exit(engine, UNITY_NONE, is_seated);
        announce(engine, US_TO_ALL, DIRECTOR_ENTER, &(Occupant){US_NOBODY, object, is_seated});
    }
}

static Occupant stay_in(const UsBehaviour *self, const UsCall *call) {
    return (Occupant){us_calling_player(self->client), (uint32_t)call->args[0].integer,
                      call->args[1].integer != 0};
}

static bool can_raise(Engine *engine, Occupant stay) {
    return engine_is_active(engine, stay.object) && us_player_is_valid(engine->client, stay.player);
}

static void raise_event(Engine *engine, Occupant stay, EventId event) {
    if (can_raise(engine, stay)) {
        actor_raise_on(engine, stay.object, event, player_handle(stay.player));
    }
}

static bool has_trigger(Engine *engine, uint32_t object) {
    const UnityIndexes components = engine_object(engine, object)->components;
    bool found = false;
    for (uint32_t i = 0; i < components.count; i++) {
        found |= engine_is_enabled(engine, components.items[i]) &&
                 member_value(engine, components.items[i], "isTrigger", UDON_BOOLEAN).integer;
    }
    return found;
}

// One object may be both a trigger and a contact receiver.
static void raise_crossing(Engine *engine, Occupant stay, bool enters) {
    const bool is_felt = !stay.is_seated && contacts_feel_players(engine, stay.object);
    if (stay.is_seated) {
        raise_event(engine, stay, enters ? EVENT_STATION_ENTERED : EVENT_STATION_EXITED);
    } else if (!is_felt || has_trigger(engine, stay.object)) {
        raise_event(engine, stay, enters ? EVENT_TRIGGER_ENTER : EVENT_TRIGGER_EXIT);
    }
    if (is_felt && can_raise(engine, stay)) {
        actor_raise_on(engine, stay.object, enters ? EVENT_CONTACT_ENTER : EVENT_CONTACT_EXIT,
                       contacts_info(engine, stay.player));
    }
}

// Whether a behaviour takes OnPlayerTriggerStay, and a trigger is still there to raise it.
static bool is_watched(Engine *engine, Occupant stay) {
    const UnityIndexes components = engine_object(engine, stay.object)->components;
    bool is_taken = false;
    for (uint32_t i = 0; !stay.is_seated && i < components.count; i++) {
        const Actor *actor = engine_actor(engine, components.items[i]);
        is_taken |= actor != NULL && actor_can_run(actor) &&
                    actor->program->handlers[EVENT_TRIGGER_STAY].method != UNITY_NONE;
    }
    return is_taken && has_trigger(engine, stay.object) &&
           us_player_is_valid(engine->client, stay.player);
}

bool stays_run_frame(Engine *engine) {
    bool any = false;
    for (uint32_t i = 0; i < engine->stays.count; i++) {
        if (is_watched(engine, engine->stays.items[i])) {
            raise_event(engine, engine->stays.items[i], EVENT_TRIGGER_STAY);
            any = true;
        }
    }
    return any;
}

void stays_respawn(Engine *engine) {
    const UdonValue player = player_handle(us_local_player(engine->client));
    stays_exit(engine, UNITY_NONE, true);
    for (uint32_t i = 0, count = engine->actors.count; i < count; i++) {
        if (engine->actors.items[i]->is_live) {
            actor_raise(engine->actors.items[i], EVENT_PLAYER_RESPAWN, player);
        }
    }
    stays_exit(engine, UNITY_NONE, false);
}

void stays_on_enter(UsBehaviour *self, const UsCall *call) {
    Engine *engine = engine_of(self->client);
    const Occupant stay = stay_in(self, call);
    if (stays_find(engine, stay.player, stay.object, stay.is_seated) == NULL) {
        US_PUSH(engine->arena, engine->stays, stay);
        if (is_watched(engine, stay)) {
            us_request_update(engine->director);
        }
        raise_crossing(engine, stay, true);
    }
}

void stays_on_exit(UsBehaviour *self, const UsCall *call) {
    Engine *engine = engine_of(self->client);
    const Occupant stay = stay_in(self, call);
    const Occupant *found = stays_find(engine, stay.player, stay.object, stay.is_seated);
    if (found != NULL) {
        engine->stays.items[found - engine->stays.items] =
            engine->stays.items[--engine->stays.count];
        raise_crossing(engine, stay, false);
    }
}

// Those who know already ignore it.
void stays_tell_joiner(Engine *engine, UsPlayer joiner) {
    const UsPlayer local = us_local_player(engine->client);
    for (uint32_t i = 0; joiner != local && i < engine->stays.count; i++) {
        if (engine->stays.items[i].player == local) {
            announce(engine, US_TO_OTHERS, DIRECTOR_ENTER, &engine->stays.items[i]);
        }
    }
}
