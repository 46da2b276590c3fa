#include "model/udon/engine/hierarchy.h"

#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/player_loop.h"
#include "model/udon/engine/pose.h"
#include "model/udon/engine/timers.h"

bool hierarchy_should_live(const Behaviour *behaviour) {
    return engine_is_enabled(behaviour->engine, behaviour->component) &&
           engine_is_active(behaviour->engine, behaviour->object);
}

static void refresh_behaviour(Behaviour *behaviour) {
    if (behaviour->placed != NULL) {
        us_resume_send(behaviour->placed);
    }
    if (behaviour->is_live == hierarchy_should_live(behaviour)) {
        return;
    }
    behaviour->is_live = !behaviour->is_live;
    if (behaviour->is_started) {
        behaviour_raise(behaviour, behaviour->is_live ? EVENT_ENABLE : EVENT_DISABLE, udon_null());
    } else if (behaviour->is_live) {
        player_loop_book_start(behaviour);
    }
}

// A callback may change the hierarchy, so each step looks it up afresh.
static void refresh_subtree(Engine *engine, uint32_t object) {
    const UnityIndexes components = engine_object(engine, object)->components;
    for (uint32_t i = 0; i < components.count; i++) {
        Behaviour *behaviour = engine_behaviour(engine, components.items[i]);
        if (behaviour != NULL) {
            refresh_behaviour(behaviour);
        }
    }
    for (uint32_t i = 0; i < engine_object(engine, object)->children.count; i++) {
        refresh_subtree(engine, engine_object(engine, object)->children.items[i]);
    }
}

void hierarchy_refresh(Engine *engine, uint32_t object) {
    const World *world = engine->world;
    engine_stir(engine);
    pose_note_change(engine, object);
    for (uint32_t i = 0; i < world->class_count; i++) {
        if (world->classes[i]->on_hierarchy_changed != NULL) {
            world->classes[i]->on_hierarchy_changed(engine);
        }
    }
    refresh_subtree(engine, object);
}

void hierarchy_set_active(Engine *engine, uint32_t object, bool is_active) {
    if (engine_object(engine, object)->is_active != is_active) {
        engine_own_object(engine, object)->now.is_active = is_active;
        engine_own_object(engine, object)->switched_by = engine_writer(engine);
        hierarchy_refresh(engine, object);
    }
}

void hierarchy_set_enabled(Engine *engine, uint32_t component, bool is_enabled) {
    if (engine_is_enabled(engine, component) == is_enabled) {
        return;
    }
    engine_own_component(engine, component)->is_enabled = is_enabled;
    engine_sign(engine, component);
    pose_note_change(engine, engine_component(engine, component)->object);
    engine_stir(engine);
    if (engine_behaviour(engine, component) != NULL) {
        refresh_behaviour(engine_behaviour(engine, component));
    }
}

static void detach(Engine *engine, uint32_t object) {
    const uint32_t parent = engine_object(engine, object)->parent;
    if (parent == UNITY_NONE) {
        return;
    }
    UnityIndexes *children = &engine_own_object(engine, parent)->now.children;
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
    engine_own_object(engine, object)->now.parent = parent;
    pose_note_change(engine, object);
    if (parent != UNITY_NONE) {
        US_PUSH(engine->arena, engine_own_object(engine, parent)->now.children, object);
    }
}

void hierarchy_set_sibling_index(Engine *engine, uint32_t object, int64_t index) {
    const uint32_t parent = engine_object(engine, object)->parent;
    if (parent == UNITY_NONE) {
        return;
    }
    engine_stir(engine);
    detach(engine, object);
    UnityIndexes *children = &engine_own_object(engine, parent)->now.children;
    const uint32_t at = index >= 0 && index < children->count ? (uint32_t)index : children->count;
    US_PUSH(engine->arena, *children, object);
    memmove(children->items + at + 1, children->items + at,
            (children->count - 1 - at) * sizeof object);
    children->items[at] = object;
}

static void destroy_on_next_frame(Engine *engine, const Timer *timer) {
    US_PUSH(engine->arena, engine->loop.destroying, timer->number);
    engine_stir(engine);
    us_request_update(engine->loop.placed);
}

void hierarchy_destroy(Engine *engine, uint32_t component, UsTime delay) {
    const Timer timer = {.fire = destroy_on_next_frame, .number = component};
    if (delay > 0) {
        timers_add(engine, delay, timer);
    } else {
        destroy_on_next_frame(engine, &timer);
    }
}

static void destroy_subtree(Engine *engine, uint32_t object) {
    behaviour_raise_on(engine, object, EVENT_DESTROY, udon_null());
    for (uint32_t i = 0; i < engine_object(engine, object)->children.count; i++) {
        destroy_subtree(engine, engine_object(engine, object)->children.items[i]);
    }
    engine_own_object(engine, object)->now.is_destroyed = true;
    const UnityIndexes components = engine_object(engine, object)->components;
    for (uint32_t i = 0; i < components.count; i++) {
        engine->destroyed.items[components.items[i]] = true;
    }
}

void hierarchy_destroy_now(Engine *engine, uint32_t component) {
    engine_change(engine, UDON_TOPIC_ANY);
    const uint32_t object = engine_component(engine, component)->object;
    if (engine_object(engine, object)->transform == component) {
        hierarchy_set_active(engine, object, false);
        destroy_subtree(engine, object);
        detach(engine, object);
        return;
    }
    hierarchy_set_enabled(engine, component, false);
    if (engine_behaviour(engine, component) != NULL) {
        behaviour_raise(engine_behaviour(engine, component), EVENT_DESTROY, udon_null());
    }
    engine_own_component(engine, component)->is_destroyed = engine->destroyed.items[component] =
        true;
}

// An OnDestroy may add to the list.
void hierarchy_finish_destroying(Engine *engine) {
    UnityIndexes *destroying = &engine->loop.destroying;
    for (uint32_t i = 0; i < destroying->count; i++) {
        if (!engine_is_destroyed(engine, destroying->items[i])) {
            hierarchy_destroy_now(engine, destroying->items[i]);
        }
    }
    destroying->count = 0;
}
