// A player's body, as scripts see it and as actions move it. Everyone is on a desktop, and upright.
// Nobody waits to get to what they use: they are there at once, and have a velocity for a moment.
#include "model/udon/components/player_body.h"

#include "model/udon/components/collider.h"
#include "model/udon/components/journey.h"
#include "model/udon/components/occupancy.h"
#include "model/udon/components/targets.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"
#include "model/udon/engine/timers.h"

#include <math.h>

#define EYE_HEIGHT 1.6
#define HAND_HEIGHT 1.0
#define REACH_HEIGHT 2.0
#define ARMS_LENGTH 0.5
#define WALK_SPEED 2.0 // VRChat's default, in metres a second.
#define STEP_TIME (200 * US_MS)
#define WALK_TIME_MAX (3 * US_SECOND)

static bool is_noticed(const World *world) {
    return (world->needs & NEEDS_BODIES) != 0;
}

static bool is_seated(const Engine *engine) {
    return occupancy_find(engine, us_local_player(engine->client), UNITY_NONE, true) != NULL;
}

static UdonVec own_place(Engine *engine) {
    return journey_place(engine, us_local_player(engine->client));
}

static void go(Engine *engine, UdonVec to, bool is_gradual) {
    const UdonVec way = udon_vec_add(to, own_place(engine), -1);
    const double length = udon_vec_length(way);
    if (!(length > 0.01) || !isfinite(length)) {
        return;
    }
    const double walk_ms = fmin(1000 * length / WALK_SPEED, (double)WALK_TIME_MAX / (double)US_MS);
    const UdonVec level = {{way.x, 0, way.z, 0}};
    const Journey journey = {
        to, udon_vec_scale(way, is_gradual ? 1000 / ceil(walk_ms) : WALK_SPEED / length),
        journey_heading_of(udon_quat_look(level, (UdonVec){{0, 1, 0, 0}})),
        is_gradual ? (UsTime)ceil(walk_ms) * US_MS : STEP_TIME, is_gradual};
    journey_begin(engine, journey);
}

// An arm's length short of it. The floor is unknown, so they keep their height if that will do.
static UdonVec place_beside(Engine *engine, uint32_t object) {
    const UdonVec here = own_place(engine);
    const UdonVec there = pose_world(engine, object, POSE_POSITION);
    const UdonVec way = {{there.x - here.x, 0, there.z - here.z, 0}};
    const double length = udon_vec_length(way);
    UdonVec place = udon_vec_add(here, way, length > ARMS_LENGTH ? 1 - ARMS_LENGTH / length : 0);
    place.y = udon_clamp(here.y, there.y - REACH_HEIGHT, there.y);
    return place;
}

void player_body_reach(Engine *engine, uint32_t object) {
    if (is_noticed(engine->world) && !is_seated(engine)) {
        go(engine, place_beside(engine, object), false);
    }
}

void player_body_cross(Engine *engine, uint32_t object, bool enters) {
    if (!is_noticed(engine->world)) {
        return;
    }
    const uint32_t collider = collider_on(engine, object, true);
    const Solid solid = collider != UNITY_NONE
                            ? collider_extent(engine, collider)
                            : solid_ball(pose_world(engine, object, POSE_POSITION), 0);
    const Solid box = solid_bounds(&solid);
    UdonVec place = box.centre;
    place.y = udon_clamp(own_place(engine).y, place.y - box.extents.y, place.y);
    place.z -= enters ? 0 : box.extents.z + ARMS_LENGTH;
    go(engine, place, false);
}

// An Update that follows a walker must not sleep.
static UdonVec place_at(UdonCall *call, double height) {
    Engine *engine = caller_engine(call);
    const UsPlayer player = arg_player(call, 0);
    UdonVec place = journey_place(engine, player);
    place.y += height;
    call->machine->watch.has_polled |= journey_is_under_way(engine, player);
    return place;
}

