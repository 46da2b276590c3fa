// What follows OnPlayerJoined: a client hears its own language, and each player's avatar loads,
// which gives them an eye height. None of these events is raised again.
#include "model/udon/components/player_arrival.h"

#include "model/udon/components/components.h"
#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/timers.h"

// How long it takes is not known. The kindest reading leaves a script time to set itself up.
#define AVATAR_LOAD_TIME US_SECOND

#define AVATAR_EVENTS (EVENT_BIT(EVENT_AVATAR_CHANGED) | EVENT_BIT(EVENT_EYE_HEIGHT_CHANGED))

static bool takes_any(const Engine *engine, EventSet events) {
    return (engine->world->events_taken & events) != 0;
}

static void raise_on_all(Engine *engine, EventId event, UdonValue first, UdonValue second) {
    for (uint32_t i = 0, count = engine->behaviours.count; i < count; i++) {
        Behaviour *behaviour = engine->behaviours.items[i];
        const uint32_t method = behaviour_prepare(behaviour, event, first, second);
        if (method != UNITY_NONE) {
            behaviour_call(behaviour, method);
        }
    }
}

static void finish_loading_avatar(Engine *engine, const Timer *timer) {
    if (us_player_is_valid(engine->client, timer->number)) {
        const UdonValue player = player_handle(timer->number);
        const UdonValue previous_height = udon_single(0);
        raise_on_all(engine, EVENT_AVATAR_CHANGED, player, udon_null());
        raise_on_all(engine, EVENT_EYE_HEIGHT_CHANGED, player, previous_height);
    }
}

static void on_player_joined(Engine *engine, UsPlayer player) {
    if (takes_any(engine, EVENT_BIT(EVENT_LANGUAGE_CHANGED)) &&
        player == us_local_player(engine->client)) {
        raise_on_all(engine, EVENT_LANGUAGE_CHANGED, udon_from_utf8(engine->arena, PLAYER_LANGUAGE),
                     udon_null());
    }
    if (takes_any(engine, AVATAR_EVENTS)) {
        timers_add(engine, AVATAR_LOAD_TIME,
                   (Timer){.fire = finish_loading_avatar, .number = player});
    }
}

const ComponentClass player_arrival_class = {
    "arrival", .events = EVENT_BIT(EVENT_LANGUAGE_CHANGED) | AVATAR_EVENTS,
    .on_player_joined = on_player_joined};
