#include "model/props/hand.h"

#include "model/props/line_renderer.h"

#include <udonsim/client.h>

void hand_drop(UsClient *client, const UsArg *args) {
    (void)args;
    us_drop(client);
}

void hand_press(UsClient *client, const UsArg *args) {
    (void)args;
    us_press(client);
}

void hand_release(UsClient *client, const UsArg *args) {
    (void)args;
    us_release(client);
}

void hand_move(UsClient *client, const UsArg *args) {
    us_move(client, (UsVector3){args[0].real, args[1].real, args[2].real},
            args[3].given ? args[3].number : 0);
}

// Few places, so that a stroke often comes back to one, or to within millimetres of it.
bool hand_draw_move(const UsDraw *draw, UsArg *args) {
    const uint32_t x = us_random_below(draw->random, 3);
    const uint32_t y = us_random_below(draw->random, 3);
    const uint32_t z_mm = us_random_one_in(draw->random, 3) ? us_random_below(draw->random, 8) : 0;
    args[0] = (UsArg){.given = true, .real = (float)x};
    args[1] = (UsArg){.given = true, .real = (float)y};
    args[2] = (UsArg){.given = true, .real = (float)(z_mm / 1000.0)};
    args[3] = (UsArg){.given = us_random_one_in(draw->random, 4)};
    if (args[3].given) {
        args[3].number = us_random_between(draw->random, 1, 40) * 10 * US_MS;
    }
    return true;
}

const char *hand_must_be_empty(UsClient *client, const UsArg *args) {
    (void)args;
    return us_hand(client).holding ? "they are already holding a pickup" : NULL;
}

const char *hand_must_hold(UsClient *client, const UsArg *args) {
    (void)args;
    return us_hand(client).holding ? NULL : "they are not holding a pickup";
}

const char *hand_must_be_idle(UsClient *client, const UsArg *args) {
    return us_hand(client).in_use ? "they have not released it yet" : hand_must_hold(client, args);
}

const char *hand_must_be_in_use(UsClient *client, const UsArg *args) {
    const UsHand hand = us_hand(client);
    return hand.holding && !hand.in_use ? "they have not pressed it" : hand_must_hold(client, args);
}

// A move can add a point on every frame, so it may last only as many as a line can hold.
const char *hand_move_obstacle(UsClient *client, const UsArg *args) {
    return args[3].given && args[3].number > LINE_POINTS_MAX * us_frame_period(client)
               ? "it is past the limit of 65536 frames for one move"
               : hand_must_hold(client, args);
}
