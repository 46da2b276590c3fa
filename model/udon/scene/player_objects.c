#include "model/udon/scene/player_objects.h"

#include "model/udon/binding/actor.h"
#include "model/udon/scene/graph.h"

static void show(View *view, const StageFile *copy) {
    const uint32_t root = copy->objects.placed_at;
    StageObject *object = &view_node(view, root)->object;
    object->is_asset = false;
    if (object->parent != UNITY_NONE) {
        US_PUSH(view->arena, view_node(view, object->parent)->object.children, root);
    }
}

static void check_seat(View *view, UsPlayer player) {
    const Stage *stage = view->stage;
    const uint32_t first = stage->files.items[0]->scene->behaviours.count;
    for (uint32_t i = first; us_seat(player) >= STAGE_SEATS && i < stage->scene_behaviour_count;
         i++) {
        gaps_leave_out(
            view->actors.items[i],
            us_format(view->arena, "PlayerObjects are simulated for only %d players", STAGE_SEATS));
    }
}

void player_objects_show_all(View *view) {
    const Stage *stage = view->stage;
    for (uint32_t i = 0; i < stage->player_objects.count; i++) {
        const StageFile *copy = stage->player_objects.items[i];
        if (us_player_in_seat(view->client, copy->seat) != US_NOBODY) {
            show(view, copy);
        }
    }
    check_seat(view, us_local_player(view->client));
}

static void reset_actor(View *view, uint32_t behaviour) {
    Actor *actor = view->actors.items[behaviour];
    uint32_t kept = 0;
    for (uint32_t i = 0; i < view->updaters.count; i++) {
        if (view->updaters.items[i] != actor) {
            view->updaters.items[kept++] = view->updaters.items[i];
        }
    }
    view->updaters.count = kept;
    *actor = view_fresh_actor(view, behaviour);
}

static void visit_actors(View *view, const StageFile *copy, void (*visit)(View *, uint32_t)) {
    for (uint32_t i = 0; i < copy->components.count; i++) {
        const uint32_t behaviour =
            view->stage->components.items[copy->components.placed_at + i].behaviour;
        if (behaviour != UNITY_NONE) {
            visit(view, behaviour);
        }
    }
}

static void start_actor(View *view, uint32_t behaviour) {
    Actor *actor = view->actors.items[behaviour];
    actor->is_live = graph_should_live(actor);
    actor_start(actor);
}

// A script may have moved any of its objects elsewhere.
static void renew(View *view, const StageFile *copy) {
    for (uint32_t i = 0; i < copy->objects.count; i++) {
        graph_set_parent(view, copy->objects.placed_at + i, UNITY_NONE);
    }
    memset(view->nodes.items + copy->objects.placed_at, 0, copy->objects.count * sizeof(Node *));
    memset(view->parts.items + copy->components.placed_at, 0,
           copy->components.count * sizeof(Part *));
    visit_actors(view, copy, reset_actor);
    show(view, copy);
}

void player_objects_renew(UsClient *client, UsPlayer joiner) {
    View *view = view_of(client);
    const Stage *stage = view->stage;
    check_seat(view, joiner);
    for (uint32_t i = 0; i < stage->player_objects.count; i++) {
        if (stage->player_objects.items[i]->seat == us_seat(joiner)) {
            renew(view, stage->player_objects.items[i]);
        }
    }
    for (uint32_t i = 0; i < stage->player_objects.count; i++) {
        if (stage->player_objects.items[i]->seat == us_seat(joiner)) {
            visit_actors(view, stage->player_objects.items[i], start_actor);
        }
    }
}

void player_objects_remove(View *view, UsPlayer leaver) {
    const Stage *stage = view->stage;
    for (uint32_t i = 0; i < stage->player_objects.count; i++) {
        const StageFile *copy = stage->player_objects.items[i];
        if (copy->seat == us_seat(leaver)) {
            graph_destroy_now(view, stage->objects.items[copy->objects.placed_at].transform);
        }
    }
}
