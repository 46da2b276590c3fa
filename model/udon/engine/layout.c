// The layout holds the objects that can have an owner, then the director's, and as scenery the
// rest.
#include "model/udon/engine/layout.h"

#include "model/udon/components/object_sync.h"
#include "model/udon/components/player_objects.h"
#include "model/udon/components/pool.h"
#include "model/udon/engine/callbacks.h"
#include "model/udon/engine/gaps.h"
#include "model/udon/engine/player_loop.h"
#include "model/udon/link/presets.h"

#include <stdlib.h>

typedef struct Planner {
    World *world;
    US_LIST(UsObject) objects;
    US_LIST(UsPlacement) placements;
    const UsScript *pose_sync; // Null if no program can move anything.
} Planner;

bool layout_any_calls(const World *world, const char *prefix) {
    for (uint32_t i = 0; i < world->programs.count; i++) {
        const UdonProgram *source = world->programs.items[i]->source;
        for (uint32_t j = 0; j < source->externs.count; j++) {
            if (us_starts_with(source->externs.items[j], prefix)) {
                return true;
            }
        }
    }
    return false;
}

static bool moves_objects(const World *world) {
    static const char *const movers[] = {
        "UnityEngineTransform.__set_",         "UnityEngineTransform.__Set",
        "UnityEngineTransform.__Translate",    "UnityEngineTransform.__Rotate",
        "UnityEngineTransform.__LookAt",       "UnityEngineRigidbody.__Move",
        "UnityEngineRigidbody.__set_position", "UnityEngineRigidbody.__set_rotation",
        "VRCSDK3ComponentsVRCObjectSync."};
    bool moves = false;
    for (uint32_t i = 0; i < US_COUNT(movers); i++) {
        moves = moves || layout_any_calls(world, movers[i]);
    }
    return moves;
}

static void place(Planner *planner, const UsScript *script, const LinkedBehaviour *behaviour) {
    US_PUSH(planner->world->arena, planner->placements,
            ((UsPlacement){script, planner->objects.count, behaviour}));
}

static bool has_object_sync(const LinkedComponent *component) {
    return component->saved->kind == UNITY_KIND_OBJECT_SYNC ||
           (component->behaviour != UNITY_NONE &&
            unity_flag(component->saved->properties, "SynchronizePosition"));
}

// Returns whether it syncs continuously.
static bool place_component(Planner *planner, uint32_t index) {
    World *world = planner->world;
    LinkedComponent *component = &world->components.items[index];
    if (component->saved->kind == UNITY_KIND_OBJECT_POOL) {
        component->placement = planner->placements.count;
        place(planner, pool_script(world, index), NULL);
    }
    if (component->behaviour == UNITY_NONE || world->gaps->is_left_out[component->behaviour] ||
        world->behaviours.items[component->behaviour].program == NULL) {
        return false;
    }
    const LinkedBehaviour *behaviour = &world->behaviours.items[component->behaviour];
    UsScript *script = callbacks_script(world, behaviour);
    script->update = world->objects.items[component->object].is_pickup ? director_on_moved : NULL;
    component->placement = planner->placements.count;
    place(planner, script, behaviour);
    US_PUSH(world->arena, world->start_order, component->behaviour);
    return script->sync == US_SYNC_CONTINUOUS;
}

