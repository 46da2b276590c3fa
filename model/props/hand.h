// What a player can do with a pickup in hand, as rows for a model's table of actions. Each model
// has its own `grab`, since only it knows what there is to pick up.
#ifndef MODEL_PROPS_HAND_H
#define MODEL_PROPS_HAND_H

#include <udonsim/pickup.h>
#include <udonsim/vocabulary.h>

void hand_drop(UsClient *client, const UsArg *args);
void hand_press(UsClient *client, const UsArg *args);
void hand_release(UsClient *client, const UsArg *args);
void hand_move(UsClient *client, const UsArg *args);
bool hand_draw_move(const UsDraw *draw, UsArg *args);

// Obstacles. All but the last ignore their arguments.
const char *hand_must_be_empty(UsClient *client, const UsArg *args); // For `grab`.
const char *hand_must_hold(UsClient *client, const UsArg *args);
const char *hand_must_be_idle(UsClient *client, const UsArg *args);
const char *hand_must_be_in_use(UsClient *client, const UsArg *args);
const char *hand_move_obstacle(UsClient *client, const UsArg *args);

enum {
    HAND_GRAB_WEIGHT = 16 // Goes with the weights below.
};

// In the order of HAND_ACTIONS.
enum {
    HAND_DROP,
    HAND_PRESS,
    HAND_RELEASE,
    HAND_MOVE,
    HAND_ACTION_COUNT
};

// Four initializers of UsAction, for an array. `is_essential` puts all but drop in every search.
// clang-format off
#define HAND_ACTIONS(is_essential)                                                                 \
    {"drop", .perform = hand_drop, .obstacle = hand_must_hold, .weight = 2, .next = "grab",        \
     .about = "Let go of the pickup, releasing it first if it is in use"},                         \
    {"press", .perform = hand_press, .obstacle = hand_must_be_idle, .weight = 4, .next = "move",   \
     .essential = (is_essential), .about = "Press the use button: OnPickupUseDown"},               \
    {"release", .perform = hand_release, .obstacle = hand_must_be_in_use, .weight = 2,             \
     .next = "press", .essential = (is_essential),                                                 \
     .about = "Release the use button: OnPickupUseUp"},                                            \
    {"move",                                                                                       \
     {{"X", .type = US_PARAM_FLOAT}, {"Y", .type = US_PARAM_FLOAT}, {"Z", .type = US_PARAM_FLOAT}, \
      {"DURATION", US_PARAM_DURATION, .optional = true, .keyword = "over"}},                       \
     hand_move, hand_move_obstacle, .draw = hand_draw_move, .weight = 8, .next = "release",        \
     .essential = (is_essential), .about = "Carry the pickup there, at once or in a straight line"}
// clang-format on

#endif
