// The layout holds the objects that can have an owner, then the director's, and as scenery the
// rest.
#include "model/udon/binding/layout.h"

#include "model/udon/binding/callbacks.h"
#include "model/udon/binding/director.h"
#include "model/udon/binding/gaps.h"
#include "model/udon/scene/object_sync.h"
#include "model/udon/scene/player_objects.h"
#include "model/udon/scene/pool.h"
#include "model/udon/scene/presets.h"

#include <stdlib.h>

typedef struct Planner {
    Stage *stage;
    US_LIST(UsObject) objects;
    US_LIST(UsPlacement) placements;
    const UsScript *pose_sync; // Null if no program can move anything.
} Planner;

bool layout_any_calls(const Stage *stage, const char *prefix) {
    for (uint32_t i = 0; i < stage->programs.count; i++) {
        const UdonProgram *source = stage->programs.items[i]->source;
        for (uint32_t j = 0; j < source->externs.count; j++) {
            if (us_starts_with(source->externs.items[j], prefix)) {
                return true;
            }
        }
    }
    return false;
}

static bool moves_objects(const Stage *stage) {
    static const char *const movers[] = {
        "UnityEngineTransform.__set_",         "UnityEngineTransform.__Set",
        "UnityEngineTransform.__Translate",    "UnityEngineTransform.__Rotate",
        "UnityEngineTransform.__LookAt",       "UnityEngineRigidbody.__Move",
        "UnityEngineRigidbody.__set_position", "UnityEngineRigidbody.__set_rotation",
        "VRCSDK3ComponentsVRCObjectSync."};
    bool moves = false;
    for (uint32_t i = 0; i < US_COUNT(movers); i++) {
        moves = moves || layout_any_calls(stage, movers[i]);
    }
    return moves;
}

static void place(Planner *planner, const UsScript *script, const StageBehaviour *behaviour) {
    US_PUSH(planner->stage->arena, planner->placements,
            ((UsPlacement){script, planner->objects.count, behaviour}));
}

static bool has_object_sync(const StageComponent *component) {
    return component->saved->kind == UNITY_KIND_OBJECT_SYNC ||
           (component->behaviour != UNITY_NONE &&
            unity_flag(component->saved->properties, "SynchronizePosition"));
}

// Returns whether it syncs continuously.
static bool place_component(Planner *planner, uint32_t index) {
    Stage *stage = planner->stage;
    StageComponent *component = &stage->components.items[index];
    if (component->saved->kind == UNITY_KIND_OBJECT_POOL) {
        component->placement = planner->placements.count;
        place(planner, pool_script(stage, index), NULL);
    }
    if (component->behaviour == UNITY_NONE || stage->gaps->is_left_out[component->behaviour] ||
        stage->behaviours.items[component->behaviour].program == NULL) {
        return false;
    }
    const StageBehaviour *behaviour = &stage->behaviours.items[component->behaviour];
    UsScript *script = callbacks_script(stage, behaviour);
    script->update = stage->objects.items[component->object].is_pickup ? director_on_moved : NULL;
    component->placement = planner->placements.count;
    place(planner, script, behaviour);
    US_PUSH(stage->arena, stage->start_order, component->behaviour);
    return script->sync == US_SYNC_CONTINUOUS;
}

static void add_row(Planner *planner, uint32_t object, UsObject row) {
    Stage *stage = planner->stage;
    if (object != UNITY_NONE) {
        stage->objects.items[object].place = planner->objects.count;
    }
    US_PUSH(stage->arena, stage->placed_objects, object);
    US_PUSH(stage->arena, planner->objects, row);
}

// VRCEnablePersistence covers its own object and all under it.
static bool is_persistent(const Stage *stage, uint32_t index) {
    const StageObject *object = &stage->objects.items[index];
    for (uint32_t i = 0; i < object->components.count; i++) {
        const StageComponent *component = &stage->components.items[object->components.items[i]];
        if (component->saved->kind == UNITY_KIND_ENABLE_PERSISTENCE) {
            return true;
        }
    }
    return !object->is_asset && is_persistent(stage, object->parent);
}

