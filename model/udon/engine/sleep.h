// Frame handlers that sleep. Skipping one changes nothing that a script or a checker can see.
#ifndef MODEL_UDON_ENGINE_SLEEP_H
#define MODEL_UDON_ENGINE_SLEEP_H

#include "model/udon/engine/engine.h"

// Runs the handler, unless it would repeat itself. Returns whether it wants the next frame even if
// nothing changes before then.
bool sleep_run_handler(Behaviour *behaviour, EventId event);

// Call these before the engine, or a program, uses the heap of a behaviour.
void sleep_note_run(Behaviour *behaviour);
void sleep_note_read(Behaviour *behaviour, uint32_t slot);
void sleep_note_write(Behaviour *behaviour, uint32_t slot);

#endif
