// Players inside triggers and stations. Each tells the others where they are by a network event of
// the director's, which stands in for their avatar's position.
#ifndef MODEL_UDON_COMPONENTS_STAYS_H
#define MODEL_UDON_COMPONENTS_STAYS_H

#include "model/udon/engine/engine.h"

// Null if there is none. US_NOBODY matches any player, and UNITY_NONE any object.
const Occupant *stays_find(const Engine *engine, UsPlayer player, uint32_t object, bool is_seated);
// For the local player, who first leaves any other trigger, or any other station.
void stays_enter(Engine *engine, uint32_t object, bool is_seated);
void stays_exit(Engine *engine, uint32_t object, bool is_seated);
// Takes the local player out of both, and raises OnPlayerRespawn for them alone.
void stays_respawn(Engine *engine);

// For the director.
bool stays_run_frame(Engine *engine); // Raises OnPlayerTriggerStay. False if nothing takes it.
void stays_on_enter(UsBehaviour *self, const UsCall *call);
void stays_on_exit(UsBehaviour *self, const UsCall *call);
void stays_tell_joiner(Engine *engine, UsPlayer joiner);

#endif
