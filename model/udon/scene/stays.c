#include "model/udon/scene/stays.h"

#include "model/udon/binding/actor.h"
#include "model/udon/binding/director.h"
#include "model/udon/scene/contacts.h"
#include "model/udon/scene/stored.h"

const Stay *stays_find(const View *view, UsPlayer player, uint32_t object, bool is_seated) {
    for (uint32_t i = 0; i < view->stays.count; i++) {
        const Stay *stay = &view->stays.items[i];
        if ((player == US_NOBODY ? us_player_is_valid(view->client, stay->player)
                                 : stay->player == player) &&
            (object == UNITY_NONE || stay->object == object) && stay->is_seated == is_seated) {
            return stay;
        }
    }
    return NULL;
}

static void announce(View *view, UsEventTarget target, DirectorMethod method, const Stay *stay) {
    const UsValue args[] = {us_int((int32_t)stay->object), us_bool(stay->is_seated)};
    us_send_event(view->director, target, method, args, US_COUNT(args));
}

void stays_exit(View *view, uint32_t object, bool is_seated) {
    const Stay *stay = stays_find(view, us_local_player(view->client), object, is_seated);
    if (stay != NULL) {
        announce(view, US_TO_ALL, DIRECTOR_EXIT, stay);
    }
}

void stays_enter(View *view, uint32_t object, bool is_seated) {
    if (stays_find(view, us_local_player(view->client), object, is_seated) == NULL) {
        stays_exit(view, UNITY_NONE, is_seated);
        announce(view, US_TO_ALL, DIRECTOR_ENTER, &(Stay){US_NOBODY, object, is_seated});
    }
}

static Stay stay_in(const UsBehaviour *self, const UsCall *call) {
    return (Stay){us_calling_player(self->client), (uint32_t)call->args[0].integer,
                  call->args[1].integer != 0};
}

static bool can_raise(View *view, Stay stay) {
    return view_is_active(view, stay.object) && us_player_is_valid(view->client, stay.player);
}

static void raise_event(View *view, Stay stay, EventId event) {
    if (can_raise(view, stay)) {
        actor_raise_on(view, stay.object, event, player_handle(stay.player));
    }
}

static bool has_trigger(View *view, uint32_t object) {
    const UnityIndexes components = view_object(view, object)->components;
    bool found = false;
    for (uint32_t i = 0; i < components.count; i++) {
        found |= view_is_enabled(view, components.items[i]) &&
                 stored_value(view, components.items[i], "isTrigger", UDON_BOOLEAN).integer;
    }
    return found;
}

// One object may be both a trigger and a contact receiver.
static void raise_crossing(View *view, Stay stay, bool enters) {
    const bool is_felt = !stay.is_seated && contacts_feel_players(view, stay.object);
    if (stay.is_seated) {
        raise_event(view, stay, enters ? EVENT_STATION_ENTERED : EVENT_STATION_EXITED);
    } else if (!is_felt || has_trigger(view, stay.object)) {
        raise_event(view, stay, enters ? EVENT_TRIGGER_ENTER : EVENT_TRIGGER_EXIT);
    }
    if (is_felt && can_raise(view, stay)) {
        actor_raise_on(view, stay.object, enters ? EVENT_CONTACT_ENTER : EVENT_CONTACT_EXIT,
                       contacts_info(view, stay.player));
    }
}

// Whether a behaviour takes OnPlayerTriggerStay, and a trigger is still there to raise it.
static bool is_watched(View *view, Stay stay) {
    const UnityIndexes components = view_object(view, stay.object)->components;
    bool is_taken = false;
    for (uint32_t i = 0; !stay.is_seated && i < components.count; i++) {
        const Actor *actor = view_actor(view, components.items[i]);
        is_taken |= actor != NULL && actor_can_run(actor) &&
                    actor->program->handlers[EVENT_TRIGGER_STAY].method != UNITY_NONE;
    }
    return is_taken && has_trigger(view, stay.object) &&
           us_player_is_valid(view->client, stay.player);
}

bool stays_run_frame(View *view) {
    bool any = false;
    for (uint32_t i = 0; i < view->stays.count; i++) {
        if (is_watched(view, view->stays.items[i])) {
            raise_event(view, view->stays.items[i], EVENT_TRIGGER_STAY);
            any = true;
        }
    }
    return any;
}

void stays_respawn(View *view) {
    const UdonValue player = player_handle(us_local_player(view->client));
    stays_exit(view, UNITY_NONE, true);
    for (uint32_t i = 0, count = view->actors.count; i < count; i++) {
        if (view->actors.items[i]->is_live) {
            actor_raise(view->actors.items[i], EVENT_PLAYER_RESPAWN, player);
        }
    }
    stays_exit(view, UNITY_NONE, false);
}

void stays_on_enter(UsBehaviour *self, const UsCall *call) {
    View *view = view_of(self->client);
    const Stay stay = stay_in(self, call);
    if (stays_find(view, stay.player, stay.object, stay.is_seated) == NULL) {
        US_PUSH(view->arena, view->stays, stay);
        if (is_watched(view, stay)) {
            us_request_update(view->director);
        }
        raise_crossing(view, stay, true);
    }
}

void stays_on_exit(UsBehaviour *self, const UsCall *call) {
    View *view = view_of(self->client);
    const Stay stay = stay_in(self, call);
    const Stay *found = stays_find(view, stay.player, stay.object, stay.is_seated);
    if (found != NULL) {
        view->stays.items[found - view->stays.items] = view->stays.items[--view->stays.count];
        raise_crossing(view, stay, false);
    }
}

// Those who know already ignore it.
void stays_tell_joiner(View *view, UsPlayer joiner) {
    const UsPlayer local = us_local_player(view->client);
    for (uint32_t i = 0; joiner != local && i < view->stays.count; i++) {
        if (view->stays.items[i].player == local) {
            announce(view, US_TO_OTHERS, DIRECTOR_ENTER, &view->stays.items[i]);
        }
    }
}
