// The player loop is a script of the simulator's own, placed after all others, that does for each
// client what Unity would: frames, late starts, timers, and the components' own business.
#ifndef MODEL_UDON_ENGINE_PLAYER_LOOP_H
#define MODEL_UDON_ENGINE_PLAYER_LOOP_H

#include "model/udon/engine/engine.h"

const UsScript *player_loop_script(World *world);
// Runs the first frame's Starts on the scene's behaviours as far as `last`; null for all.
void player_loop_start_through(Engine *engine, const Behaviour *last);
// For a behaviour that was just switched on: it will start in a later frame.
void player_loop_book_start(Behaviour *behaviour);
// Between frames: starts them, and gives them alone the rest of a frame.
void player_loop_start_now(const Behaviours *behaviours);
void player_loop_add_updater(Behaviour *behaviour); // As it starts.
// An `update` for any script on a carried object, which the platform calls when that has moved.
void player_loop_on_moved(UsBehaviour *self);
// Sends one of a class's `messages`.
void player_loop_send(Engine *engine, const ComponentClass *class, uint32_t message,
                      UsEventTarget target, const UsValue *args, uint32_t arg_count);

#endif