static UdonValue position(UdonCall *call) {
    return udon_vector3(place_at(call, call->count > 1 ? HAND_HEIGHT : 0));
}

static UdonValue rotation(UdonCall *call) {
    const double heading = journey_heading(caller_engine(call), arg_player(call, 0));
    return udon_vec_value(UDON_QUATERNION,
                          udon_quat_about((UdonVec){{0, 1, 0, 0}}, heading * UDON_DEGREE));
}

static UdonValue velocity(UdonCall *call) {
    return udon_vector3(journey_velocity(caller_engine(call), arg_player(call, 0)));
}

static bool has_members(UdonValue data, const Member *members, uint32_t count) {
    const Members *own = &((const RuntimeObject *)data.handle.pointer)->members;
    bool has_all = true;
    for (uint32_t i = 0; i < count; i++) {
        has_all &= udon_identical(own->items[i].value, members[i].value);
    }
    return has_all;
}

// Made anew only when it has changed, or an Update that asks would fill the run's memory.
static UdonValue tracking_data(UdonCall *call) {
    enum {
        HEAD,
        LEFT_HAND,
        RIGHT_HAND
    };
    Engine *engine = caller_engine(call);
    const uint64_t point = (uint64_t)call->args[1].integer;
    const double height = point == HEAD ? EYE_HEIGHT : point <= RIGHT_HAND ? HAND_HEIGHT : 0;
    const Member members[] = {{member_key("position"), udon_vector3(place_at(call, height))},
                              {member_key("rotation"), rotation(call)}};
    const UdonValue *last = member_find(engine, call->args[0], point);
    if (last != NULL && has_members(*last, members, US_COUNT(members))) {
        return *last;
    }
    const UdonValue data =
        engine_new_object(engine, call->external->result, members, US_COUNT(members));
    member_set(engine, call->args[0], point, data);
    return data;
}

static UdonValue is_grounded(UdonCall *call) {
    return udon_bool(arg_player(call, 0) != US_NOBODY);
}

static UdonValue keep_velocity(UdonCall *call) {
    arg_player(call, 0);
    return give_default(call);
}

// Takes the local player out of any station and trigger, and tells only their own client.
static void respawn(Engine *engine, uint32_t spawn) {
    const UdonValue player = player_handle(us_local_player(engine->client));
    occupancy_exit(engine, UNITY_NONE, true);
    if (is_noticed(engine->world)) {
        journey_begin(engine, journey_to_spawn(engine, spawn));
    }
    for (uint32_t i = 0, count = engine->behaviours.count; i < count; i++) {
        behaviour_raise(engine->behaviours.items[i], EVENT_PLAYER_RESPAWN, player);
    }
    occupancy_exit(engine, UNITY_NONE, false);
}

static void finish_respawn(Engine *engine, const Timer *timer) {
    respawn(engine, timer->number);
}

static void finish_teleport(Engine *engine, const Timer *timer) {
    (void)timer;
    occupancy_exit(engine, UNITY_NONE, false);
}

static UdonValue start_respawn(UdonCall *call) {
    Engine *engine = caller_engine(call);
    if (arg_player(call, 0) == us_local_player(engine->client)) {
        const uint32_t spawn = call->count > 1 ? (uint32_t)call->args[1].integer
                                               : us_seat(us_local_player(engine->client));
        timers_add(engine, 0, (Timer){.fire = finish_respawn, .number = spawn});
    }
    return udon_null();
}

// On the next frame they are out of any trigger.
static UdonValue teleport(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UsPlayer player = arg_player(call, 0);
    if (player != us_local_player(engine->client)) {
        return udon_null();
    }
    if (is_noticed(engine->world)) {
        journey_begin(engine, (Journey){.to = udon_vec(call->args[1]),
                                        .heading = journey_heading_of(udon_vec(call->args[2]))});
    }
    if (occupancy_find(engine, player, UNITY_NONE, false) != NULL) {
        timers_add(engine, 0, (Timer){.fire = finish_teleport});
    }
    return udon_null();
}

