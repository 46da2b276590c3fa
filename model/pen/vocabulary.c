// What a player can do with the pen, and what an `expect` line or a trace can read of it.
#include "model/pen/vocabulary.h"

#include "model/pen/behaviour.h"

#include <inttypes.h>

static void grab(UsClient *client, const UsArg *args) {
    (void)args;
    us_grab(client, PEN_OBJECT);
}

const UsAction pen_actions[PEN_ACTION_COUNT] = {
    {"grab", .perform = grab, .obstacle = hand_must_be_empty, .weight = HAND_GRAB_WEIGHT,
     .essential = true, .next = "press", .about = "Pick up the pen, even out of another's hand"},
    HAND_ACTIONS(true),
};

static bool read_line(const UsModel *model, UsArena *arena, UsArg *arg, UsError *error) {
    (void)model;
    (void)arena;
    return arg->number != PEN_OBJECT || us_fail(error, "the pen has no points; name a line: line0");
}

static UsValue points(UsClient *client, const UsArg *args) {
    const LineRenderer *renderer = us_behaviour(client, (uint32_t)args[0].number)->state;
    return us_int((int32_t)renderer->count);
}

static UsValue next_line(UsClient *client, const UsArg *args) {
    (void)args;
    return us_behaviour(client, PEN_OBJECT)->fields[PEN_NEXT_LINE];
}

static UsValue drawing(UsClient *client, const UsArg *args) {
    (void)args;
    const PenState *pen = us_behaviour(client, PEN_OBJECT)->state;
    return us_bool(pen->drawing);
}

const UsObservable pen_observables[PEN_OBSERVABLE_COUNT] = {
    {"points",
     {{"LINE", US_PARAM_OBJECT, .read = read_line}},
     US_INT_VALUE,
     points,
     .about = "How many points this player sees on the line"},
    {"next-line", .value = US_INT_VALUE, next_line, .about = "The line that a press would take"},
    {"drawing", .value = US_BOOL_VALUE, drawing, .about = "Whether this player is in a stroke"},
};

void pen_show_state(UsClient *client, UsStateRows *rows) {
    UsArena *arena = us_arena(client);
    US_PUSH(arena, *rows, ((UsStateRow){"pen: drawing", .value = drawing(client, NULL)}));
    for (uint32_t i = 0; i < us_behaviour(client, PEN_OBJECT)->settings[PEN_LINES]; i++) {
        const char *name = us_format(arena, "line%" PRIu32 ": shown", i);
        LineRenderer *renderer = us_behaviour(client, PEN_FIRST_LINE + i)->state;
        US_PUSH(arena, *rows, ((UsStateRow){name, line_points(renderer), .is_drawn = true}));
    }
}
