// What follows OnPlayerJoined: a client hears its own language, and each player's avatar loads.
// Neither changes afterwards.
#include "model/udon/components/player_arrival.h"

#include "model/udon/components/components.h"
#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/timers.h"

// How long it takes is not known. The kindest reading leaves a script time to set itself up.
#define AVATAR_LOAD_TIME US_SECOND

static bool is_taken(const Engine *engine, EventId event) {
    return (engine->world->events_taken & EVENT_BIT(event)) != 0;
}

static void raise_on_all(Engine *engine, EventId event, UdonValue argument) {
    for (uint32_t i = 0, count = engine->behaviours.count; i < count; i++) {
        behaviour_raise(engine->behaviours.items[i], event, argument);
    }
}

static void finish_loading_avatar(Engine *engine, const Timer *timer) {
    if (us_player_is_valid(engine->client, timer->number)) {
        raise_on_all(engine, EVENT_AVATAR_CHANGED, player_handle(timer->number));
    }
}

static void on_player_joined(Engine *engine, UsPlayer player) {
    if (is_taken(engine, EVENT_LANGUAGE_CHANGED) && player == us_local_player(engine->client)) {
        raise_on_all(engine, EVENT_LANGUAGE_CHANGED,
                     udon_from_utf8(engine->arena, PLAYER_LANGUAGE));
    }
    if (is_taken(engine, EVENT_AVATAR_CHANGED)) {
        timers_add(engine, AVATAR_LOAD_TIME,
                   (Timer){.fire = finish_loading_avatar, .number = player});
    }
}

const ComponentClass player_arrival_class = {
    "arrival", .events = EVENT_BIT(EVENT_LANGUAGE_CHANGED) | EVENT_BIT(EVENT_AVATAR_CHANGED),
    .on_player_joined = on_player_joined};
