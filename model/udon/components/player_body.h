// What the local player's other actions do to their body. In a world whose programs never ask where
// a player is, these do nothing.
#ifndef MODEL_UDON_COMPONENTS_PLAYER_BODY_H
#define MODEL_UDON_COMPONENTS_PLAYER_BODY_H

#include "model/udon/components/components.h"

void player_body_reach(Engine *engine, uint32_t object); // They step up to what they use.
// They step into the middle of the object's trigger, or to just outside it.
void player_body_cross(Engine *engine, uint32_t object, bool enters);

#endif
