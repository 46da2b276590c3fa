// A player's body. Everyone is on a desktop, stands still in a place of their own, and faces
// forward.
#include "model/udon/components/occupancy.h"

#include "model/udon/engine/members.h"
#include "model/udon/engine/timers.h"

#define EYE_HEIGHT 1.6

static UdonValue position_at(UdonCall *call, double height) {
    return udon_vector(UDON_VECTOR3, 2.0 * us_seat(arg_player(call, 0)), height, 0, 0);
}

static UdonValue position(UdonCall *call) {
    return position_at(call, call->count > 1 ? 1 : 0);
}

static UdonValue rotation(UdonCall *call) {
    arg_player(call, 0);
    return udon_vector(UDON_QUATERNION, 0, 0, 0, 1);
}

// Made once for each point, or an Update that asks would fill the run's memory.
static UdonValue tracking_data(UdonCall *call) {
    enum {
        HEAD,
        LEFT_HAND,
        RIGHT_HAND
    };
    Engine *engine = caller_engine(call);
    const uint64_t point = (uint64_t)call->args[1].integer;
    arg_player(call, 0);
    if (member_find(engine, call->args[0], point) == NULL) {
        const double height = point == HEAD ? EYE_HEIGHT : point <= RIGHT_HAND ? 1 : 0;
        const Member members[] = {{member_key("position"), position_at(call, height)},
                                  {member_key("rotation"), rotation(call)}};
        member_set(engine, call->args[0], point,
                   engine_new_object(engine, call->external->result, members, US_COUNT(members)));
    }
    return *member_find(engine, call->args[0], point);
}

static UdonValue is_grounded(UdonCall *call) {
    return udon_bool(arg_player(call, 0) != US_NOBODY);
}

static UdonValue at_rest(UdonCall *call) {
    arg_player(call, 0);
    return give_default(call);
}

// Takes the local player out of any station and trigger, and tells only their own client.
static void respawn(Engine *engine) {
    const UdonValue player = player_handle(us_local_player(engine->client));
    occupancy_exit(engine, UNITY_NONE, true);
    for (uint32_t i = 0, count = engine->behaviours.count; i < count; i++) {
        behaviour_raise(engine->behaviours.items[i], EVENT_PLAYER_RESPAWN, player);
    }
    occupancy_exit(engine, UNITY_NONE, false);
}

static void finish_respawn(Engine *engine, const Timer *timer) {
    (void)timer;
    respawn(engine);
}

static void finish_teleport(Engine *engine, const Timer *timer) {
    (void)timer;
    occupancy_exit(engine, UNITY_NONE, false);
}

static UdonValue start_respawn(UdonCall *call) {
    Engine *engine = caller_engine(call);
    if (arg_player(call, 0) == us_local_player(engine->client)) {
        timers_add(engine, 0, (Timer){.fire = finish_respawn});
    }
    return udon_null();
}

// The player's pose stays as it is, but on the next frame they are out of any trigger.
static UdonValue teleport(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UsPlayer player = arg_player(call, 0);
    if (player == us_local_player(engine->client) &&
        occupancy_find(engine, player, UNITY_NONE, false) != NULL) {
        timers_add(engine, 0, (Timer){.fire = finish_teleport});
    }
    return udon_null();
}

static void choose_respawn(UsClient *client, const UsArg *args) {
    (void)args;
    respawn(engine_of(client));
}

static bool is_respawn_taken(const World *world) {
    return (world->events_taken & EVENT_BIT(EVENT_PLAYER_RESPAWN)) != 0;
}

static const UdonCaveat standing = {
    UDON_APPROXIMATE, "poses",
    .text = "each player stands still in a place of their own, even after a teleport or a respawn"};

static const UdonRow rows[] = {
    {"GetPosition", ".", .run = position, .caveat = &standing},
    {"GetBonePosition", ".e", .run = position, .caveat = &standing},
    {"GetRotation", ".", .run = rotation, .caveat = &standing},
    {"GetBoneRotation", ".e", .run = rotation, .caveat = &standing},
    {"GetTrackingData", ".e>e", .run = tracking_data, .caveat = &standing},
    {"IsPlayerGrounded", ".", .run = is_grounded, .caveat = &standing},
    {"GetVelocity", ".", .run = at_rest, .caveat = &standing},
    {"SetVelocity", ".3", .run = at_rest, .caveat = &standing},
    {"Respawn", ".*", .run = start_respawn, .effects = UDON_CALLS, .caveat = &standing},
    {"TeleportTo", ".*", .run = teleport, .effects = UDON_CALLS, .caveat = &standing},
};

static const UdonRow tracking_rows[] = {STRUCT_ROW("position"), STRUCT_ROW("rotation")};

static const UdonTable externs[] = {
    {"VRCSDKBaseVRCPlayerApi", UDON_ROWS(rows)},
    {"VRCSDKBaseVRCPlayerApiTrackingData", UDON_ROWS(tracking_rows)},
    {0}};

static const UsAction respawn_action = {"respawn", .perform = choose_respawn,
                                        .about = "Choose Respawn in the menu", .weight = 2};
static const ComponentAction actions[] = {
    {ACTION_RESPAWN, &respawn_action, is_respawn_taken, false}};

const ComponentClass player_body_class = {"player", externs, actions, US_COUNT(actions),
                                          .events = EVENT_BIT(EVENT_PLAYER_RESPAWN)};
