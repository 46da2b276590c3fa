#include "model/udon/components/pool.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/members.h"

static const UnityProperty *members_of(const World *world, uint32_t pool) {
    return unity_get(world->components.items[pool].saved->properties, "Pool");
}

// UNITY_NONE for an empty place.
static uint32_t member_at(const World *world, uint32_t pool, uint32_t index) {
    const UnityReference reference = unity_reference(&members_of(world, pool)->items[index], "");
    return reference.kind == UNITY_REFERENCE_OBJECT || reference.kind == UNITY_REFERENCE_MISSING
               ? in_world(world->components.items[pool].file->objects, reference.index)
               : UNITY_NONE;
}

static void show_members(UsBehaviour *self) {
    Engine *engine = engine_of(self->client);
    const uint32_t *pool = engine->world->pools.items;
    while (engine->world->components.items[*pool].placement != self->index) {
        pool++;
    }
    for (uint32_t i = 0; i < self->fields[0].count; i++) {
        const uint32_t member = member_at(engine->world, *pool, i);
        if (member != UNITY_NONE) {
            hierarchy_set_active(engine, member, us_value_element(self->fields[0], i).integer != 0);
        }
    }
}

const UsScript *pool_script(World *world, uint32_t component) {
    const uint32_t count = unity_count(members_of(world, component));
    const UsField field = {
        "spawned", us_array(world->arena, US_BOOL, US_NEW(world->arena, bool, count + 1), count)};
    const UsScript script = {"VRCObjectPool", US_SYNC_MANUAL,
                             us_copy(world->arena, &field, sizeof field), 1,
                             .on_deserialization = show_members};
    US_PUSH(world->arena, world->pools, component);
    for (uint32_t i = 0; i < count; i++) {
        if (member_at(world, component, i) != UNITY_NONE) {
            world->objects.items[member_at(world, component, i)].is_active = false;
        }
    }
    return us_copy(world->arena, &script, sizeof script);
}

// The places in the order in which this client tries them; null until it has shuffled.
static const UdonValue *order_of(Engine *engine, uint32_t pool) {
    return member_find(engine, component_handle(pool), member_key("spawn order"));
}

void pool_shuffle(Engine *engine, uint32_t pool) {
    const uint32_t count =
        unity_count(members_of(engine->world, engine_part(engine, pool)->origin));
    const UdonValue order = udon_array(engine->arena, udon_builtin[UDON_INT32].array, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = us_random_below(&engine->machine.random, i + 1);
        udon_array_set(order, i, udon_array_get(order, other));
        udon_array_set(order, other, udon_int(i));
    }
    member_set(engine, component_handle(pool), member_key("spawn order"), order);
}

// Flips the first member that is in the other state and, if `only` is not UNITY_NONE, is that one.
static uint32_t flip(Engine *engine, uint32_t pool, uint32_t only, bool spawned) {
    const uint32_t placement = engine_component(engine, pool)->placement;
    if (placement == UNITY_NONE || !us_is_owner(us_behaviour(engine->client, placement))) {
        return UNITY_NONE;
    }
    UsBehaviour *self = us_behaviour(engine->client, placement);
    const UnityProperty *members = members_of(engine->world, pool);
    const UdonValue *order = order_of(engine, pool);
    for (uint32_t turn = 0; turn < unity_count(members); turn++) {
        const uint32_t i = order != NULL ? (uint32_t)udon_array_get(*order, turn).integer : turn;
        const uint32_t member = member_at(engine->world, pool, i);
        if (member != UNITY_NONE && (only == UNITY_NONE || member == only) &&
            (us_value_element(self->fields[0], i).integer != 0) != spawned) {
            UsValue states = self->fields[0];
            uint8_t *flags = us_copy(engine->arena, states.data, states.count);
            flags[i] = spawned;
            states.data = flags;
            us_set_field(self, 0, states);
            us_request_serialization(self);
            hierarchy_set_active(engine, member, spawned);
            return member;
        }
    }
    return UNITY_NONE;
}

UdonValue pool_spawn(Engine *engine, uint32_t pool) {
    return object_handle(flip(engine, pool, UNITY_NONE, true));
}

void pool_return(Engine *engine, uint32_t pool, UdonValue object) {
    if (handle_kind(object) == HANDLE_OBJECT) {
        flip(engine, pool, object.handle.index, false);
    }
}
