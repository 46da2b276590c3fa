// A player's hand. A model whose layout has pickups builds its actions from these.
#ifndef UDONSIM_PICKUP_H
#define UDONSIM_PICKUP_H

#include <udonsim/client.h>

typedef struct UsHand {
    bool holding;
    bool in_use;
    uint32_t object;
} UsHand;

UsHand us_hand(const UsClient *client);
// Whether any player has it in hand. For an action's obstacle: no script could know this.
bool us_is_held(const UsClient *client, uint32_t object);
UsVector3 us_pickup_position(const UsClient *client, uint32_t object);

void us_grab(UsClient *client, uint32_t object); // With an empty hand; the rest with a full one.
void us_drop(UsClient *client);
void us_press(UsClient *client);
void us_release(UsClient *client);
// At once if `duration` is 0; otherwise in a straight line, sampled on each frame.
void us_move(UsClient *client, UsVector3 to, UsTime duration);

#endif
