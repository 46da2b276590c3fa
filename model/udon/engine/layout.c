#include "model/udon/engine/layout.h"

#include "model/udon/engine/callbacks.h"
#include "model/udon/engine/player_loop.h"

#include <stdlib.h>

uint32_t layout_place(Planner *planner, const UsScript *script) {
    US_PUSH(planner->world->arena, planner->placements,
            ((UsPlacement){script, planner->objects.count, NULL}));
    return planner->placements.count - 1;
}

static void place_behaviour(Planner *planner, LinkedComponent *component) {
    World *world = planner->world;
    const LinkedBehaviour *behaviour = &world->behaviours.items[component->behaviour];
    planner->is_owned = true;
    if (behaviour->program == NULL) {
        return;
    }
    UsScript *script = callbacks_script(world, behaviour);
    script->update =
        world->objects.items[component->object].carrier != NULL ? player_loop_on_moved : NULL;
    component->placement = layout_place(planner, script);
    planner->placements.items[component->placement].data = behaviour;
    planner->syncs_continuously |= script->sync == US_SYNC_CONTINUOUS;
    US_PUSH(world->arena, world->start_order, component->behaviour);
}

static void place_component(Planner *planner, uint32_t index) {
    World *world = planner->world;
    for (uint32_t i = 0; i < world->class_count; i++) {
        if (world->classes[i]->place_component != NULL) {
            world->classes[i]->place_component(planner, index);
        }
    }
    if (world->components.items[index].behaviour != UNITY_NONE) {
        place_behaviour(planner, &world->components.items[index]);
    }
}

static void add_row(Planner *planner, uint32_t object, UsObject row) {
    World *world = planner->world;
    if (object != UNITY_NONE) {
        world->objects.items[object].place = planner->objects.count;
    }
    US_PUSH(world->arena, world->placed_objects, object);
    US_PUSH(world->arena, planner->objects, row);
}

static void place_object(Planner *planner, uint32_t index) {
    const World *world = planner->world;
    const LinkedObject *object = &world->objects.items[index];
    planner->row = (UsObject){object->path, .first_behaviour = planner->placements.count};
    planner->is_owned = planner->syncs_continuously = false;
    for (uint32_t i = 0; i < object->components.count; i++) {
        place_component(planner, object->components.items[i]);
    }
    for (uint32_t i = 0; i < world->class_count; i++) {
        if (world->classes[i]->place_object != NULL) {
            world->classes[i]->place_object(planner, index);
        }
    }
    planner->row.behaviour_count = planner->placements.count - planner->row.first_behaviour;
    if (planner->is_owned || planner->row.behaviour_count > 0) {
        add_row(planner, index, planner->row);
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

static void find_left_out(World *world) {
    bool *left_out = US_NEW(world->arena, bool, world->components.count);
    for (uint32_t i = 0; i < world->components.count; i++) {
        left_out[i] = world->objects.items[world->components.items[i].object].is_destroyed;
    }
    world->left_out = left_out;
}

static void on_news(UsClient *client) {
    engine_change(engine_of(client), UDON_TOPIC_ANY);
}

static void on_seat_taken(UsClient *client, UsPlayer joiner) {
    Engine *engine = engine_of(client);
    for (uint32_t i = 0; i < engine->world->class_count; i++) {
        if (engine->world->classes[i]->on_seat_taken != NULL) {
            engine->world->classes[i]->on_seat_taken(engine, joiner);
        }
    }
}

// Tells each row of a PlayerObject whose it is, and each row of its template where its copies are.
static void mark_copy(Planner *planner, const LinkedFile *copy) {
    const World *world = planner->world;
    for (uint32_t i = 0; i < copy->objects.count; i++) {
        const uint32_t original = world->objects.items[copy->objects.first + i].place;
        const uint32_t place = world->objects.items[copy->objects.placed_at + i].place;
        if (original == UNITY_NONE || place == UNITY_NONE) {
            continue;
        }
        UsObject *rows = planner->objects.items;
        uint32_t *copies = rows[original].copies != NULL
                               ? (uint32_t *)rows[original].copies
                               : US_NEW(world->arena, uint32_t, world->seat_count);
        copies[copy->seat] = place;
        rows[original].copies = copies;
        rows[place].is_player_object = true;
        rows[place].seat = copy->seat;
    }
}

// Returns how many rows can have an owner.
static uint32_t place_all(Planner *planner) {
    World *world = planner->world;
    const LinkedObject *objects = world->objects.items;
    for (uint32_t i = 0; i < world->scene_object_count; i++) {
        if (!objects[i].is_destroyed && !objects[i].is_template) {
            place_object(planner, i);
        }
    }
    world->player_loop = layout_place(planner, player_loop_script(world));
    add_row(planner, UNITY_NONE, (UsObject){"(Unity)", world->player_loop, .behaviour_count = 1});
    const uint32_t owned_count = planner->objects.count;
    for (uint32_t i = 0; i < world->scene_object_count; i++) {
        if (!objects[i].is_destroyed && objects[i].place == UNITY_NONE) {
            add_row(planner, i, (UsObject){.name = objects[i].path});
        }
    }
    for (uint32_t i = 0; i < world->player_objects.count; i++) {
        mark_copy(planner, world->player_objects.items[i]);
    }
    return owned_count;
}

void layout_world(World *world) {
    Planner planner = {.world = world};
    for (uint32_t i = 0; i < world->class_count; i++) {
        if (world->classes[i]->prepare != NULL) {
            world->classes[i]->prepare(world);
        }
    }
    const uint32_t owned_count = place_all(&planner);
    sort_start_order(world);
    find_left_out(world);
    world->layout = (UsLayout){
        .objects = planner.objects.items,
        .object_count = owned_count,
        .behaviours = planner.placements.items,
        .behaviour_count = planner.placements.count,
        .uses_player_data = (world->needs & NEEDS_PLAYER_DATA) != 0 ||
                            (world->events_taken & EVENT_BIT(EVENT_PLAYER_RESTORED)) != 0,
        .measures_traffic = (world->needs & NEEDS_TRAFFIC) != 0,
        .tells_leaver = (world->events_taken & EVENT_BIT(EVENT_PLAYER_LEFT)) != 0,
        .new_client_state = engine_new,
        .data = world,
        .scenery_count = planner.objects.count - owned_count,
        .on_news = on_news,
        .on_seat_taken = world->player_objects.count > 0 ? on_seat_taken : NULL};
}
