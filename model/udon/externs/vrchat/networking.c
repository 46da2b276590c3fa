// Networking: ownership, the master and the server's clock. Also Time, each client's own clock.
#include "model/udon/engine/arguments.h"

#include "model/udon/engine/host.h"

// The server's clock has run for a while when the instance opens.
#define SERVER_START_US (INT64_C(100000) * US_SECOND)

static UsClient *client_of_call(const UdonCall *call) {
    return caller_engine(call)->client;
}

static UsPlayer owner_at(UdonCall *call, uint32_t index) {
    const Engine *engine = caller_engine(call);
    const uint32_t object = api_object_or_none(call, index);
    if (object == UNITY_NONE) {
        return US_NOBODY;
    }
    // All of a PlayerObject is its player's, even a part that syncs nothing.
    const LinkedFile *file =
        engine_component(engine, engine_object(engine, object)->transform)->file;
    return us_owner(
        engine->client,
        engine_object(engine, file->seat != UNITY_NONE ? file->objects.placed_at : object)->place);
}

static UdonValue get_owner(UdonCall *call) {
    return player_handle(owner_at(call, 0));
}

static UdonValue is_owner(UdonCall *call) {
    const UsPlayer player =
        call->count == 2 ? api_player_or_nobody(call, 0) : us_local_player(client_of_call(call));
    return udon_bool(player != US_NOBODY && owner_at(call, call->count - 1) == player);
}

static UdonValue set_owner(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const uint32_t object = api_object_or_none(call, 1);
    if (object != UNITY_NONE &&
        engine_object(engine, object)->place < engine->world->layout.object_count) {
        us_set_owner(engine->client, engine_object(engine, object)->place,
                     api_player_or_nobody(call, 0));
    }
    return api_resume(call);
}

static UdonValue local_player(UdonCall *call) {
    return player_handle(us_local_player(client_of_call(call)));
}

static UdonValue master(UdonCall *call) {
    const UsClient *client = client_of_call(call);
    return call->variant == 0 ? player_handle(us_master(client))
                              : udon_bool(us_master(client) == us_local_player(client));
}

static UdonValue is_clogged(UdonCall *call) {
    return udon_bool(us_is_clogged(client_of_call(call)));
}

static UdonValue is_ready(UdonCall *call) {
    (void)call;
    return udon_bool(true);
}

static UdonValue server_time(UdonCall *call) {
    const UsTime time = SERVER_START_US + us_now(client_of_call(call));
    switch (call->external->result->kind) {
    case UDON_INT32: return udon_int(time / US_MS);
    case UDON_SINGLE: return udon_single((double)time / US_SECOND);
    case UDON_DOUBLE: return udon_double((double)time / US_SECOND);
    default:
        return udon_bits(UDON_DATE_TIME, (uint64_t)engine_network_ticks(caller_engine(call)), 1);
    }
}

static UdonValue server_delta(UdonCall *call) {
    return udon_double(call->args[0].real - call->args[1].real);
}

static UdonValue unique_name(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    return udon_from_utf8(engine->arena, engine_object(engine, api_object(call, 0))->path);
}

static UnityIndexes copies_of(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsPlayer player = api_player_or_nobody(call, 0);
    UnityIndexes copies = {0};
    if (engine->world->player_objects.count > 0 && us_seat(player) >= WORLD_SEATS) {
        udon_unsupported(call, "PlayerObjects are simulated for only %d players", WORLD_SEATS);
    }
    for (uint32_t i = 0; player != US_NOBODY && i < engine->world->player_objects.count; i++) {
        if (engine->world->player_objects.items[i]->seat == us_seat(player)) {
            US_PUSH(engine->arena, copies, i);
        }
    }
    return copies;
}

static UdonValue player_objects(UdonCall *call) {
    const World *world = caller_engine(call)->world;
    const UnityIndexes copies = copies_of(call);
    const UdonValue array = udon_new_array(call, call->external->result, copies.count);
    for (uint32_t i = 0; i < copies.count; i++) {
        udon_array_set(
            array, i,
            object_handle(world->player_objects.items[copies.items[i]]->objects.placed_at));
    }
    return array;
}

