// The tables of model `world`.
#ifndef MODEL_UDON_COMPONENTS_PLAY_H
#define MODEL_UDON_COMPONENTS_PLAY_H

#include "model/props/hand.h"
#include "model/udon/model.h"

// The first five are as TargetKind.
typedef enum WorldActionId {
    WORLD_INTERACT,
    WORLD_CLICK,
    WORLD_INPUT,
    WORLD_GRAB,
    WORLD_ENTER,
    WORLD_EXIT,
    WORLD_EVENT,
    WORLD_RESPAWN,
    WORLD_FIRST_HAND_ACTION,
    WORLD_ACTION_COUNT = WORLD_FIRST_HAND_ACTION + HAND_ACTION_COUNT
} WorldActionId;

enum {
    WORLD_OBSERVABLE_COUNT = 4
};

extern const UsAction world_actions[WORLD_ACTION_COUNT];
extern const UsObservable world_observables[WORLD_OBSERVABLE_COUNT];
extern const UsProperty world_properties[WORLD_PROPERTY_COUNT];

// Each draws the arguments of the action of its name.
typedef bool WorldDraw(const UsDraw *draw, UsArg *args);
WorldDraw world_draw_interact, world_draw_click, world_draw_input, world_draw_grab,
    world_draw_enter, world_draw_exit;

void *world_begin_checks(UsJudge *judge);
void world_observe(void *state, const UsObservation *seen);
void world_show_state(UsClient *client, UsStateRows *rows);

// What a reader should know of the world before anything has run.
UsNotes world_notes(const World *world);
bool world_inspect(UsArena *arena, const char *path, UsInspection *inspection, UsError *error);

// A UsParam's `read` for any OBJECT: refuses the director's row.
bool world_read_object(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error);

#define WORLD_OBJECT                                                                               \
    { "OBJECT", US_PARAM_OBJECT, .read = world_read_object }

static inline uint32_t world_object(const World *world, const UsArg *arg) {
    return world->placed_objects.items[arg->number];
}

#endif