static void place_object(Planner *planner, uint32_t index) {
    static const UsScript object_sync = {"VRCObjectSync", US_SYNC_CONTINUOUS, .is_engine = true,
                                         .update = director_on_moved};
    static const UsScript local_pickup = {"VRCPickup", .is_engine = true,
                                          .update = director_on_moved};
    const StageObject *object = &planner->stage->objects.items[index];
    UsObject row = {object->path, .first_behaviour = planner->placements.count};
    const uint32_t seat = planner->stage->components.items[object->transform].file->seat;
    row.is_player_object = seat != UNITY_NONE;
    row.seat = seat;
    row.is_persistent = row.is_player_object && is_persistent(planner->stage, index);
    bool is_synced = false;
    bool is_owned = object->is_pickup || (row.is_player_object && object->is_asset);
    bool has_carrier = false;
    for (uint32_t i = 0; i < object->components.count; i++) {
        const StageComponent *component =
            &planner->stage->components.items[object->components.items[i]];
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
        UsArena *arena = planner->stage->arena;
        unity_index_add(arena, &planner->stage->pose_syncs, index,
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
static void sort_start_order(Stage *stage) {
    UnityIndexes *order = &stage->start_order;
    int64_t *keys = US_NEW(stage->arena, int64_t, order->count + 1);
    for (uint32_t i = 0; i < order->count; i++) {
        const StageProgram *program = stage->behaviours.items[order->items[i]].program;
        keys[i] = program->source->update_order * (INT64_C(1) << 32) + order->items[i];
    }
    qsort(keys, order->count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < order->count; i++) {
        order->items[i] = (uint32_t)keys[i];
    }
}

static bool uses_player_data(const Stage *stage) {
    for (uint32_t i = 0; i < stage->programs.count; i++) {
        const StageProgram *program = stage->programs.items[i];
        if (program->uses_player_data ||
            program->handlers[EVENT_PLAYER_RESTORED].method != UNITY_NONE) {
            return true;
        }
    }
    return false;
}

static void on_news(UsClient *client) {
    view_stir(view_of(client));
}

void layout_stage(Stage *stage) {
    Planner planner = {.stage = stage,
                       .pose_sync = moves_objects(stage) ? object_sync_script(stage) : NULL};
    presets_read(stage);
    if (layout_any_calls(stage, "VRCSDK3PersistencePlayerDataInfo")) {
        stage->info_type = udon_type(&stage->types, "VRCSDK3PersistencePlayerDataInfo");
    }
    const uint32_t count = stage->scene_object_count;
    for (uint32_t i = 0; i < count; i++) {
        if (!stage->objects.items[i].is_destroyed && !stage->objects.items[i].is_template) {
            place_object(&planner, i);
        }
    }
    stage->director = planner.placements.count;
    place(&planner, director_script(stage), NULL);
    add_row(&planner, UNITY_NONE, (UsObject){"(Unity)", stage->director, .behaviour_count = 1});
    const uint32_t owned_count = planner.objects.count;
    for (uint32_t i = 0; i < count; i++) {
        const StageObject *object = &stage->objects.items[i];
        if (!object->is_destroyed && object->place == UNITY_NONE) {
            add_row(&planner, i, (UsObject){.name = object->path});
        }
    }
    sort_start_order(stage);
    stage->layout =
        (UsLayout){.objects = planner.objects.items,
                   .object_count = owned_count,
                   .behaviours = planner.placements.items,
                   .behaviour_count = planner.placements.count,
                   .uses_player_data = uses_player_data(stage),
                   .new_client_state = view_new,
                   .data = stage,
                   .scenery_count = planner.objects.count - owned_count,
                   .on_news = on_news,
                   .on_seat_taken = stage->player_objects.count > 0 ? player_objects_renew : NULL};
}