// The component may be the template's, or any player's copy of it.
static UdonValue find_in_player_objects(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UnityIndexes copies = copies_of(call);
    const LinkedComponent *like =
        call->args[1].type != NULL ? engine_component(engine, api_component(call, 1)) : NULL;
    for (uint32_t i = 0; like != NULL && i < copies.count; i++) {
        const LinkedFile *copy = engine->world->player_objects.items[copies.items[i]];
        const uint32_t saved = (uint32_t)(like->saved - like->file->scene->components.items);
        if (like->file->scene == copy->scene && in_world(copy->components, saved) != saved) {
            return component_handle(in_world(copy->components, saved));
        }
    }
    return udon_null();
}

bool api_networking(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"GetOwner", "e", get_owner},
        {"IsOwner", "e?e", is_owner},
        {"SetOwner", "ee", set_owner},
        {"get_LocalPlayer", "", local_player},
        {"get_Master get_IsMaster", "", master},
        {"get_IsInstanceOwner get_InstanceOwner", "", api_default},
        {"get_IsClogged", "", is_clogged},
        {"get_IsNetworkSettled IsObjectReady", "?e", is_ready},
        {"GetServerTimeInMilliseconds GetServerTimeInSeconds GetNetworkDateTime", ">o",
         server_time},
        {"CalculateServerDeltaTime", "dd", server_delta},
        {"GetUniqueName", "e", unique_name},
        {"GetPlayerObjects", "e>a", player_objects},
        {"FindComponentInPlayerObjects", "ee", find_in_player_objects}};
    static const UdonMethod players[] = {
        {"IsOwner", ".e", is_owner},
        {"TakeOwnership", ".e", set_owner},
        {"GetPlayerObjects", ".>a", player_objects},
        {"FindComponentInPlayerObjects", ".e", find_in_player_objects}};
    if (external->result != NULL && external->result->kind == UDON_ANY_ARRAY) {
        return false;
    }
    return (api_owner_is(external, "VRCSDKBaseNetworking") && UDON_BIND(external, methods)) ||
           (api_owner_is(external, "VRCSDKBaseVRCPlayerApi") && UDON_BIND(external, players));
}

static UdonValue seconds(const UdonCall *call, UsTime time) {
    return call->external->result->kind == UDON_DOUBLE ? udon_double((double)time / US_SECOND)
                                                       : udon_single((double)time / US_SECOND);
}

static UdonValue uptime(UdonCall *call) {
    return seconds(call, engine_uptime(caller_engine(call)));
}

static UdonValue time_in_world(UdonCall *call) {
    return seconds(call, us_now(client_of_call(call)) - caller_engine(call)->joined_at);
}

static UdonValue frame_period(UdonCall *call) {
    return seconds(call, us_frame_period(client_of_call(call)));
}

static UdonValue frame_count(UdonCall *call) {
    return udon_int(engine_uptime(caller_engine(call)) / us_frame_period(client_of_call(call)));
}

static UdonValue time_scale(UdonCall *call) {
    return seconds(call, US_SECOND);
}

bool api_time(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"get_time get_timeAsDouble get_unscaledTime get_unscaledTimeAsDouble get_fixedTime "
         "get_fixedTimeAsDouble get_fixedUnscaledTime get_realtimeSinceStartup "
         "get_realtimeSinceStartupAsDouble",
         ">n", uptime},
        {"get_timeSinceLevelLoad get_timeSinceLevelLoadAsDouble", ">n", time_in_world},
        {"get_deltaTime get_fixedDeltaTime get_smoothDeltaTime get_unscaledDeltaTime "
         "get_fixedUnscaledDeltaTime",
         ">n", frame_period},
        {"get_frameCount get_renderedFrameCount", "", frame_count},
        {"get_timeScale", ">n", time_scale}};
    return api_owner_is(external, "UnityEngineTime") && UDON_BIND(external, methods);
}
