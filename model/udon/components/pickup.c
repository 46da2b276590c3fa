#include "model/udon/components/pickup.h"

#include "model/props/hand.h"
#include "model/udon/components/carrying.h"
#include "model/udon/components/collider.h"
#include "model/udon/components/object_sync.h"
#include "model/udon/components/player_body.h"
#include "model/udon/components/targets.h"
#include "model/udon/engine/layout.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/player_loop.h"
#include "model/udon/engine/pose.h"

#include <math.h>

enum {
    RIGHT_HAND = 2 // A desktop player's only one.
};

typedef struct Pickup {
    UdonVec home; // Where it is when the platform has it at 0 0 0.
    bool has_home;
    UsVector3 followed;
} Pickup;

static void *new_state(Engine *engine, uint32_t component, const void *original) {
    (void)component;
    (void)original;
    return US_NEW(engine->arena, Pickup, 1);
}

// Null unless a player can carry the object.
static Pickup *pickup_on(Engine *engine, uint32_t object) {
    const LinkedObject *linked = engine_object(engine, object);
    return linked->carrier == &pickup_class && linked->place != UNITY_NONE
               ? engine_component_state(engine, linked->carrier_component, &pickup_class)
               : NULL;
}

UsVector3 pickup_followed(Engine *engine, uint32_t object) {
    const Pickup *pickup = pickup_on(engine, object);
    return pickup != NULL ? pickup->followed : (UsVector3){0};
}

void pickup_set_followed(Engine *engine, uint32_t object, UsVector3 carried) {
    Pickup *pickup = pickup_on(engine, object);
    if (pickup != NULL) {
        pickup->followed = carried;
    }
}

static UdonVec home_of(Engine *engine, uint32_t object, Pickup *pickup) {
    if (!pickup->has_home) {
        const LinkedObject *saved = &engine->world->objects.items[object];
        const UdonVec local = pose_part(&saved->local, POSE_POSITION);
        pickup->home = udon_vec(udon_vector3(pose_to_world(engine, saved->parent, local, true)));
        pickup->has_home = true;
    }
    return pickup->home;
}

uint32_t pickup_held(const Engine *engine) {
    const UsHand hand = us_hand(engine->client);
    return hand.holding ? engine->world->placed_objects.items[hand.object] : UNITY_NONE;
}

void pickup_carry(Engine *engine, UdonVec place) {
    const uint32_t object = pickup_held(engine);
    const UdonVec way = udon_vec_add(place, home_of(engine, object, pickup_on(engine, object)), -1);
    const UsVector3 last = us_pickup_position(engine->client, us_hand(engine->client).object);
    UsVector3 to = {udon_round(way.x), udon_round(way.y), udon_round(way.z)};
    // A script may have taken it away since, and the platform passes on only what is new to it.
    if (to.x == last.x && to.y == last.y && to.z == last.z) {
        to.x = nextafterf(to.x, HUGE_VALF);
    }
    us_move(engine->client, to, 0);
}

static void follow_hand(Engine *engine, uint32_t object) {
    Pickup *pickup = pickup_on(engine, object);
    if (pickup == NULL) {
        return;
    }
    const LinkedObject *saved = &engine->world->objects.items[object];
    const UsVector3 to = us_pickup_position(engine->client, saved->place);
    if (to.x == pickup->followed.x && to.y == pickup->followed.y && to.z == pickup->followed.z) {
        return;
    }
    const UdonVec home = home_of(engine, object, pickup);
    pickup->followed = to;
    LinkedObject *now = &engine_own_object(engine, object)->now;
    const UdonVec place = udon_vec_add(home, (UdonVec){{to.x, to.y, to.z, 0}}, 1);
    pose_put_part(&now->local, POSE_POSITION, pose_from_world(engine, now->parent, place, true));
}

static void drop_if_hidden(Engine *engine) {
    const UsHand hand = us_hand(engine->client);
    if (hand.holding &&
        !engine_is_active(engine, engine->world->placed_objects.items[hand.object])) {
        us_drop(engine->client);
    }
}

static void prepare(World *world) {
    for (uint32_t i = 0; i < world->scene_component_count; i++) {
        LinkedObject *object = &world->objects.items[world->components.items[i].object];
        if (world->components.items[i].saved->kind == UNITY_KIND_PICKUP) {
            object->carrier = &pickup_class;
            object->carrier_component = i;
        }
    }
}

// The platform wants a script on each pickup, and a continuous one to carry a synced position.
static void place_object(Planner *planner, uint32_t object) {
    static const UsScript synced = {"VRCObjectSync", US_SYNC_CONTINUOUS, .is_engine = true,
                                    .update = player_loop_on_moved};
    static const UsScript local = {"VRCPickup", .is_engine = true, .update = player_loop_on_moved};
    if (planner->world->objects.items[object].carrier != &pickup_class) {
        return;
    }
    const bool is_synced = object_sync_is_on(planner->world, object);
    planner->row.pickup = is_synced ? US_SYNCED_PICKUP : US_LOCAL_PICKUP;
    if (is_synced ? !planner->syncs_continuously
                  : planner->row.first_behaviour == planner->placements.count) {
        layout_place(planner, is_synced ? &synced : &local);
    }
}

static void offer_targets(Survey *survey, uint32_t component) {
    if (survey_subject(survey)->components.items[component].saved->kind == UNITY_KIND_PICKUP) {
        survey_add_target(survey, ACTION_GRAB, component);
    }
}

