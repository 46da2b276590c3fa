// A collider is a target only if, in the saved scene, some pickup could touch it and a script would
// hear of that. Written lines may name any object.
#include "model/udon/components/carrying.h"

#include "model/props/hand.h"
#include "model/udon/components/flight.h"
#include "model/udon/components/pickup.h"
#include "model/udon/components/player_body.h"
#include "model/udon/components/shapes.h"
#include "model/udon/components/targets.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"

#define TOSS_LENGTH 0.25
#define PRESSED_IN 0.002 // So that rounding does not part what has just touched.

enum {
    PLAIN_TARGETS_MAX = 3 // One wall is much like another to a pickup that listens for collisions.
};

// Where the pickup's origin must be for it to touch the target: in the middle of a trigger, but
// only up against anything solid.
static UdonVec touching_place(Engine *engine, uint32_t pickup, uint32_t target) {
    const uint32_t own = collider_on(engine, pickup, false);
    const uint32_t other = collider_on(engine, target, true);
    if (own == UNITY_NONE || other == UNITY_NONE) {
        return pose_world(engine, target, POSE_POSITION);
    }
    const Solid probe = collider_extent(engine, own);
    const Solid goal = collider_extent(engine, other);
    UdonVec way = udon_vec_add(goal.centre, probe.centre, -1);
    const UdonVec direction = udon_vec_normalized(way);
    Contact contact;
    if (!member_flag(engine, own, "isTrigger") && !member_flag(engine, other, "isTrigger") &&
        solid_sweep(probe, direction, &goal, &contact)) {
        way = udon_vec_scale(direction, contact.distance + PRESSED_IN);
    }
    return udon_vec_add(pose_world(engine, pickup, POSE_POSITION), way, 1);
}

static const char *cannot_take(UsClient *client, const UsArg *args) {
    const Engine *engine = engine_of(client);
    const char *obstacle = hand_must_hold(client, args);
    if (obstacle != NULL || !args[0].given) {
        return obstacle;
    }
    const uint32_t target = object_named_by(engine->world, args);
    for (uint32_t at = target; at != UNITY_NONE; at = engine_object(engine, at)->parent) {
        if (at == pickup_held(engine)) {
            return "it is the pickup that they hold, or a part of it";
        }
    }
    return out_of_sight(engine, target);
}

static void move_to(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t target = object_named_by(engine->world, args);
    player_body_reach(engine, target);
    pickup_carry(engine, touching_place(engine, pickup_held(engine), target));
}

// OnDrop comes first, and may free the body or fix it.
static void throw_pickup(UsClient *client, const UsArg *args) {
    Engine *engine = engine_of(client);
    const uint32_t pickup = pickup_held(engine);
    us_drop(client);
    const uint32_t body = engine_find_named(engine, pickup, "Rigidbody");
    if (body == UNITY_NONE || !flight_is_free(engine, body)) {
        return;
    }
    flight_tumble(engine, body);
    const UdonVec here = pose_world(engine, pickup, POSE_POSITION);
    flight_throw(engine, body,
                 args[0].given
                     ? touching_place(engine, pickup, object_named_by(engine->world, args))
                     : udon_vec_add(here, (UdonVec){{0, 0, 1, 0}}, TOSS_LENGTH));
}

static const LinkedObject *object_with(const World *world, uint32_t component) {
    return &world->objects.items[world->components.items[component].object];
}

static bool is_throwable(const World *world, uint32_t component) {
    const SavedComponent *saved = world->components.items[component].saved;
    return object_with(world, component)->carrier == &pickup_class &&
           us_same(saved->name, "Rigidbody") && !unity_flag(saved->properties, "m_IsKinematic");
}

static bool asks_for_poses(const LinkedProgram *program) {
    bool asks = false;
    for (uint32_t i = 0; program != NULL && i < program->code.externs.count; i++) {
        const char *signature = program->code.externs.items[i]->signature;
        asks |= us_starts_with(signature, "UnityEngineTransform.") ||
                us_starts_with(signature, "UnityEngineRigidbody.");
    }
    return asks;
}

static bool watches_itself(const World *world, const LinkedObject *object) {
    bool watches = false;
    for (uint32_t i = 0; i < object->components.count; i++) {
        const uint32_t behaviour = world->components.items[object->components.items[i]].behaviour;
        watches |=
            behaviour != UNITY_NONE && asks_for_poses(world->behaviours.items[behaviour].program);
    }
    return watches;
}

static bool is_throw_noticed(const World *world) {
    bool is_noticed = world->targets->by_action[ACTION_THROW].count > 0;
    for (uint32_t i = 0; i < world->scene_component_count && !is_noticed; i++) {
        is_noticed = is_throwable(world, i) && ((world->needs & NEEDS_MOTION) != 0 ||
                                                watches_itself(world, object_with(world, i)));
    }
    return is_noticed && world->targets->by_action[ACTION_GRAB].count > 0;
}

