// Rigidbodies in motion, with no physics engine. A body is at rest unless it has been thrown or a
// script has pushed it, and every flight ends by itself. A synced body moves only for its owner,
// whose pose object sync carries to the others. `body` is a Rigidbody component.
#ifndef MODEL_UDON_COMPONENTS_FLIGHT_H
#define MODEL_UDON_COMPONENTS_FLIGHT_H

#include "model/udon/components/components.h"
#include "model/udon/vm/geometry.h"

// Zero for one at rest, and for UNITY_NONE.
UdonVec flight_velocity(const Engine *engine, uint32_t body);
UdonVec flight_spin(const Engine *engine, uint32_t body);
bool flight_is_under_way(const Engine *engine, uint32_t body);

// False for one that is kinematic, inactive, held, or synced and another player's.
bool flight_is_free(Engine *engine, uint32_t body);
// Gives a free body these velocities. It slows down, and with gravity falls back to this height.
void flight_push(Engine *engine, uint32_t body, UdonVec velocity, UdonVec spin);
// Turns a free body at random, with one of its six sides up, unless its rotation is frozen.
void flight_tumble(Engine *engine, uint32_t body);
// Sends a free body along an arc, to rest with its origin at `place`.
void flight_throw(Engine *engine, uint32_t body, UdonVec place);
// It has run into something, which ends a push. `body` may be UNITY_NONE.
void flight_hit(Engine *engine, uint32_t body);

#endif
