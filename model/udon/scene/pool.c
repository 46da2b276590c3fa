#include "model/udon/scene/pool.h"

#include "model/udon/scene/graph.h"
#include "model/udon/scene/stored.h"

static const UnityProperty *members_of(const Stage *stage, uint32_t pool) {
    return unity_get(stage->components.items[pool].saved->properties, "Pool");
}

// UNITY_NONE for an empty place.
static uint32_t member_at(const Stage *stage, uint32_t pool, uint32_t index) {
    const UnityReference reference = unity_reference(&members_of(stage, pool)->items[index], "");
    return reference.kind == UNITY_REFERENCE_OBJECT || reference.kind == UNITY_REFERENCE_MISSING
               ? on_stage(stage->components.items[pool].file->objects, reference.index)
               : UNITY_NONE;
}

static void show_members(UsBehaviour *self) {
    View *view = view_of(self->client);
    const uint32_t *pool = view->stage->pools.items;
    while (view->stage->components.items[*pool].placement != self->index) {
        pool++;
    }
    for (uint32_t i = 0; i < self->fields[0].count; i++) {
        const uint32_t member = member_at(view->stage, *pool, i);
        if (member != UNITY_NONE) {
            graph_set_active(view, member, us_value_element(self->fields[0], i).integer != 0);
        }
    }
}

const UsScript *pool_script(Stage *stage, uint32_t component) {
    const uint32_t count = unity_count(members_of(stage, component));
    const UsField field = {
        "spawned", us_array(stage->arena, US_BOOL, US_NEW(stage->arena, bool, count + 1), count)};
    const UsScript script = {"VRCObjectPool", US_SYNC_MANUAL,
                             us_copy(stage->arena, &field, sizeof field), 1,
                             .on_deserialization = show_members};
    US_PUSH(stage->arena, stage->pools, component);
    for (uint32_t i = 0; i < count; i++) {
        if (member_at(stage, component, i) != UNITY_NONE) {
            stage->objects.items[member_at(stage, component, i)].is_active = false;
        }
    }
    return us_copy(stage->arena, &script, sizeof script);
}

// The places in the order in which this client tries them; null until it has shuffled.
static const UdonValue *order_of(View *view, uint32_t pool) {
    return stored_find(view, component_handle(pool), stored_key("spawn order"));
}

void pool_shuffle(View *view, uint32_t pool) {
    const uint32_t count = unity_count(members_of(view->stage, view_part(view, pool)->origin));
    const UdonValue order = udon_array(view->arena, udon_builtin[UDON_INT32].array, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t other = us_random_below(&view->machine.random, i + 1);
        udon_array_set(order, i, udon_array_get(order, other));
        udon_array_set(order, other, udon_int(i));
    }
    stored_set(view, component_handle(pool), stored_key("spawn order"), order);
}

// Flips the first member that is in the other state and, if `only` is not UNITY_NONE, is that one.
static uint32_t flip(View *view, uint32_t pool, uint32_t only, bool spawned) {
    const uint32_t placement = view_component(view, pool)->placement;
    if (placement == UNITY_NONE || !us_is_owner(us_behaviour(view->client, placement))) {
        return UNITY_NONE;
    }
    UsBehaviour *self = us_behaviour(view->client, placement);
    const UnityProperty *members = members_of(view->stage, pool);
    const UdonValue *order = order_of(view, pool);
    for (uint32_t turn = 0; turn < unity_count(members); turn++) {
        const uint32_t i = order != NULL ? (uint32_t)udon_array_get(*order, turn).integer : turn;
        const uint32_t member = member_at(view->stage, pool, i);
        if (member != UNITY_NONE && (only == UNITY_NONE || member == only) &&
            (us_value_element(self->fields[0], i).integer != 0) != spawned) {
            UsValue states = self->fields[0];
            uint8_t *flags = us_copy(view->arena, states.data, states.count);
            flags[i] = spawned;
            states.data = flags;
            us_set_field(self, 0, states);
            us_request_serialization(self);
            graph_set_active(view, member, spawned);
            return member;
        }
    }
    return UNITY_NONE;
}

UdonValue pool_spawn(View *view, uint32_t pool) {
    return object_handle(flip(view, pool, UNITY_NONE, true));
}

void pool_return(View *view, uint32_t pool, UdonValue object) {
    if (handle_kind(object) == HANDLE_OBJECT) {
        flip(view, pool, object.handle.index, false);
    }
}
