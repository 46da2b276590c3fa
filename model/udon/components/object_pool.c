// VRCObjectPool: a script of the simulator's own, which syncs whether each of its objects is
// active. Only its owner can spawn or return one. Each client goes round the pool from the place
// after its own last spawn, and takes the first object that is switched off, for whatever reason.
#include "model/udon/components/targets.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/layout.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"

static const UnityProperty *places_of(const World *world, uint32_t pool) {
    return unity_get(world->components.items[pool].saved->properties, "Pool");
}

// UNITY_NONE for an empty place.
static uint32_t object_at(const World *world, uint32_t pool, uint32_t index) {
    const UnityReference reference = unity_reference(&places_of(world, pool)->items[index], "");
    return reference.kind == UNITY_REFERENCE_OBJECT || reference.kind == UNITY_REFERENCE_MISSING
               ? in_world(world->components.items[pool].file->objects, reference.index)
               : UNITY_NONE;
}

static void show_spawned(UsBehaviour *self) {
    Engine *engine = engine_of(self->client);
    const uint32_t *pool =
        engine->world->objects.items[engine->world->placed_objects.items[self->object]]
            .components.items;
    while (engine->world->components.items[*pool].placement != self->index) {
        pool++;
    }
    for (uint32_t i = 0; i < self->fields[0].count; i++) {
        const uint32_t object = object_at(engine->world, *pool, i);
        if (object != UNITY_NONE) {
            hierarchy_set_active(engine, object, us_value_element(self->fields[0], i).integer != 0);
        }
    }
}

// A pool's objects start inactive.
static void place_component(Planner *planner, uint32_t component) {
    World *world = planner->world;
    if (world->components.items[component].saved->kind != UNITY_KIND_OBJECT_POOL) {
        return;
    }
    const uint32_t count = unity_count(places_of(world, component));
    const UsField field = {
        "spawned", us_array(world->arena, US_BOOL, US_NEW(world->arena, bool, count + 1), count)};
    const UsScript script = {"VRCObjectPool", US_SYNC_MANUAL,
                             us_copy(world->arena, &field, sizeof field), 1,
                             .on_deserialization = show_spawned};
    for (uint32_t i = 0; i < count; i++) {
        if (object_at(world, component, i) != UNITY_NONE) {
            world->objects.items[object_at(world, component, i)].is_active = false;
        }
    }
    world->components.items[component].placement =
        layout_place(planner, us_copy(world->arena, &script, sizeof script));
}

static void offer_targets(Survey *survey, uint32_t component) {
    const World *world = survey_subject(survey);
    const LinkedComponent *pool = &world->components.items[component];
    const bool is_pool = pool->saved->kind == UNITY_KIND_OBJECT_POOL;
    for (uint32_t i = 0; is_pool && i < unity_count(places_of(world, component)); i++) {
        survey_add_reference(survey, pool->object, object_handle(object_at(world, component, i)));
    }
}

// The places in the order in which this client tries them; null until it has shuffled.
static const UdonValue *order_of(Engine *engine, uint32_t pool) {
    return member_find(engine, component_handle(pool), member_key("spawn order"));
}

static uint32_t pool_of(UdonCall *call) {
    return arg_component_of_kind(call, 0, UNITY_KIND_OBJECT_POOL);
}

// Only for this client.
static UdonValue shuffle(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t pool = pool_of(call);
    const uint32_t count =
        unity_count(places_of(engine->world, engine_own_component(engine, pool)->origin));
    const UdonValue order = udon_array(engine->arena, udon_builtin[UDON_INT32].array, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other =
            udon_with_luck(&engine->machine, us_random_below(&engine->machine.random, i + 1)) %
            (i + 1);
        udon_array_set(order, i, udon_array_get(order, other));
        udon_array_set(order, other, udon_int(i));
    }
    member_set(engine, component_handle(pool), member_key("spawn order"), order);
    return udon_null();
}

// Null unless this client owns the pool.
static UsBehaviour *owned_script(const Engine *engine, uint32_t pool) {
    const uint32_t placement = engine_component(engine, pool)->placement;
    UsBehaviour *self = placement != UNITY_NONE ? us_behaviour(engine->client, placement) : NULL;
    return self != NULL && us_is_owner(self) ? self : NULL;
}

static void publish(UsBehaviour *self, uint32_t place, bool is_spawned) {
    UsValue states = self->fields[0];
    uint8_t *flags = us_copy(us_arena(self->client), states.data, states.count);
    flags[place] = is_spawned;
    states.data = flags;
    us_set_field(self, 0, states);
    us_request_serialization(self);
}

static bool is_free(const Engine *engine, uint32_t object) {
    return object != UNITY_NONE && !engine_object(engine, object)->is_active &&
           !engine_object(engine, object)->is_destroyed;
}

static UdonValue try_to_spawn(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t pool = pool_of(call);
    UsBehaviour *self = owned_script(engine, pool);
    const uint32_t count = self != NULL ? self->fields[0].count : 0;
    const UdonValue *order = order_of(engine, pool);
    const UdonValue *next = member_find(engine, component_handle(pool), member_key("next turn"));
    for (uint32_t tried = 0; tried < count; tried++) {
        const uint32_t turn = ((next != NULL ? (uint32_t)next->integer : 0) + tried) % count;
        const uint32_t place =
            order != NULL ? (uint32_t)udon_array_get(*order, turn).integer : turn;
        const uint32_t object = object_at(engine->world, pool, place);
        if (is_free(engine, object)) {
            member_set(engine, component_handle(pool), member_key("next turn"), udon_int(turn + 1));
            publish(self, place, true);
            hierarchy_set_active(engine, object, true);
            return object_handle(object);
        }
    }
    return udon_null();
}

static void put_back(Engine *engine, uint32_t object) {
    const Pose *saved = &engine->world->objects.items[object].local;
    hierarchy_set_active(engine, object, false);
    pose_set_local(engine, object, POSE_POSITION, pose_part(saved, POSE_POSITION));
    pose_set_local(engine, object, POSE_ROTATION, pose_part(saved, POSE_ROTATION));
}

static UdonValue give_back(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t pool = pool_of(call);
    UsBehaviour *self = owned_script(engine, pool);
    const HandleKind kind = handle_kind(call->args[1]);
    if (self == NULL || (kind != HANDLE_OBJECT && kind != HANDLE_MISSING)) {
        return udon_null();
    }
    const uint32_t object = call->args[1].handle.index;
    for (uint32_t place = 0; place < self->fields[0].count; place++) {
        const bool is_spawned = us_value_element(self->fields[0], place).integer != 0;
        if (object_at(engine->world, pool, place) == object &&
            (is_spawned || engine_object(engine, object)->is_active)) {
            publish(self, place, false);
            put_back(engine, object);
        }
    }
    return udon_null();
}

static const UdonRow rows[] = {
    {"TryToSpawn", ".", .run = try_to_spawn, .effects = UDON_CALLS},
    {"Return", ".e", .run = give_back, .effects = UDON_CALLS},
    {"Shuffle", ".", .run = shuffle, .effects = UDON_WRITES},
    GETTER_ROW("Pool", .variant = AS_SAVED),
};

static const UdonTable externs[] = {{"VRCSDK3ComponentsVRCObjectPool", UDON_ROWS(rows)}, {0}};

const ComponentClass object_pool_class = {
    "VRCObjectPool", externs, .place_component = place_component, .offer_targets = offer_targets};
