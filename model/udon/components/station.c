// VRCStation. Only the local player can be seated or unseated.
#include "model/udon/components/occupancy.h"

typedef enum Move {
    SIT_DOWN,
    GET_UP
} Move;

static UdonValue use_station(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = arg_object(call, 0);
    if (engine_object(engine, object)->place == UNITY_NONE) {
        udon_cannot_answer(call, "a station made by Instantiate is not simulated");
    }
    if (arg_player_or_nobody(call, 1) == us_local_player(engine->client)) {
        (call->variant == SIT_DOWN ? occupancy_enter : occupancy_exit)(engine, object, true);
    }
    return udon_null();
}

static UdonValue use_attached_station(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = caller(call)->object;
    if (arg_player(call, 0) == us_local_player(engine->client) &&
        engine_object(engine, object)->place != UNITY_NONE &&
        engine_find(engine, object, UNITY_KIND_STATION) != UNITY_NONE) {
        occupancy_enter(engine, object, true);
    }
    return udon_null();
}

static const UdonRow rows[] = {
    {"UseStation", ".e", use_station, SIT_DOWN, .effects = UDON_CALLS},
    {"ExitStation", ".e", use_station, GET_UP, .effects = UDON_CALLS},
    PROPERTY_ROWS("disableStationExit"),
    PROPERTY_ROWS("canUseStationFromStation"),
    PROPERTY_ROWS("seated"),
    PROPERTY_ROWS("PlayerMobility"),
    PROPERTY_ROWS("stationEnterPlayerLocation"),
    PROPERTY_ROWS("stationExitPlayerLocation"),
};

static const UdonRow player_rows[] = {
    {"UseAttachedStation", ".", .run = use_attached_station, .effects = UDON_CALLS}};

static const UdonTable externs[] = {{"VRCSDKBaseVRCStation", UDON_ROWS(rows)},
                                    {"VRCSDKBaseVRCPlayerApi", UDON_ROWS(player_rows)},
                                    {0}};

const ComponentClass station_class = {"VRCStation", .externs = externs};
