#include "model/udon/components/loading.h"

static bool fails(FailedLoads which, bool is_host, uint32_t ordinal) {
    switch (which) {
    case FAIL_NONE: return false;
    case FAIL_FIRST: return ordinal == 0;
    case FAIL_GUESTS: return !is_host;
    case FAIL_HOST: return is_host;
    case FAIL_ALL: break;
    }
    return true;
}

Load loading_outcome(const Engine *engine, uint32_t ordinal) {
    const int64_t *settings = engine->loop.placed->settings;
    const uint64_t choices_ms = (uint64_t)(settings[ENGINE_LOAD_JITTER] / US_MS) + 1;
    const UsTime jitter = (UsTime)(us_mix(engine->seed + ordinal + 1) % choices_ms) * US_MS;
    const bool is_host = us_seat(us_local_player(engine->client)) == 0;
    return (Load){settings[ENGINE_LOAD_TIME] + jitter,
                  fails((FailedLoads)settings[ENGINE_FAILED_LOADS], is_host, ordinal)};
}
