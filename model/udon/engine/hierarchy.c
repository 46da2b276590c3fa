#include "model/udon/engine/hierarchy.h"

#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/player_loop.h"

#include <udonsim/pickup.h>

bool hierarchy_should_live(const Actor *actor) {
    return engine_is_enabled(actor->engine, actor->component) &&
           engine_is_active(actor->engine, actor->object);
}

static void refresh_actor(Actor *actor) {
    Engine *engine = actor->engine;
    if (actor->is_live == hierarchy_should_live(actor)) {
        return;
    }
    actor->is_live = !actor->is_live;
    if (actor->is_started) {
        actor_raise(actor, actor->is_live ? EVENT_ENABLE : EVENT_DISABLE, udon_null());
    } else if (actor->is_live) {
        US_PUSH(engine->arena, engine->starters, actor);
        us_request_update(engine->director);
    }
}

// A callback may change the hierarchy, so each step looks it up afresh.
static void refresh_subtree(Engine *engine, uint32_t object) {
    const UnityIndexes components = engine_object(engine, object)->components;
    for (uint32_t i = 0; i < components.count; i++) {
        Actor *actor = engine_actor(engine, components.items[i]);
        if (actor != NULL) {
            refresh_actor(actor);
        }
    }
    for (uint32_t i = 0; i < engine_object(engine, object)->children.count; i++) {
        refresh_subtree(engine, engine_object(engine, object)->children.items[i]);
    }
}

void hierarchy_refresh(Engine *engine, uint32_t object) {
    const UsHand hand = us_hand(engine->client);
    engine_stir(engine);
    if (hand.holding &&
        !engine_is_active(engine, engine->world->placed_objects.items[hand.object])) {
        us_drop(engine->client);
    }
    refresh_subtree(engine, object);
}

void hierarchy_set_active(Engine *engine, uint32_t object, bool is_active) {
    if (engine_object(engine, object)->is_active != is_active) {
        engine_node(engine, object)->object.is_active = is_active;
        hierarchy_refresh(engine, object);
    }
}

void hierarchy_set_enabled(Engine *engine, uint32_t component, bool is_enabled) {
    if (engine_is_enabled(engine, component) == is_enabled) {
        return;
    }
    engine_part(engine, component)->is_enabled = is_enabled;
    engine_stir(engine);
    if (engine_actor(engine, component) != NULL) {
        refresh_actor(engine_actor(engine, component));
    }
}

static void detach(Engine *engine, uint32_t object) {
    const uint32_t parent = engine_object(engine, object)->parent;
    if (parent == UNITY_NONE) {
        return;
    }
    UnityIndexes *children = &engine_node(engine, parent)->object.children;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < children->count; i++) {
        if (children->items[i] != object) {
            children->items[kept++] = children->items[i];
        }
    }
    children->count = kept;
}

uint32_t hierarchy_depth(const Engine *engine, uint32_t object) {
    uint32_t depth = 0;
    for (; object != UNITY_NONE; object = engine_object(engine, object)->parent) {
        depth++;
    }
    return depth;
}

void hierarchy_set_parent(Engine *engine, uint32_t object, uint32_t parent) {
    for (uint32_t above = parent; above != UNITY_NONE;
         above = engine_object(engine, above)->parent) {
        if (above == object) {
            return;
        }
    }
    if (engine_object(engine, object)->parent == parent) {
        return;
    }
    engine_stir(engine);
    detach(engine, object);
    engine_node(engine, object)->object.parent = parent;
    if (parent != UNITY_NONE) {
        US_PUSH(engine->arena, engine_node(engine, parent)->object.children, object);
    }
}

void hierarchy_set_sibling_index(Engine *engine, uint32_t object, int64_t index) {
    const uint32_t parent = engine_object(engine, object)->parent;
    if (parent == UNITY_NONE) {
        return;
    }
    engine_stir(engine);
    detach(engine, object);
    UnityIndexes *children = &engine_node(engine, parent)->object.children;
    const uint32_t at = index >= 0 && index < children->count ? (uint32_t)index : children->count;
    US_PUSH(engine->arena, *children, object);
    memmove(children->items + at + 1, children->items + at,
            (children->count - 1 - at) * sizeof object);
    children->items[at] = object;
}

void hierarchy_destroy(Engine *engine, uint32_t component, UsTime delay) {
    US_PUSH(engine->arena, engine->doomed,
            ((PendingDestroy){us_now(engine->client) + delay, component}));
    engine_stir(engine);
    us_request_update(engine->director);
    if (delay > 0) {
        us_call_delayed(engine->director, DIRECTOR_SWEEP, delay);
    }
}

static void destroy_subtree(Engine *engine, uint32_t object) {
    actor_raise_on(engine, object, EVENT_DESTROY, udon_null());
    for (uint32_t i = 0; i < engine_object(engine, object)->children.count; i++) {
        destroy_subtree(engine, engine_object(engine, object)->children.items[i]);
    }
    engine_node(engine, object)->object.is_destroyed = true;
}

void hierarchy_destroy_now(Engine *engine, uint32_t component) {
    engine_stir(engine);
    const uint32_t object = engine_component(engine, component)->object;
    if (engine_object(engine, object)->transform == component) {
        hierarchy_set_active(engine, object, false);
        destroy_subtree(engine, object);
        detach(engine, object);
        return;
    }
    hierarchy_set_enabled(engine, component, false);
    if (engine_actor(engine, component) != NULL) {
        actor_raise(engine_actor(engine, component), EVENT_DESTROY, udon_null());
    }
    engine_part(engine, component)->is_destroyed = true;
}

void hierarchy_sweep(Engine *engine) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < engine->doomed.count; i++) {
        const PendingDestroy doom = engine->doomed.items[i];
        if (doom.due > us_now(engine->client)) {
            engine->doomed.items[kept++] = doom;
        } else if (!engine_is_destroyed(engine, doom.component)) {
            hierarchy_destroy_now(engine, doom.component);
        }
    }
    engine->doomed.count = kept;
}
