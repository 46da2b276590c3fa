#include "model/udon/engine/engine.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/host.h"

#include <assert.h>

#define RUN_BYTES_MAX ((size_t)400 * 1024 * 1024)

Behaviour engine_fresh_behaviour(Engine *engine, uint32_t index) {
    const LinkedBehaviour *linked = &engine->world->behaviours.items[index];
    const uint32_t placement = engine->world->components.items[linked->component].placement;
    return (Behaviour){.engine = engine,
                       .program = linked->program,
                       .placed =
                           placement != UNITY_NONE ? us_behaviour(engine->client, placement) : NULL,
                       .origin = index,
                       .object = linked->object,
                       .component = linked->component};
}

static void make_lists(Engine *engine) {
    const World *world = engine->world;
    const uint32_t count = world->behaviours.count;
    Behaviour *behaviours = us_alloc_raw(engine->arena, count * sizeof(Behaviour));
    engine->objects.items = US_NEW(engine->arena, GameObject *, world->objects.count);
    engine->objects.count = engine->objects.capacity = world->objects.count;
    engine->components.items = US_NEW(engine->arena, Component *, world->components.count);
    engine->components.count = engine->components.capacity = world->components.count;
    engine->destroyed.items =
        us_copy(engine->arena, world->left_out, world->components.count * sizeof(bool));
    engine->destroyed.count = engine->destroyed.capacity = world->components.count;
    engine->behaviours = (Behaviours){US_NEW(engine->arena, Behaviour *, count), count, count};
    for (uint32_t i = 0; i < count; i++) {
        behaviours[i] = engine_fresh_behaviour(engine, i);
        engine->behaviours.items[i] = &behaviours[i];
    }
}

static void make_class_states(Engine *engine) {
    const World *world = engine->world;
    engine->class_states = US_NEW(engine->arena, void *, world->class_count);
    for (uint32_t i = 0; i < world->class_count; i++) {
        engine->class_states[i] = us_alloc(engine->arena, world->classes[i]->state_size);
    }
    for (uint32_t i = 0; i < world->class_count; i++) {
        if (world->classes[i]->on_engine_made != NULL) {
            world->classes[i]->on_engine_made(engine);
        }
    }
}

void *engine_new(UsClient *client, const void *data) {
    const World *world = data;
    Engine *engine = US_NEW(us_arena(client), Engine, 1);
    engine->world = world;
    engine->client = client;
    engine->arena = us_arena(client);
    engine->is_watched = us_is_watched(client);
    engine->joined_at = us_now(client);
    engine->frames_before_joining =
        us_frame_count(client) + (us_now(client) % us_frame_period(client) == 0);
    engine->loop = (PlayerLoop){.placed = us_behaviour(client, world->player_loop)};
    const int64_t *settings = engine->loop.placed->settings;
    engine->loop.lets_handlers_sleep = settings[ENGINE_SLEEP] != 0;
    engine->seed = us_mix(us_mix((uint64_t)settings[ENGINE_RANDOM_SEED]) + us_local_player(client));
    engine->machine = (UdonMachine){.arena = engine->arena,
                                    .linker = &world->linker,
                                    .host = &engine_host,
                                    .context = engine,
                                    .random = {engine->seed},
                                    .answers = (UdonAnswers)settings[ENGINE_STAND_INS],
                                    .bytes_max = RUN_BYTES_MAX,
                                    .edges = us_edges(client),
                                    .is_followed = us_is_locating(client)};
    make_lists(engine);
    make_class_states(engine);
    for (uint32_t i = 0; i < world->start_order.count; i++) {
        Behaviour *behaviour = engine->behaviours.items[world->start_order.items[i]];
        behaviour->is_live = hierarchy_should_live(behaviour);
    }
    return engine;
}

GameObject *engine_own_object(Engine *engine, uint32_t object) {
    assert(object < engine->objects.count);
    if (engine->objects.items[object] == NULL) {
        GameObject *own = US_NEW(engine->arena, GameObject, 1);
        *own = (GameObject){engine->world->objects.items[object], .origin = object};
        UnityIndexes *children = &own->now.children;
        children->items =
            us_copy(engine->arena, children->items, children->count * sizeof(uint32_t));
        children->capacity = children->count;
        engine->objects.items[object] = own;
    }
    return engine->objects.items[object];
}

Component *engine_own_component(Engine *engine, uint32_t component) {
    assert(component < engine->components.count);
    if (engine->components.items[component] == NULL) {
        Component *own = US_NEW(engine->arena, Component, 1);
        own->now = engine->world->components.items[component];
        own->origin = component;
        own->is_enabled = own->now.saved->is_enabled;
        engine->components.items[component] = own;
    }
    return engine->components.items[component];
}

Writer engine_writer(const Engine *engine) {
    const UdonCall *call = engine->machine.innermost;
    return call != NULL
               ? (Writer){((const Behaviour *)call->self)->origin + 1, call->outcome.address}
               : (Writer){0};
}

void engine_sign(Engine *engine, uint32_t component) {
    if (engine->machine.innermost != NULL) {
        engine_own_component(engine, component)->set_by = engine_writer(engine);
    }
}

void *engine_class_state(const Engine *engine, const ComponentClass *class) {
    assert(class->state_size > 0);
    return engine->class_states[world_class_index(engine->world, class)];
}

void *engine_component_state(Engine *engine, uint32_t component, const ComponentClass *class) {
    Component *own = engine_own_component(engine, component);
    if (own->state_class == NULL) {
        own->state = class->new_state(engine, component, NULL);
        own->state_class = class;
    }
    return own->state_class == class ? own->state : NULL;
}

Behaviour *engine_behaviour(const Engine *engine, uint32_t component) {
    const uint32_t behaviour = engine_component(engine, component)->behaviour;
    return behaviour != UNITY_NONE ? engine->behaviours.items[behaviour] : NULL;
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

bool engine_is_enabled(const Engine *engine, uint32_t component) {
    const Component *own = engine->components.items[component];
    return own != NULL ? own->is_enabled && !own->is_destroyed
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
    engine_change(engine, UDON_TOPIC_SCENE);
}

void engine_change(Engine *engine, UdonTopic topic) {
    udon_change(&engine->machine.watch, topic);
    engine_want_frame(engine);
}

// Within a frame, the loop sees for itself that the clock has moved.
void engine_want_frame(Engine *engine) {
    if (engine->loop.updaters.count > 0 && engine->loop.phase == LOOP_BETWEEN_FRAMES) {
        us_request_update(engine->loop.placed);
    }
}

UdonValue engine_new_object(Engine *engine, const UdonType *type, const Member *members,
                            uint32_t member_count) {
    RuntimeObject *object = US_NEW(engine->arena, RuntimeObject, 1);
    object->type = type;
    object->members = (Members){us_copy(engine->arena, members, member_count * sizeof *members),
                                member_count, member_count};
    return udon_handle(HANDLE_RUNTIME, 0, object);
}