static const char *cannot_grab(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t object = object_named_by(engine->world, args);
    const uint32_t pickup = engine_find(engine, object, UNITY_KIND_PICKUP);
    if (pickup == UNITY_NONE || !member_flag(engine, pickup, "pickupable")) {
        return "they cannot pick it up";
    }
    if (member_flag(engine, pickup, "DisallowTheft") &&
        us_is_held(client, (uint32_t)args[0].number)) {
        return "someone is holding it, and it cannot be stolen";
    }
    const UsObject *row = &engine->world->layout.objects[args[0].number];
    if (row->is_player_object && row->seat != us_seat(us_local_player(client))) {
        return "it is part of another player's PlayerObject";
    }
    const char *obstacle = hand_must_be_empty(client, args);
    return obstacle != NULL ? obstacle : collider_obstacle(engine, object, false);
}

static void grab(UsClient *client, const UsArg *args) {
    player_body_reach(engine_of(client), object_named_by(engine_of(client)->world, args));
    us_grab(client, (uint32_t)args[0].number);
}

static bool draw_grab(const UsDraw *draw, UsArg *args) {
    return targets_draw(draw, ACTION_GRAB, args) != NULL;
}

static bool has_pickups(const World *world) {
    return world->targets->by_action[ACTION_GRAB].count > 0;
}

static const char *after_grab(const World *world) {
    const EventSet use = EVENT_BIT(EVENT_PICKUP_USE_DOWN) | EVENT_BIT(EVENT_PICKUP_USE_UP);
    const char *carry = (world->events_taken & use) == 0 ? carrying_best_action(world) : NULL;
    return carry != NULL ? carry : "press";
}

static bool holds(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsHand hand = us_hand(engine->client);
    return hand.holding && hand.object == engine_object(engine, arg_object(call, 0))->place;
}

static UdonValue is_held(UdonCall *call) {
    return udon_bool(holds(call));
}

static UdonValue current_hand(UdonCall *call) {
    return udon_enum(call->external->result, holds(call) ? RIGHT_HAND : 0);
}

static UdonValue current_player(UdonCall *call) {
    return player_handle(holds(call) ? us_local_player(caller_engine(call)->client) : US_NOBODY);
}

static UdonValue drop(UdonCall *call) {
    if (holds(call)) {
        us_drop(caller_engine(call)->client);
    }
    return udon_null();
}

static UdonValue pickup_in_hand(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsHand hand = us_hand(engine->client);
    if (arg_player(call, 0) != us_local_player(engine->client) || !hand.holding ||
        call->args[1].integer != RIGHT_HAND) {
        return udon_null();
    }
    return component_handle(
        engine_find(engine, engine->world->placed_objects.items[hand.object], UNITY_KIND_PICKUP));
}

static const UdonRow rows[] = {
    {"get_IsHeld", ".>o", .run = is_held},
    {"get_currentHand", ".>o", .run = current_hand},
    {"get_currentPlayer", ".>o", .run = current_player},
    {"Drop", ".?e", .run = drop, .effects = UDON_CALLS},
    INERT_ROW("PlayHaptics", ".*"),
    INERT_ROW("GenerateHapticEvent", ".*"),
    PROPERTY_ROWS("pickupable"),
    PROPERTY_ROWS("DisallowTheft"),
    PROPERTY_ROWS("proximity"),
    PROPERTY_ROWS("orientation"),
    PROPERTY_ROWS("AutoHold"),
    PROPERTY_ROWS("ExactGrip"),
    PROPERTY_ROWS("ExactGun"),
    PROPERTY_ROWS("InteractionText"),
    PROPERTY_ROWS("UseText"),
    PROPERTY_ROWS("allowManipulationWhenEquipped"),
    PROPERTY_ROWS("ThrowVelocityBoostScale"),
    PROPERTY_ROWS("ThrowVelocityBoostMinSpeed"),
};

static const UdonRow player_rows[] = {{"GetPickupInHand", ".e", .run = pickup_in_hand}};

static const UdonTable externs[] = {{"VRCSDKBaseVRC_Pickup", UDON_ROWS(rows)},
                                    {"VRCSDKBaseVRCPlayerApi", UDON_ROWS(player_rows)},
                                    {0}};

static const UsAction grab_action = {"grab",
                                     {OBJECT_PARAM},
                                     grab,
                                     cannot_grab,
                                     "Take a pickup, even from another's hand",
                                     .weight = HAND_GRAB_WEIGHT,
                                     .next = "press",
                                     .draw = draw_grab};
static const UsAction hand_actions[HAND_ACTION_COUNT] = {HAND_ACTIONS(false)};
static const ComponentAction actions[] = {
    {ACTION_GRAB, &grab_action, has_pickups, true, after_grab},
    {ACTION_DROP, &hand_actions[HAND_DROP], has_pickups, .is_essential = false},
    {ACTION_PRESS, &hand_actions[HAND_PRESS], has_pickups, .is_essential = true},
    {ACTION_RELEASE, &hand_actions[HAND_RELEASE], has_pickups, .is_essential = false},
    {ACTION_MOVE, &hand_actions[HAND_MOVE], has_pickups, .is_essential = true}};

const ComponentClass pickup_class = {"VRCPickup",
                                     externs,
                                     actions,
                                     US_COUNT(actions),
                                     .events = EVENT_BIT(EVENT_PICKUP) | EVENT_BIT(EVENT_DROP) |
                                               EVENT_BIT(EVENT_PICKUP_USE_DOWN) |
                                               EVENT_BIT(EVENT_PICKUP_USE_UP),
                                     .prepare = prepare,
                                     .place_object = place_object,
                                     .offer_targets = offer_targets,
                                     .new_state = new_state,
                                     .on_hierarchy_changed = drop_if_hidden,
                                     .before_position_is_read = follow_hand};
