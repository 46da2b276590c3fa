// VRChat's own components: pickups, stations, object pools, object sync and PhysBones.
#include "model/udon/engine/arguments.h"

#include "model/udon/components/pool.h"
#include "model/udon/components/stays.h"
#include "model/udon/engine/pose.h"

#include <udonsim/pickup.h>

enum {
    RIGHT_HAND = 2 // A desktop player's only one.
};

static bool holds(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsHand hand = us_hand(engine->client);
    return hand.holding && hand.object == engine_object(engine, api_object(call, 0))->place;
}

// Only the holder's client knows that a pickup is held.
static UdonValue holder(UdonCall *call) {
    const bool is_held = holds(call);
    switch (call->variant) {
    case 0: return udon_bool(is_held);
    case 1: return udon_enum(call->external->result, is_held ? RIGHT_HAND : 0);
    default:
        return is_held ? player_handle(us_local_player(caller_engine(call)->client)) : udon_null();
    }
}

static UdonValue drop(UdonCall *call) {
    if (holds(call)) {
        us_drop(caller_engine(call)->client);
    }
    return api_resume(call);
}

static UdonValue pickup_in_hand(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsHand hand = us_hand(engine->client);
    if (api_player(call, 0) != us_local_player(engine->client) || !hand.holding ||
        call->args[1].integer != RIGHT_HAND) {
        return udon_null();
    }
    return component_handle(
        engine_find(engine, engine->world->placed_objects.items[hand.object], UNITY_KIND_PICKUP));
}

static UdonValue use_station(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = api_object(call, 0);
    if (engine_object(engine, object)->place == UNITY_NONE) {
        udon_unsupported(call, "a station made by Instantiate is not simulated");
    }
    if (api_player_or_nobody(call, 1) == us_local_player(engine->client)) {
        (call->variant == 0 ? stays_enter : stays_exit)(engine, object, true);
    }
    return api_resume(call);
}

static UdonValue spawn(UdonCall *call) {
    const UdonValue object =
        pool_spawn(caller_engine(call), api_component_of_kind(call, 0, UNITY_KIND_OBJECT_POOL));
    api_resume(call);
    return object;
}

static UdonValue give_back(UdonCall *call) {
    pool_return(caller_engine(call), api_component_of_kind(call, 0, UNITY_KIND_OBJECT_POOL),
                call->args[1]);
    return api_resume(call);
}

static UdonValue respawn(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = api_object(call, 0);
    const Pose *home = &engine->world->objects.items[engine_node(engine, object)->origin].local;
    const float *at = home->position;
    const float *turn = home->rotation;
    pose_set_local(engine, object, POSE_POSITION, (UdonVec){{at[0], at[1], at[2], 0}});
    pose_set_local(engine, object, POSE_ROTATION, (UdonVec){{turn[0], turn[1], turn[2], turn[3]}});
    return udon_null();
}

static UdonValue teleport(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = api_object(call, 0);
    const uint32_t target = api_object(call, 1);
    pose_set_world(engine, object, POSE_POSITION, pose_world(engine, target, POSE_POSITION));
    pose_set_world(engine, object, POSE_ROTATION, pose_world(engine, target, POSE_ROTATION));
    return udon_null();
}

static UdonValue shuffle(UdonCall *call) {
    pool_shuffle(caller_engine(call), api_component_of_kind(call, 0, UNITY_KIND_OBJECT_POOL));
    return udon_null();
}

static UdonValue bone_at_rest(UdonCall *call) {
    gaps_guess(api_caller(call), "a PhysBone being taken to be at rest");
    return api_default(call);
}

bool api_devices(UdonExtern *external) {
    static const UdonMethod pickups[] = {
        {"get_IsHeld get_currentHand get_currentPlayer", ".>o", holder},
        {"Drop", ".?e", drop},
        {"PlayHaptics GenerateHapticEvent", ".*", api_do_nothing}};
    static const UdonMethod players[] = {{"GetPickupInHand", ".e", pickup_in_hand}};
    static const UdonMethod stations[] = {{"UseStation ExitStation", ".e", use_station}};
    static const UdonMethod pools[] = {
        {"TryToSpawn", ".", spawn}, {"Return", ".e", give_back}, {"Shuffle", ".", shuffle}};
    static const UdonMethod syncs[] = {{"Respawn", ".", respawn}, {"TeleportTo", ".e", teleport}};
    static const UdonMethod bones[] = {
        {"get_Stretch get_Squish get_Angle get_IsGrabbed get_IsPosed", ".>o", bone_at_rest}};
    switch (
        udon_word_index("VRCSDK3ComponentsVRCPickup VRCSDKBaseVRC_Pickup VRCSDKBaseVRCPlayerApi "
                        "VRCSDK3ComponentsVRCStation VRCSDKBaseVRCStation "
                        "VRCSDK3ComponentsVRCObjectPool VRCSDK3ComponentsVRCObjectSync "
                        "VRCSDK3DynamicsPhysBoneComponentsVRCPhysBone",
                        external->owner->name)) {
    case 0:
    case 1: return UDON_BIND(external, pickups);
    case 2: return UDON_BIND(external, players);
    case 3:
    case 4: return UDON_BIND(external, stations);
    case 5: return UDON_BIND(external, pools);
    case 6: return UDON_BIND(external, syncs);
    case 7: return UDON_BIND(external, bones);
    default: return false;
    }
}
