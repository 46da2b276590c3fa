// Time: each client's own clock. A fixed step is a frame, and is as long.
#include "model/udon/externs/scene.h"

#include "model/udon/engine/host.h"

static UdonValue seconds(const UdonCall *call, UsTime time) {
    return number_result(call, (double)time / US_SECOND);
}

static UdonValue uptime(UdonCall *call) {
    return seconds(call, engine_uptime(caller_engine(call)));
}

static UdonValue time_in_world(UdonCall *call) {
    return seconds(call, us_now(caller_engine(call)->client) - caller_engine(call)->joined_at);
}

static UdonValue frame_length(UdonCall *call) {
    return seconds(call, engine_frame_length(caller_engine(call)));
}

static UdonValue frame_count(UdonCall *call) {
    return udon_int(engine_frame_count(caller_engine(call)));
}

static UdonValue time_scale(UdonCall *call) {
    return seconds(call, US_SECOND);
}

static const UdonRow rows[] = {
    {"get_time", ">n", .run = uptime, .effects = UDON_POLLS},
    {"get_timeAsDouble", ">n", .run = uptime, .effects = UDON_POLLS},
    {"get_unscaledTime", ">n", .run = uptime, .effects = UDON_POLLS},
    {"get_unscaledTimeAsDouble", ">n", .run = uptime, .effects = UDON_POLLS},
    {"get_fixedTime", ">n", .run = uptime, .effects = UDON_POLLS},
    {"get_fixedTimeAsDouble", ">n", .run = uptime, .effects = UDON_POLLS},
    {"get_fixedUnscaledTime", ">n", .run = uptime, .effects = UDON_POLLS},
    {"get_realtimeSinceStartup", ">n", .run = uptime, .effects = UDON_POLLS},
    {"get_realtimeSinceStartupAsDouble", ">n", .run = uptime, .effects = UDON_POLLS},
    {"get_timeSinceLevelLoad", ">n", .run = time_in_world, .effects = UDON_POLLS},
    {"get_timeSinceLevelLoadAsDouble", ">n", .run = time_in_world, .effects = UDON_POLLS},
    {"get_deltaTime", ">n", .run = frame_length, .effects = UDON_STABLE},
    {"get_fixedDeltaTime", ">n", .run = frame_length, .effects = UDON_STABLE},
    {"get_smoothDeltaTime", ">n", .run = frame_length, .effects = UDON_STABLE},
    {"get_unscaledDeltaTime", ">n", .run = frame_length, .effects = UDON_STABLE},
    {"get_fixedUnscaledDeltaTime", ">n", .run = frame_length},
    {"get_frameCount", "", .run = frame_count, .effects = UDON_POLLS},
    {"get_renderedFrameCount", "", .run = frame_count, .effects = UDON_POLLS},
    {"get_timeScale", ">n", .run = time_scale},
};

const UdonTable time_tables[] = {{"UnityEngineTime", UDON_ROWS(rows)}, {0}};