// Object sync must carry a throw, if any script could tell where it went.
static void prepare(World *world) {
    bool could_tell = world->shapes != NULL;
    for (uint32_t i = 0; i < world->programs.count && !could_tell; i++) {
        could_tell = asks_for_poses(world->programs.items[i]);
    }
    for (uint32_t i = 0; could_tell && i < world->scene_component_count; i++) {
        world->needs |= is_throwable(world, i) ? NEEDS_POSE_SYNC : 0;
    }
}

const char *carrying_best_action(const World *world) {
    const bool can_carry = world->targets->by_action[ACTION_MOVE_TO].count > 0;
    const bool prefers_throw = !can_carry || (world->needs & NEEDS_MOTION) != 0;
    return prefers_throw && is_throw_noticed(world) ? "throw" : can_carry ? "move to" : NULL;
}

// A pickup's handler may look for a script on what it hits, but hardly for that of a button.
static bool is_scripted_prop(const World *world, const LinkedObject *object) {
    bool found = false;
    for (uint32_t i = 0; i < object->components.count; i++) {
        const uint32_t component = object->components.items[i];
        found |= world->components.items[component].behaviour != UNITY_NONE &&
                 (world_events_taken_by(world, component) & EVENT_BIT(EVENT_INTERACT)) == 0;
    }
    return found;
}

static bool is_on_pickup(const World *world, const Shape *shape) {
    return shape->body != UNITY_NONE && object_with(world, shape->body)->carrier == &pickup_class;
}

// A pickup that does not listen can itself be taken to one that does.
static bool is_worth_a_visit(const Survey *survey, const Shape *target, bool is_trigger) {
    const World *world = survey_subject(survey);
    if (target->heard != 0 || is_on_pickup(world, target)) {
        return target->heard != 0;
    }
    return is_trigger || is_scripted_prop(world, object_with(world, target->collider)) ||
           (target->is_live && survey_target_count(survey, ACTION_MOVE_TO) < PLAIN_TARGETS_MAX);
}

static void offer_targets(Survey *survey, uint32_t component) {
    const World *world = survey_subject(survey);
    const SavedShapes *shapes = world->shapes;
    if (shapes == NULL || shapes->rows[component] == UNITY_NONE ||
        object_with(world, component)->place == UNITY_NONE) {
        return;
    }
    const Shape *target = &shapes->list.items[shapes->rows[component]];
    const Traits traits = shapes_saved_traits(world, component);
    if (!is_worth_a_visit(survey, target, traits.is_trigger)) {
        return;
    }
    bool is_carried_to = false;
    bool is_thrown_at = false;
    for (uint32_t i = 0; i < shapes->list.count && !is_thrown_at; i++) {
        const Shape *shape = &shapes->list.items[i];
        const EventSet heard = shape->heard | target->heard;
        if (heard != 0 && is_on_pickup(world, shape)) {
            const Traits own = shapes_saved_traits(world, shape->collider);
            const bool is_heard = (shapes_events(shapes, own, traits) & heard) != 0;
            is_carried_to |= is_heard;
            is_thrown_at |= is_heard && own.is_dynamic;
        }
    }
    if (is_carried_to) {
        survey_add_target(survey, ACTION_MOVE_TO, component);
    }
    if (is_thrown_at) {
        survey_add_target(survey, ACTION_THROW, component);
    }
}

static bool draw_move_to(const UsDraw *draw, UsArg *args) {
    return targets_draw(draw, ACTION_MOVE_TO, args) != NULL;
}

static bool draw_throw(const UsDraw *draw, UsArg *args) {
    if (!us_random_one_in(draw->random, 3)) {
        targets_draw(draw, ACTION_THROW, args);
    }
    return true;
}

static const UsAction move_to_action = {"move to",
                                        {OBJECT_PARAM},
                                        move_to,
                                        cannot_take,
                                        "Carry the pickup into a trigger, or up against an object",
                                        .weight = 12,
                                        .next = "drop",
                                        .draw = draw_move_to};
static const UsAction throw_action = {
    "throw",
    {{"OBJECT", US_PARAM_OBJECT, .optional = true, .keyword = "at", .read = read_object_param}},
    throw_pickup,
    cannot_take,
    "Throw the pickup, which comes to rest turned at random",
    .weight = 8,
    .next = "grab",
    .draw = draw_throw};
static const ComponentAction actions[] = {
    {ACTION_MOVE_TO, &move_to_action, .is_essential = true},
    {ACTION_THROW, &throw_action, is_throw_noticed, .is_essential = true}};

const ComponentClass carrying_class = {"carrying", .actions = actions,
                                       .action_count = US_COUNT(actions), .prepare = prepare,
                                       .offer_targets = offer_targets};
