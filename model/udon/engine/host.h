// What the pure externs ask of an engine: its clock, and the nature of its handles.
#ifndef MODEL_UDON_ENGINE_HOST_H
#define MODEL_UDON_ENGINE_HOST_H

#include "model/udon/engine/engine.h"

extern const UdonHost engine_host;

// False for null, a destroyed object and a departed player.
static inline bool engine_is_valid(Engine *engine, UdonValue value) {
    switch (handle_kind(value)) {
    case HANDLE_OBJECT: return !engine_object(engine, value.handle.index)->is_destroyed;
    case HANDLE_COMPONENT: return !engine_is_destroyed(engine, value.handle.index);
    case HANDLE_PLAYER: return us_player_is_valid(engine->client, value.handle.index);
    default: return value.type != NULL;
    }
}

// The server's clock as DateTime's ticks, the same for everyone.
int64_t engine_network_ticks(const Engine *engine);
// Unity's Time.realtimeSinceStartup, which was already running when the player joined.
UsTime engine_uptime(const Engine *engine);
UsTime engine_frame_length(Engine *engine); // Time.deltaTime.
int64_t engine_frame_count(const Engine *engine);

#endif
