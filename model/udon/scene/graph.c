#include "model/udon/scene/graph.h"

#include "model/udon/binding/actor.h"
#include "model/udon/binding/director.h"

#include <udonsim/pickup.h>

bool graph_should_live(const Actor *actor) {
    return view_is_enabled(actor->view, actor->component) &&
           view_is_active(actor->view, actor->object);
}

static void refresh_actor(Actor *actor) {
    View *view = actor->view;
    if (actor->is_live == graph_should_live(actor)) {
        return;
    }
    actor->is_live = !actor->is_live;
    if (actor->is_started) {
        actor_raise(actor, actor->is_live ? EVENT_ENABLE : EVENT_DISABLE, udon_null());
    } else if (actor->is_live) {
        US_PUSH(view->arena, view->starters, actor);
        us_request_update(view->director);
    }
}

// A callback may change the hierarchy, so each step looks it up afresh.
static void refresh_subtree(View *view, uint32_t object) {
    const UnityIndexes components = view_object(view, object)->components;
    for (uint32_t i = 0; i < components.count; i++) {
        Actor *actor = view_actor(view, components.items[i]);
        if (actor != NULL) {
            refresh_actor(actor);
        }
    }
    for (uint32_t i = 0; i < view_object(view, object)->children.count; i++) {
        refresh_subtree(view, view_object(view, object)->children.items[i]);
    }
}

void graph_refresh(View *view, uint32_t object) {
    const UsHand hand = us_hand(view->client);
    view_stir(view);
    if (hand.holding && !view_is_active(view, view->stage->placed_objects.items[hand.object])) {
        us_drop(view->client);
    }
    refresh_subtree(view, object);
}

void graph_set_active(View *view, uint32_t object, bool is_active) {
    if (view_object(view, object)->is_active != is_active) {
        view_node(view, object)->object.is_active = is_active;
        graph_refresh(view, object);
    }
}

void graph_set_enabled(View *view, uint32_t component, bool is_enabled) {
    if (view_is_enabled(view, component) == is_enabled) {
        return;
    }
    view_part(view, component)->is_enabled = is_enabled;
    view_stir(view);
    if (view_actor(view, component) != NULL) {
        refresh_actor(view_actor(view, component));
    }
}

static void detach(View *view, uint32_t object) {
    const uint32_t parent = view_object(view, object)->parent;
    if (parent == UNITY_NONE) {
        return;
    }
    UnityIndexes *children = &view_node(view, parent)->object.children;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < children->count; i++) {
        if (children->items[i] != object) {
            children->items[kept++] = children->items[i];
        }
    }
    children->count = kept;
}

uint32_t graph_depth(const View *view, uint32_t object) {
    uint32_t depth = 0;
    for (; object != UNITY_NONE; object = view_object(view, object)->parent) {
        depth++;
    }
    return depth;
}

void graph_set_parent(View *view, uint32_t object, uint32_t parent) {
    for (uint32_t above = parent; above != UNITY_NONE; above = view_object(view, above)->parent) {
        if (above == object) {
            return;
        }
    }
    if (view_object(view, object)->parent == parent) {
        return;
    }
    view_stir(view);
    detach(view, object);
    view_node(view, object)->object.parent = parent;
    if (parent != UNITY_NONE) {
        US_PUSH(view->arena, view_node(view, parent)->object.children, object);
    }
}

void graph_set_sibling_index(View *view, uint32_t object, int64_t index) {
    const uint32_t parent = view_object(view, object)->parent;
    if (parent == UNITY_NONE) {
        return;
    }
    view_stir(view);
    detach(view, object);
    UnityIndexes *children = &view_node(view, parent)->object.children;
    const uint32_t at = index >= 0 && index < children->count ? (uint32_t)index : children->count;
    US_PUSH(view->arena, *children, object);
    memmove(children->items + at + 1, children->items + at,
            (children->count - 1 - at) * sizeof object);
    children->items[at] = object;
}

void graph_destroy(View *view, uint32_t component, UsTime delay) {
    US_PUSH(view->arena, view->doomed, ((Doom){us_now(view->client) + delay, component}));
    view_stir(view);
    us_request_update(view->director);
    if (delay > 0) {
        us_call_delayed(view->director, DIRECTOR_SWEEP, delay);
    }
}

static void destroy_subtree(View *view, uint32_t object) {
    actor_raise_on(view, object, EVENT_DESTROY, udon_null());
    for (uint32_t i = 0; i < view_object(view, object)->children.count; i++) {
        destroy_subtree(view, view_object(view, object)->children.items[i]);
    }
    view_node(view, object)->object.is_destroyed = true;
}

void graph_destroy_now(View *view, uint32_t component) {
    view_stir(view);
    const uint32_t object = view_component(view, component)->object;
    if (view_object(view, object)->transform == component) {
        graph_set_active(view, object, false);
        destroy_subtree(view, object);
        detach(view, object);
        return;
    }
    graph_set_enabled(view, component, false);
    if (view_actor(view, component) != NULL) {
        actor_raise(view_actor(view, component), EVENT_DESTROY, udon_null());
    }
    view_part(view, component)->is_destroyed = true;
}

void graph_sweep(View *view) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < view->doomed.count; i++) {
        const Doom doom = view->doomed.items[i];
        if (doom.due > us_now(view->client)) {
            view->doomed.items[kept++] = doom;
        } else if (!view_is_destroyed(view, doom.component)) {
            graph_destroy_now(view, doom.component);
        }
    }
    view->doomed.count = kept;
}
