// PlayerObjects. The world has a hidden copy of each for every seat, which an engine shows while it
// knows of a player there. The kindest reading has them start, and gives them a frame, before that
// player's OnPlayerJoined.
#include "model/udon/components/components.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/layout.h"
#include "model/udon/engine/player_loop.h"

#include <assert.h>

// VRCEnablePersistence covers its own object and all under it.
static bool is_persistent(const World *world, uint32_t index) {
    const LinkedObject *object = &world->objects.items[index];
    for (uint32_t i = 0; i < object->components.count; i++) {
        const LinkedComponent *component = &world->components.items[object->components.items[i]];
        if (component->saved->kind == UNITY_KIND_ENABLE_PERSISTENCE) {
            return true;
        }
    }
    return !object->is_asset && is_persistent(world, object->parent);
}

static void place_object(Planner *planner, uint32_t index) {
    const World *world = planner->world;
    const LinkedObject *object = &world->objects.items[index];
    UsObject *row = &planner->row;
    row->seat = world->components.items[object->transform].file->seat;
    row->is_player_object = row->seat != UNITY_NONE;
    row->is_persistent = row->is_player_object && is_persistent(world, index);
    planner->is_owned |= row->is_player_object && object->is_asset;
}

static void show(Engine *engine, const LinkedFile *copy) {
    const uint32_t root = copy->objects.placed_at;
    LinkedObject *object = &engine_own_object(engine, root)->now;
    object->is_asset = false;
    if (object->parent != UNITY_NONE) {
        US_PUSH(engine->arena, engine_own_object(engine, object->parent)->now.children, root);
    }
}

static void show_all(Engine *engine) {
    const World *world = engine->world;
    assert(world->player_objects.count == 0 ||
           us_seat(us_local_player(engine->client)) < world->seat_count);
    for (uint32_t i = 0; i < world->player_objects.count; i++) {
        const LinkedFile *copy = world->player_objects.items[i];
        if (us_player_in_seat(engine->client, copy->seat) != US_NOBODY) {
            show(engine, copy);
        }
    }
}

static void reset_behaviour(Engine *engine, Behaviour *behaviour) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < engine->loop.updaters.count; i++) {
        if (engine->loop.updaters.items[i] != behaviour) {
            engine->loop.updaters.items[kept++] = engine->loop.updaters.items[i];
        }
    }
    engine->loop.updaters.count = kept;
    *behaviour = engine_fresh_behaviour(engine, behaviour->origin);
    behaviour->is_live = hierarchy_should_live(behaviour);
}

static void add_behaviours(Engine *engine, const LinkedFile *copy, Behaviours *list) {
    for (uint32_t i = 0; i < copy->components.count; i++) {
        Behaviour *behaviour = engine_behaviour(engine, copy->components.placed_at + i);
        if (behaviour != NULL) {
            US_PUSH(engine->arena, *list, behaviour);
        }
    }
}

// A script may have moved any of its objects elsewhere.
static void renew(Engine *engine, const LinkedFile *copy) {
    for (uint32_t i = 0; i < copy->objects.count; i++) {
        hierarchy_set_parent(engine, copy->objects.placed_at + i, UNITY_NONE);
    }
    memset(engine->objects.items + copy->objects.placed_at, 0,
           copy->objects.count * sizeof(GameObject *));
    memset(engine->components.items + copy->components.placed_at, 0,
           copy->components.count * sizeof(Component *));
    memcpy(engine->destroyed.items + copy->components.placed_at,
           engine->world->left_out + copy->components.placed_at,
           copy->components.count * sizeof(bool));
    engine_change(engine, UDON_TOPIC_ANY);
    show(engine, copy);
}

static void on_seat_taken(Engine *engine, UsPlayer joiner) {
    const World *world = engine->world;
    Behaviours behaviours = {0};
    for (uint32_t i = 0; i < world->player_objects.count; i++) {
        if (world->player_objects.items[i]->seat == us_seat(joiner)) {
            renew(engine, world->player_objects.items[i]);
            add_behaviours(engine, world->player_objects.items[i], &behaviours);
        }
    }
    for (uint32_t i = 0; i < behaviours.count; i++) {
        reset_behaviour(engine, behaviours.items[i]);
    }
    player_loop_start_now(&behaviours);
}

static void on_player_left(Engine *engine, UsPlayer leaver) {
    const World *world = engine->world;
    for (uint32_t i = 0; i < world->player_objects.count; i++) {
        const LinkedFile *copy = world->player_objects.items[i];
        if (copy->seat == us_seat(leaver)) {
            hierarchy_destroy_now(engine, world->objects.items[copy->objects.placed_at].transform);
        }
    }
}

static UnityIndexes copies_of(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UsPlayer player = arg_player_or_nobody(call, 0);
    UnityIndexes copies = {0};
    for (uint32_t i = 0; player != US_NOBODY && i < engine->world->player_objects.count; i++) {
        if (engine->world->player_objects.items[i]->seat == us_seat(player)) {
            US_PUSH(engine->arena, copies, i);
        }
    }
    return copies;
}

static UdonValue player_objects(UdonCall *call) {
    const World *world = caller_engine(call)->world;
    const UnityIndexes copies = copies_of(call);
    const UdonValue array = udon_new_array(call, call->external->result, copies.count);
    for (uint32_t i = 0; i < copies.count; i++) {
        udon_array_set(
            array, i,
            object_handle(world->player_objects.items[copies.items[i]]->objects.placed_at));
    }
    return array;
}

// The component may be the template's, or any player's copy of it.
static UdonValue find_in_player_objects(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UnityIndexes copies = copies_of(call);
    const LinkedComponent *like =
        call->args[1].type != NULL ? engine_component(engine, arg_component(call, 1)) : NULL;
    for (uint32_t i = 0; like != NULL && i < copies.count; i++) {
        const LinkedFile *copy = engine->world->player_objects.items[copies.items[i]];
        const uint32_t saved = (uint32_t)(like->saved - like->file->scene->components.items);
        if (like->file->scene == copy->scene && in_world(copy->components, saved) != saved) {
            return component_handle(in_world(copy->components, saved));
        }
    }
    return udon_null();
}

static bool has_typed_result(const UdonExtern *external) {
    return (us_same(external->owner->name, "VRCSDKBaseNetworking") ||
            us_same(external->owner->name, "VRCSDKBaseVRCPlayerApi")) &&
           external->result != NULL && external->result->kind != UDON_ANY_ARRAY;
}

static const UdonRow rows[] = {
    {"GetPlayerObjects", "e>a|.>a", .run = player_objects},
    {"FindComponentInPlayerObjects", "ee|.e", .run = find_in_player_objects},
};

static const UdonTable externs[] = {{UDON_ROWS(rows), .covers = has_typed_result}, {0}};

const ComponentClass player_object_class = {"VRCPlayerObject",
                                            externs,
                                            .place_object = place_object,
                                            .on_engine_made = show_all,
                                            .on_seat_taken = on_seat_taken,
                                            .on_player_left = on_player_left};
