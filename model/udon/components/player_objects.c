#include "model/udon/components/player_objects.h"

#include "model/udon/engine/behaviour.h"
#include "model/udon/engine/hierarchy.h"

static void show(Engine *engine, const LinkedFile *copy) {
    const uint32_t root = copy->objects.placed_at;
    LinkedObject *object = &engine_node(engine, root)->object;
    object->is_asset = false;
    if (object->parent != UNITY_NONE) {
        US_PUSH(engine->arena, engine_node(engine, object->parent)->object.children, root);
    }
}

static void check_seat(Engine *engine, UsPlayer player) {
    const World *world = engine->world;
    const uint32_t first = world->files.items[0]->scene->behaviours.count;
    for (uint32_t i = first; us_seat(player) >= WORLD_SEATS && i < world->scene_behaviour_count;
         i++) {
        gaps_leave_out(engine->actors.items[i],
                       us_format(engine->arena, "PlayerObjects are simulated for only %d players",
                                 WORLD_SEATS));
    }
}

void player_objects_show_all(Engine *engine) {
    const World *world = engine->world;
    for (uint32_t i = 0; i < world->player_objects.count; i++) {
        const LinkedFile *copy = world->player_objects.items[i];
        if (us_player_in_seat(engine->client, copy->seat) != US_NOBODY) {
            show(engine, copy);
        }
    }
    check_seat(engine, us_local_player(engine->client));
}

static void reset_actor(Engine *engine, uint32_t behaviour) {
    Actor *actor = engine->actors.items[behaviour];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < engine->updaters.count; i++) {
        if (engine->updaters.items[i] != actor) {
            engine->updaters.items[kept++] = engine->updaters.items[i];
        }
    }
    engine->updaters.count = kept;
    *actor = engine_fresh_actor(engine, behaviour);
}

static void visit_actors(Engine *engine, const LinkedFile *copy,
                         void (*visit)(Engine *, uint32_t)) {
    for (uint32_t i = 0; i < copy->components.count; i++) {
        const uint32_t behaviour =
            engine->world->components.items[copy->components.placed_at + i].behaviour;
        if (behaviour != UNITY_NONE) {
            visit(engine, behaviour);
        }
    }
}

static void start_actor(Engine *engine, uint32_t behaviour) {
    Actor *actor = engine->actors.items[behaviour];
    actor->is_live = hierarchy_should_live(actor);
    actor_start(actor);
}

// A script may have moved any of its objects elsewhere.
static void renew(Engine *engine, const LinkedFile *copy) {
    for (uint32_t i = 0; i < copy->objects.count; i++) {
        hierarchy_set_parent(engine, copy->objects.placed_at + i, UNITY_NONE);
    }
    memset(engine->nodes.items + copy->objects.placed_at, 0,
           copy->objects.count * sizeof(GameObject *));
    memset(engine->parts.items + copy->components.placed_at, 0,
           copy->components.count * sizeof(Component *));
    visit_actors(engine, copy, reset_actor);
    show(engine, copy);
}

void player_objects_renew(UsClient *client, UsPlayer joiner) {
    Engine *engine = engine_of(client);
    const World *world = engine->world;
    check_seat(engine, joiner);
    for (uint32_t i = 0; i < world->player_objects.count; i++) {
        if (world->player_objects.items[i]->seat == us_seat(joiner)) {
            renew(engine, world->player_objects.items[i]);
        }
    }
    for (uint32_t i = 0; i < world->player_objects.count; i++) {
        if (world->player_objects.items[i]->seat == us_seat(joiner)) {
            visit_actors(engine, world->player_objects.items[i], start_actor);
        }
    }
}

void player_objects_remove(Engine *engine, UsPlayer leaver) {
    const World *world = engine->world;
    for (uint32_t i = 0; i < world->player_objects.count; i++) {
        const LinkedFile *copy = world->player_objects.items[i];
        if (copy->seat == us_seat(leaver)) {
            hierarchy_destroy_now(engine, world->objects.items[copy->objects.placed_at].transform);
        }
    }
}
