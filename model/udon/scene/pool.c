#include "model/udon/scene/pool.h"

#include "model/udon/scene/graph.h"

static const UnityProperty *members_of(const Stage *stage, uint32_t pool) {
    return unity_get(stage->components.items[pool].saved->properties, "Pool");
}

// UNITY_NONE for an empty place. Pools are only placed in the scene, whose numbering is its own.
static uint32_t member_at(const UnityProperty *members, uint32_t index) {
    const UnityReference reference = unity_reference(&members->items[index], "");
    return reference.kind == UNITY_REFERENCE_OBJECT || reference.kind == UNITY_REFERENCE_MISSING
               ? reference.index
               : UNITY_NONE;
}

static void show_members(UsBehaviour *self) {
    View *view = view_of(self->client);
    const UnityIndexes *pools = &view->stage->pools;
    for (uint32_t i = 0; i < pools->count; i++) {
        if (view->stage->components.items[pools->items[i]].placement != self->index) {
            continue;
        }
        const UnityProperty *members = members_of(view->stage, pools->items[i]);
        for (uint32_t j = 0; j < unity_count(members); j++) {
            if (member_at(members, j) != UNITY_NONE) {
                graph_set_active(view, member_at(members, j),
                                 us_value_element(self->fields[0], j).integer != 0);
            }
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
    return us_copy(stage->arena, &script, sizeof script);
}

void pool_hide_all(View *view) {
    for (uint32_t i = 0; i < view->stage->pools.count; i++) {
        const UnityProperty *members = members_of(view->stage, view->stage->pools.items[i]);
        for (uint32_t j = 0; j < unity_count(members); j++) {
            if (member_at(members, j) != UNITY_NONE) {
                view_node(view, member_at(members, j))->object.is_active = false;
            }
        }
    }
}

// Flips the first member that is in the other state and, if `only` is not UNITY_NONE, is that one.
static uint32_t flip(View *view, uint32_t pool, uint32_t only, bool spawned) {
    const uint32_t placement = view_component(view, pool)->placement;
    if (placement == UNITY_NONE || !us_is_owner(us_behaviour(view->client, placement))) {
        return UNITY_NONE;
    }
    UsBehaviour *self = us_behaviour(view->client, placement);
    const UnityProperty *members = members_of(view->stage, pool);
    for (uint32_t i = 0; i < unity_count(members); i++) {
        const uint32_t member = member_at(members, i);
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
