// Networking: ownership, the master and the server's clock; and what a send or an arrival reports.
#include "model/udon/externs/scene.h"

#include "model/udon/engine/host.h"
#include "model/udon/externs/dotnet/calendar.h"

#include <udonsim/traffic.h>

// The server's clock has run for a while when the instance opens.
#define SERVER_START_US (INT64_C(100000) * US_SECOND)

static UsClient *client_of_call(const UdonCall *call) {
    return caller_engine(call)->client;
}

static UsPlayer owner_at(UdonCall *call, uint32_t index) {
    const Engine *engine = caller_engine(call);
    const uint32_t object = arg_object_or_none(call, index);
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
        call->count == 2 ? arg_player_or_nobody(call, 0) : us_local_player(client_of_call(call));
    return udon_bool(player != US_NOBODY && owner_at(call, call->count - 1) == player);
}

static UdonValue set_owner(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    count_network_call(call);
    const uint32_t object = arg_object_or_none(call, 1);
    if (object != UNITY_NONE &&
        engine_object(engine, object)->place < engine->world->layout.object_count) {
        us_set_owner(engine->client, engine_object(engine, object)->place,
                     arg_player_or_nobody(call, 0));
    }
    return udon_null();
}

static UdonValue local_player(UdonCall *call) {
    const UsClient *client = client_of_call(call);
    const bool is_gone = us_is_leaving(client) && us_assumed(client, US_EXIT_PLAYER_NULL) != 0;
    return player_handle(is_gone ? US_NOBODY : us_local_player(client));
}

static UdonValue master(UdonCall *call) {
    return player_handle(us_master(client_of_call(call)));
}

static UdonValue is_master(UdonCall *call) {
    const UsClient *client = client_of_call(call);
    return udon_bool(us_master(client) == us_local_player(client));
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
        return udon_bits(UDON_DATE_TIME, (uint64_t)engine_network_ticks(caller_engine(call)),
                         UDON_UTC);
    }
}

static UdonValue server_delta(UdonCall *call) {
    return udon_double(call->args[0].real - call->args[1].real);
}

static UdonValue unique_name(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    return udon_from_utf8(engine->arena, engine_object(engine, arg_object(call, 0))->path);
}

// Time.realtimeSinceStartup, less how far behind this client's picture of that player or object is.
static UdonValue simulation_time(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsPlayer source = handle_kind(call->args[0]) == HANDLE_PLAYER
                                ? arg_player_or_nobody(call, 0)
                                : owner_at(call, 0);
    const bool is_remote = source != US_NOBODY && source != us_local_player(engine->client);
    const UsTime behind = is_remote ? us_usual_delay(engine->client) : 0;
    return udon_single((double)(engine_uptime(engine) - behind) / US_SECOND);
}

static const UdonCaveat steady_delay = {
    UDON_APPROXIMATE, "simulation time",
    .text = "others are always behind by the usual delay of a message, even while they lag"};

// Who owns what changes only with news from the platform, which wakes every Update.
static const UdonRow rows[] = {
    {"GetOwner", "e", .run = get_owner, .effects = UDON_STABLE},
    {"IsOwner", "e?e", .run = is_owner, .effects = UDON_STABLE},
    {"SetOwner", "ee", .run = set_owner, .effects = UDON_CALLS, .needs = NEEDS_PROBE},
    {"get_LocalPlayer", "", .run = local_player, .effects = UDON_STABLE},
    {"get_Master", "", .run = master},
    {"get_IsMaster", "", .run = is_master, .effects = UDON_STABLE},
    {"get_IsInstanceOwner", "", .run = give_default},
    {"get_InstanceOwner", "", .run = give_default},
    {"get_IsClogged", "", .run = is_clogged, .effects = UDON_POLLS},
    {"get_IsNetworkSettled", "", .run = is_ready},
    {"IsObjectReady", "e", .run = is_ready},
    {"GetServerTimeInMilliseconds", ">i", .run = server_time, .effects = UDON_POLLS},
    {"GetServerTimeInSeconds", ">n", .run = server_time, .effects = UDON_POLLS},
    {"GetNetworkDateTime", ">w", .run = server_time, .effects = UDON_POLLS},
    {"CalculateServerDeltaTime", "dd", .run = server_delta},
    {"SimulationTime", "e>f", .run = simulation_time, .effects = UDON_POLLS,
     .caveat = &steady_delay},
    {"GetUniqueName", "e", .run = unique_name},
};

static const UdonRow player_rows[] = {
    {"IsOwner", ".e", .run = is_owner, .effects = UDON_STABLE},
    {"TakeOwnership", ".e", .run = set_owner, .effects = UDON_CALLS, .needs = NEEDS_PROBE},
    {"SimulationTime", ".>f", .run = simulation_time, .effects = UDON_POLLS,
     .caveat = &steady_delay},
};

static const UdonRow sent_rows[] = {STRUCT_ROW("success"), STRUCT_ROW("byteCount")};
static const UdonRow arrived_rows[] = {STRUCT_ROW("sendTime"), STRUCT_ROW("receiveTime"),
                                       STRUCT_ROW("isFromStorage")};

const UdonTable networking_tables[] = {
    {"VRCSDKBaseNetworking", UDON_ROWS(rows)},
    {"VRCSDKBaseVRCPlayerApi", UDON_ROWS(player_rows)},
    {"VRCUdonCommonSerializationResult", UDON_ROWS(sent_rows)},
    {"VRCUdonCommonDeserializationResult", UDON_ROWS(arrived_rows)},
    {0}};
