// A compiled behaviour as the platform's script.
#ifndef MODEL_UDON_ENGINE_CALLBACKS_H
#define MODEL_UDON_ENGINE_CALLBACKS_H

#include "model/udon/engine/engine.h"

UsScript *callbacks_script(World *world, const LinkedBehaviour *behaviour);
// Calls a second that the method takes over the network; 0 if it takes none.
uint32_t method_rate(const LinkedMethod *method);
// Raises one of the platform's player events on the behaviours that Instantiate made.
void callbacks_tell_instantiated(Engine *engine, EventId event, UsPlayer player);
// Makes the player loop's script pass PlayerData's events on to those behaviours too.
void callbacks_relay_player_data(const World *world, UsScript *loop);

#endif
