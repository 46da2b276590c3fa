#include "model/udon/engine/engine.h"

#include "model/udon/components/player_objects.h"
#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/host.h"

#define RUN_BYTES_MAX ((size_t)400 * 1024 * 1024)

Actor engine_fresh_actor(Engine *engine, uint32_t index) {
    const LinkedBehaviour *behaviour = &engine->world->behaviours.items[index];
    const uint32_t placement = engine->world->components.items[behaviour->component].placement;
    return (Actor){.engine = engine,
                   .program = behaviour->program,
                   .placed =
                       placement != UNITY_NONE ? us_behaviour(engine->client, placement) : NULL,
                   .origin = index,
                   .object = behaviour->object,
                   .component = behaviour->component};
}

static void make_actors(Engine *engine) {
    const uint32_t count = engine->world->behaviours.count;
    Actor *actors = us_alloc_raw(engine->arena, count * sizeof(Actor));
    engine->actors.items = us_alloc_raw(engine->arena, count * sizeof(Actor *));
    engine->actors.count = engine->actors.capacity = count;
    for (uint32_t i = 0; i < count; i++) {
        actors[i] = engine_fresh_actor(engine, i);
        engine->actors.items[i] = &actors[i];
    }
}

void *engine_new(UsClient *client, const void *data) {
    const World *world = data;
    UsArena *arena = us_arena(client);
    Engine *engine = US_NEW(arena, Engine, 1);
    engine->world = world;
    engine->client = client;
    engine->arena = arena;
    engine->director = us_behaviour(client, world->director);
    engine->gaps = us_run_record(client);
    engine->joined_at = us_now(client);
    engine->epoch = 1;
    engine->seed = us_mix(us_mix((uint64_t)engine->director->settings[ENGINE_RANDOM_SEED]) +
                          us_local_player(client));
    engine->machine = (UdonMachine){.arena = arena,
                                    .host = &engine_host,
                                    .context = engine,
                                    .random = {engine->seed},
                                    .bytes_max = RUN_BYTES_MAX};
    engine->nodes.items = US_NEW(arena, GameObject *, world->objects.count);
    engine->nodes.count = engine->nodes.capacity = world->objects.count;
    engine->parts.items = US_NEW(arena, Component *, world->components.count);
    engine->parts.count = engine->parts.capacity = world->components.count;
    make_actors(engine);
    player_objects_show_all(engine);
    for (uint32_t i = 0; i < world->start_order.count; i++) {
        Actor *actor = engine->actors.items[world->start_order.items[i]];
        actor->is_live = hierarchy_should_live(actor);
    }
    return engine;
}

GameObject *engine_node(Engine *engine, uint32_t object) {
    if (engine->nodes.items[object] == NULL) {
        GameObject *node = US_NEW(engine->arena, GameObject, 1);
        node->object = engine->world->objects.items[object];
        node->origin = object;
        UnityIndexes *children = &node->object.children;
        children->items =
            us_copy(engine->arena, children->items, children->count * sizeof(uint32_t));
        children->capacity = children->count;
        engine->nodes.items[object] = node;
    }
    return engine->nodes.items[object];
}

Component *engine_part(Engine *engine, uint32_t component) {
    if (engine->parts.items[component] == NULL) {
        Component *part = US_NEW(engine->arena, Component, 1);
        part->component = engine->world->components.items[component];
        part->origin = component;
        part->is_enabled = part->component.saved->is_enabled;
        engine->parts.items[component] = part;
    }
    return engine->parts.items[component];
}

Actor *engine_actor(const Engine *engine, uint32_t component) {
    const uint32_t behaviour = engine_component(engine, component)->behaviour;
    return behaviour != UNITY_NONE ? engine->actors.items[behaviour] : NULL;
}

uint32_t engine_find(const Engine *engine, uint32_t object, UnityComponentKind kind) {
    const UnityIndexes *components = &engine_object(engine, object)->components;
    for (uint32_t i = 0; i < components->count; i++) {
        if (engine_component(engine, components->items[i])->saved->kind == kind &&
            !engine_is_destroyed(engine, components->items[i])) {
            return components->items[i];
        }
    }
    return UNITY_NONE;
}

uint32_t engine_find_named(const Engine *engine, uint32_t object, const char *class_name) {
    const UnityIndexes *components = &engine_object(engine, object)->components;
    for (uint32_t i = 0; i < components->count; i++) {
        if (us_same(engine_component(engine, components->items[i])->saved->name, class_name) &&
            !engine_is_destroyed(engine, components->items[i])) {
            return components->items[i];
        }
    }
    return UNITY_NONE;
}

bool engine_is_destroyed(const Engine *engine, uint32_t component) {
    const Component *part = engine->parts.items[component];
    return (part != NULL && part->is_destroyed) ||
           engine_object(engine, engine_component(engine, component)->object)->is_destroyed;
}

bool engine_is_enabled(const Engine *engine, uint32_t component) {
    const Component *part = engine->parts.items[component];
    return part != NULL ? part->is_enabled && !part->is_destroyed
                        : engine->world->components.items[component].saved->is_enabled;
}

bool engine_is_active(const Engine *engine, uint32_t object) {
    for (const LinkedObject *at; object != UNITY_NONE; object = at->parent) {
        at = engine_object(engine, object);
        if (!at->is_active || at->is_destroyed || at->is_asset) {
            return false;
        }
    }
    return true;
}

void engine_stir(Engine *engine) {
    engine->machine.traits |= TRAIT_CHANGES;
    engine->epoch++;
    if (engine->updaters.count > 0 && !engine->in_frame) {
        us_request_update(engine->director);
    }
}

UdonValue engine_new_thing(Engine *engine, const UdonType *type) {
    RuntimeObject *thing = US_NEW(engine->arena, RuntimeObject, 1);
    thing->type = type;
    return udon_handle(HANDLE_RUNTIME, 0, thing);
}

UdonValue engine_new_record(Engine *engine, const Member *members, uint32_t count) {
    const UdonValue record = engine_new_thing(engine, NULL);
    ((RuntimeObject *)record.handle.pointer)->stored =
        (Members){us_copy(engine->arena, members, count * sizeof *members), count, count};
    return record;
}
