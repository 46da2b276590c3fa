// Frame handlers that sleep. Skipping one changes nothing that a script or a checker can see.
#ifndef MODEL_UDON_ENGINE_SLEEP_H
#define MODEL_UDON_ENGINE_SLEEP_H

#include "model/udon/engine/engine.h"

// Runs the handler, unless it would repeat itself. Returns whether it wants the next frame even if
// nothing changes before then.
bool sleep_run_handler(Behaviour *behaviour, EventId event);

// Whether that would do nothing. It is much quicker, since a scene may have thousands of them.
static inline bool sleep_is_dormant(const Behaviour *behaviour, EventId event) {
    const Engine *engine = behaviour->engine;
    return (behaviour->dormant_events & EVENT_BIT(event)) != 0 &&
           engine->machine.watch.changed_at[UDON_TOPIC_ANY] <= engine->loop.dormant_since;
}

// Call these before the engine, or a program, uses the heap of a behaviour.
void sleep_note_run(Behaviour *behaviour);
void sleep_note_read(Behaviour *behaviour, uint32_t slot);
void sleep_note_write(Behaviour *behaviour, uint32_t slot);

#endif