static const char *cannot_walk(UsClient *client, const UsArg *args) {
    const Engine *engine = engine_of(client);
    return is_seated(engine) ? "they are sitting in a station"
                             : out_of_sight(engine, object_named_by(engine->world, args));
}

static void walk_to(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    if (is_noticed(engine->world)) {
        go(engine, place_beside(engine, object_named_by(engine->world, args)), true);
    }
}

// A script that asks where a player is mostly compares that with its own place.
static bool draw_walk(const UsDraw *draw, UsArg *args) {
    const World *world = draw->model->data;
    const UnityIndexes *order = &world->start_order;
    const uint32_t first = us_random_below(draw->random, order->count);
    for (uint32_t i = 0; i < order->count; i++) {
        const LinkedBehaviour *behaviour =
            &world->behaviours.items[order->items[(first + i) % order->count]];
        const LinkedObject *object = &world->objects.items[behaviour->object];
        if ((behaviour->program->needs & NEEDS_BODIES) != 0 &&
            world->targets->is_in_scope[behaviour->object]) {
            args[0] = (UsArg){.given = true, .number = object->place, .text = object->path};
            return true;
        }
    }
    return false;
}

static void choose_respawn(UsClient *client, const UsArg *args) {
    (void)args;
    respawn(engine_of(client), us_seat(us_local_player(client)));
}

static bool is_respawn_taken(const World *world) {
    return (world->events_taken & EVENT_BIT(EVENT_PLAYER_RESPAWN)) != 0;
}

static const UdonCaveat standing = {
    UDON_APPROXIMATE, "poses",
    .text = "a player stands where they last walked, teleported or used something, and never "
            "jumps, falls or moves a limb"};

#define ASKS .effects = UDON_READS, .caveat = &standing, .needs = NEEDS_BODIES

static const UdonRow rows[] = {
    {"GetPosition", ".", .run = position, ASKS},
    {"GetBonePosition", ".e", .run = position, ASKS},
    {"GetRotation", ".", .run = rotation, ASKS},
    {"GetBoneRotation", ".e", .run = rotation, ASKS},
    {"GetTrackingData", ".e>e", .run = tracking_data, ASKS},
    {"IsPlayerGrounded", ".", .run = is_grounded, .caveat = &standing},
    {"GetVelocity", ".", .run = velocity, ASKS | NEEDS_PLAYER_SPEED},
    {"SetVelocity", ".3", .run = keep_velocity, .caveat = &standing},
    {"Respawn", ".*", .run = start_respawn, .effects = UDON_CALLS, .caveat = &standing},
    {"TeleportTo", ".3q*", .run = teleport, .effects = UDON_CALLS, .caveat = &standing},
};

static const UdonRow tracking_rows[] = {STRUCT_ROW("position"), STRUCT_ROW("rotation")};

static const UdonTable externs[] = {
    {"VRCSDKBaseVRCPlayerApi", UDON_ROWS(rows)},
    {"VRCSDKBaseVRCPlayerApiTrackingData", UDON_ROWS(tracking_rows)},
    {0}};

static const UsAction respawn_action = {"respawn", .perform = choose_respawn,
                                        .about = "Choose Respawn in the menu", .weight = 2};
static const UsAction walk_action = {
    "walk to",   {OBJECT_PARAM},   walk_to, cannot_walk, "Walk up to the object in a straight line",
    .weight = 2, .draw = draw_walk};
static const ComponentAction actions[] = {
    {ACTION_RESPAWN, &respawn_action, .is_possible = is_respawn_taken},
    {ACTION_WALK_TO, &walk_action, .is_possible = is_noticed}};

const ComponentClass player_body_class = {"player", externs, actions, US_COUNT(actions),
                                          .events = EVENT_BIT(EVENT_PLAYER_RESPAWN)};
