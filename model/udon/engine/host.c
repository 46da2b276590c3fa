#include "model/udon/engine/host.h"

#include "model/udon/engine/halt.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/trail.h"

#define RUN_START_TICKS INT64_C(638853048000000000) // Noon on 12 June 2025.
#define TICKS_PER_US 10
#define CLOCK_ERROR_MAX_US (500 * US_MS)

int64_t engine_network_ticks(const Engine *engine) {
    return RUN_START_TICKS + TICKS_PER_US * us_now(engine->client);
}

UsTime engine_uptime(const Engine *engine) {
    const UsTime loading = 20 * US_SECOND + (UsTime)(engine->seed % 60000) * US_MS;
    return loading - engine->loop.placed->settings[ENGINE_CLOCK_BEHIND] + us_now(engine->client) -
           engine->joined_at;
}

UsTime engine_frame_length(Engine *engine) {
    if (us_frames_back_off(engine->client)) {
        udon_depend(&engine->machine.watch, UDON_TOPIC_FRAME_LENGTH);
    }
    return us_frame_length(engine->client);
}

int64_t engine_frame_count(const Engine *engine) {
    const UsTime in_world = us_now(engine->client) - engine->joined_at;
    const int64_t frames =
        (int64_t)(us_frame_count(engine->client) - engine->frames_before_joining);
    return (engine_uptime(engine) - in_world) / us_frame_period(engine->client) +
           (frames > 0 ? frames : 0);
}

static int64_t utc_ticks(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const int64_t error_us =
        (int64_t)(us_mix(engine->seed) % (2 * CLOCK_ERROR_MAX_US)) - CLOCK_ERROR_MAX_US;
    call->machine->watch.has_polled = true;
    return engine_network_ticks(engine) + TICKS_PER_US * error_us;
}

static bool is_valid(UdonCall *call, UdonHandle handle) {
    return engine_is_valid(caller_engine(call),
                           udon_handle(handle.kind, handle.index, handle.pointer));
}

// To Unity, a destroyed object equals null.
static bool equals(UdonCall *call, UdonHandle handle, UdonValue other) {
    return other.type == NULL && handle.kind != HANDLE_PLAYER && !is_valid(call, handle);
}

static const UdonType *known_type(const World *world, const char *name) {
    const DataToken *found = data_dict_find(&world->types.by_name, data_string(name));
    return found != NULL ? found->reference : NULL;
}

static const UdonType *type_of(UdonCall *call, UdonHandle handle) {
    const Engine *engine = caller_engine(call);
    const UdonType *type = NULL;
    switch (handle.kind) {
    case HANDLE_OBJECT: type = known_type(engine->world, "UnityEngineGameObject"); break;
    case HANDLE_PLAYER: type = known_type(engine->world, "VRCSDKBaseVRCPlayerApi"); break;
    case HANDLE_COMPONENT: type = engine_component(engine, handle.index)->type; break;
    case HANDLE_RUNTIME: type = ((const RuntimeObject *)handle.pointer)->type; break;
    default: break;
    }
    if (type == NULL) {
        udon_cannot_answer(call, "the simulator does not know the type of this asset");
    }
    return type;
}

static const char *to_string(UdonCall *call, UdonHandle handle) {
    const Engine *engine = caller_engine(call);
    if (handle.kind == HANDLE_PLAYER) {
        return "VRC.SDKBase.VRCPlayerApi";
    }
    if (handle.kind != HANDLE_OBJECT && handle.kind != HANDLE_COMPONENT) {
        udon_cannot_answer(call, "the simulator does not know the name of this asset");
    }
    const LinkedComponent *component =
        handle.kind == HANDLE_COMPONENT ? engine_component(engine, handle.index) : NULL;
    return us_format(
        engine->arena, "%s (%s)",
        engine_object(engine, component != NULL ? component->object : handle.index)->name,
        component != NULL ? component->saved->type : "UnityEngine.GameObject");
}

static float delta_time(UdonCall *call) {
    return udon_round((double)engine_frame_length(caller_engine(call)) / US_SECOND);
}

// What is saved under a name like the property's is usually its value, but that is not certain.
static bool saved_member(UdonCall *call, UdonHandle handle, const char *name, UdonValue *value) {
    return handle.kind == HANDLE_COMPONENT &&
           member_get(caller_engine(call), component_handle(handle.index), member_name(name),
                      call->external->result, value) &&
           udon_kind(*value) != UDON_OPAQUE;
}

const UdonHost engine_host = {.utc_ticks = utc_ticks,
                              .is_valid = is_valid,
                              .equals = equals,
                              .to_string = to_string,
                              .type_of = type_of,
                              .delta_time = delta_time,
                              .saved_member = saved_member,
                              .note_stand_in = halt_note_stand_in,
                              .note_stepping_over = halt_note_stepping_over,
                              .note_stop = halt_note_stop,
                              .note_step = trail_note_step};
