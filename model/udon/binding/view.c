#include "model/udon/binding/view.h"

#include "model/udon/binding/host.h"
#include "model/udon/scene/graph.h"
#include "model/udon/scene/player_objects.h"

#define RUN_BYTES_MAX ((size_t)400 * 1024 * 1024)

Actor view_fresh_actor(View *view, uint32_t index) {
    const StageBehaviour *behaviour = &view->stage->behaviours.items[index];
    const uint32_t placement = view->stage->components.items[behaviour->component].placement;
    return (Actor){.view = view,
                   .program = behaviour->program,
                   .placed = placement != UNITY_NONE ? us_behaviour(view->client, placement) : NULL,
                   .origin = index,
                   .object = behaviour->object,
                   .component = behaviour->component};
}

static void make_actors(View *view) {
    const uint32_t count = view->stage->behaviours.count;
    Actor *actors = us_alloc_raw(view->arena, count * sizeof(Actor));
    view->actors.items = us_alloc_raw(view->arena, count * sizeof(Actor *));
    view->actors.count = view->actors.capacity = count;
    for (uint32_t i = 0; i < count; i++) {
        actors[i] = view_fresh_actor(view, i);
        view->actors.items[i] = &actors[i];
    }
}

void *view_new(UsClient *client, const void *data) {
    const Stage *stage = data;
    UsArena *arena = us_arena(client);
    View *view = US_NEW(arena, View, 1);
    view->stage = stage;
    view->client = client;
    view->arena = arena;
    view->director = us_behaviour(client, stage->director);
    view->gaps = us_run_record(client);
    view->joined_at = us_now(client);
    view->epoch = 1;
    view->seed = us_mix(us_mix((uint64_t)view->director->settings[VIEW_RANDOM_SEED]) +
                        us_local_player(client));
    view->machine = (UdonMachine){.arena = arena,
                                  .host = &view_host,
                                  .context = view,
                                  .random = {view->seed},
                                  .bytes_max = RUN_BYTES_MAX};
    view->nodes.items = US_NEW(arena, Node *, stage->objects.count);
    view->nodes.count = view->nodes.capacity = stage->objects.count;
    view->parts.items = US_NEW(arena, Part *, stage->components.count);
    view->parts.count = view->parts.capacity = stage->components.count;
    make_actors(view);
    player_objects_show_all(view);
    for (uint32_t i = 0; i < stage->start_order.count; i++) {
        Actor *actor = view->actors.items[stage->start_order.items[i]];
        actor->is_live = graph_should_live(actor);
    }
    return view;
}

Node *view_node(View *view, uint32_t object) {
    if (view->nodes.items[object] == NULL) {
        Node *node = US_NEW(view->arena, Node, 1);
        node->object = view->stage->objects.items[object];
        node->origin = object;
        UnityIndexes *children = &node->object.children;
        children->items = us_copy(view->arena, children->items, children->count * sizeof(uint32_t));
        children->capacity = children->count;
        view->nodes.items[object] = node;
    }
    return view->nodes.items[object];
}

Part *view_part(View *view, uint32_t component) {
    if (view->parts.items[component] == NULL) {
        Part *part = US_NEW(view->arena, Part, 1);
        part->component = view->stage->components.items[component];
        part->origin = component;
        part->is_enabled = part->component.saved->is_enabled;
        view->parts.items[component] = part;
    }
    return view->parts.items[component];
}

Actor *view_actor(const View *view, uint32_t component) {
    const uint32_t behaviour = view_component(view, component)->behaviour;
    return behaviour != UNITY_NONE ? view->actors.items[behaviour] : NULL;
}

uint32_t view_find(const View *view, uint32_t object, UnityComponentKind kind) {
    const UnityIndexes *components = &view_object(view, object)->components;
    for (uint32_t i = 0; i < components->count; i++) {
        if (view_component(view, components->items[i])->saved->kind == kind &&
            !view_is_destroyed(view, components->items[i])) {
            return components->items[i];
        }
    }
    return UNITY_NONE;
}

uint32_t view_find_named(const View *view, uint32_t object, const char *class_name) {
    const UnityIndexes *components = &view_object(view, object)->components;
    for (uint32_t i = 0; i < components->count; i++) {
        if (us_same(view_component(view, components->items[i])->saved->name, class_name) &&
            !view_is_destroyed(view, components->items[i])) {
            return components->items[i];
        }
    }
    return UNITY_NONE;
}

bool view_is_destroyed(const View *view, uint32_t component) {
    const Part *part = view->parts.items[component];
    return (part != NULL && part->is_destroyed) ||
           view_object(view, view_component(view, component)->object)->is_destroyed;
}

bool view_is_enabled(const View *view, uint32_t component) {
    const Part *part = view->parts.items[component];
    return part != NULL ? part->is_enabled && !part->is_destroyed
                        : view->stage->components.items[component].saved->is_enabled;
}

bool view_is_active(const View *view, uint32_t object) {
    for (const StageObject *at; object != UNITY_NONE; object = at->parent) {
        at = view_object(view, object);
        if (!at->is_active || at->is_destroyed || at->is_asset) {
            return false;
        }
    }
    return true;
}

void view_stir(View *view) {
    view->machine.traits |= TRAIT_CHANGES;
    view->epoch++;
    if (view->updaters.count > 0 && !view->in_frame) {
        us_request_update(view->director);
    }
}

UdonValue view_new_thing(View *view, const UdonType *type) {
    Thing *thing = US_NEW(view->arena, Thing, 1);
    thing->type = type;
    return udon_handle(HANDLE_THING, 0, thing);
}

UdonValue view_new_record(View *view, const Stored *members, uint32_t count) {
    const UdonValue record = view_new_thing(view, NULL);
    ((Thing *)record.handle.pointer)->stored =
        (StoredList){us_copy(view->arena, members, count * sizeof *members), count, count};
    return record;
}