static void add_row(Planner *planner, uint32_t object, UsObject row) {
    World *world = planner->world;
    if (object != UNITY_NONE) {
        world->objects.items[object].place = planner->objects.count;
    }
    US_PUSH(world->arena, world->placed_objects, object);
    US_PUSH(world->arena, planner->objects, row);
}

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
    static const UsScript object_sync = {"VRCObjectSync", US_SYNC_CONTINUOUS, .is_engine = true,
                                         .update = director_on_moved};
    static const UsScript local_pickup = {"VRCPickup", .is_engine = true,
                                          .update = director_on_moved};
    const LinkedObject *object = &planner->world->objects.items[index];
    UsObject row = {object->path, .first_behaviour = planner->placements.count};
    const uint32_t seat = planner->world->components.items[object->transform].file->seat;
    row.is_player_object = seat != UNITY_NONE;
    row.seat = seat;
    row.is_persistent = row.is_player_object && is_persistent(planner->world, index);
    bool is_synced = false;
    bool is_owned = object->is_pickup || (row.is_player_object && object->is_asset);
    bool has_carrier = false;
    for (uint32_t i = 0; i < object->components.count; i++) {
        const LinkedComponent *component =
            &planner->world->components.items[object->components.items[i]];
        is_synced |= has_object_sync(component);
        is_owned |= is_synced || component->behaviour != UNITY_NONE;
        has_carrier |= place_component(planner, object->components.items[i]);
    }
    if (object->is_pickup) {
        row.pickup = is_synced ? US_SYNCED_PICKUP : US_LOCAL_PICKUP;
        if (is_synced ? !has_carrier : row.first_behaviour == planner->placements.count) {
            place(planner, is_synced ? &object_sync : &local_pickup, NULL);
        }
    }
    if (is_synced && planner->pose_sync != NULL) {
        UsArena *arena = planner->world->arena;
        unity_index_add(arena, &planner->world->pose_syncs, index,
                        us_copy(arena, &planner->placements.count, sizeof(uint32_t)));
        place(planner, planner->pose_sync, NULL);
    }
    row.behaviour_count = planner->placements.count - row.first_behaviour;
    if (is_owned || row.behaviour_count > 0) {
        add_row(planner, index, row);
    }
}

static int compare_keys(const void *a, const void *b) {
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

// By each program's execution order, and among equals as in the hierarchy.
static void sort_start_order(World *world) {
    UnityIndexes *order = &world->start_order;
    int64_t *keys = US_NEW(world->arena, int64_t, order->count + 1);
    for (uint32_t i = 0; i < order->count; i++) {
        const LinkedProgram *program = world->behaviours.items[order->items[i]].program;
        keys[i] = program->source->update_order * (INT64_C(1) << 32) + order->items[i];
    }
    qsort(keys, order->count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < order->count; i++) {
        order->items[i] = (uint32_t)keys[i];
    }
}

static bool uses_player_data(const World *world) {
    for (uint32_t i = 0; i < world->programs.count; i++) {
        const LinkedProgram *program = world->programs.items[i];
        if (program->uses_player_data ||
            program->handlers[EVENT_PLAYER_RESTORED].method != UNITY_NONE) {
            return true;
        }
    }
    return false;
}

static void on_news(UsClient *client) {
    engine_stir(engine_of(client));
}

void layout_world(World *world) {
    Planner planner = {.world = world,
                       .pose_sync = moves_objects(world) ? object_sync_script(world) : NULL};
    presets_read(world);
    if (layout_any_calls(world, "VRCSDK3PersistencePlayerDataInfo")) {
        world->info_type = udon_type(&world->types, "VRCSDK3PersistencePlayerDataInfo");
    }
    const uint32_t count = world->scene_object_count;
    for (uint32_t i = 0; i < count; i++) {
        if (!world->objects.items[i].is_destroyed && !world->objects.items[i].is_template) {
            place_object(&planner, i);
        }
    }
    world->director = planner.placements.count;
    place(&planner, director_script(world), NULL);
    add_row(&planner, UNITY_NONE, (UsObject){"(Unity)", world->director, .behaviour_count = 1});
    const uint32_t owned_count = planner.objects.count;
    for (uint32_t i = 0; i < count; i++) {
        const LinkedObject *object = &world->objects.items[i];
        if (!object->is_destroyed && object->place == UNITY_NONE) {
            add_row(&planner, i, (UsObject){.name = object->path});
        }
    }
    sort_start_order(world);
    world->layout =
        (UsLayout){.objects = planner.objects.items,
                   .object_count = owned_count,
                   .behaviours = planner.placements.items,
                   .behaviour_count = planner.placements.count,
                   .uses_player_data = uses_player_data(world),
                   .new_client_state = engine_new,
                   .data = world,
                   .scenery_count = planner.objects.count - owned_count,
                   .on_news = on_news,
                   .on_seat_taken = world->player_objects.count > 0 ? player_objects_renew : NULL};
}
