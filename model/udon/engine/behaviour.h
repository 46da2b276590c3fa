// Running a behaviour's code on one client. One that is absent, has halted or has been destroyed
// ignores all of these.
#ifndef MODEL_UDON_ENGINE_BEHAVIOUR_H
#define MODEL_UDON_ENGINE_BEHAVIOUR_H

#include "model/udon/engine/engine.h"
#include "model/udon/engine/shown.h"

static inline const LinkedBehaviour *behaviour_linked(const Behaviour *behaviour) {
    return &behaviour->engine->world->behaviours.items[behaviour->origin];
}

static inline Behaviour *placed_behaviour(const UsBehaviour *self) {
    const Engine *engine = engine_of(self->client);
    const LinkedBehaviour *linked = self->data;
    return engine->behaviours.items[linked - engine->world->behaviours.items];
}

// What speaks for it to the platform: itself, or the player loop if it has no placement.
static inline UsBehaviour *behaviour_voice(const Behaviour *behaviour) {
    return behaviour->placed != NULL ? behaviour->placed : behaviour->engine->loop.placed;
}

UdonHeap behaviour_heap(Behaviour *behaviour); // It must have a program.
bool behaviour_can_run(const Behaviour *behaviour);
// `texts` are by ShownValue.
void behaviour_show(const Behaviour *behaviour, Shown what, const char *const *texts,
                    uint32_t text_count);

// Says, once for each cause, that something absent was called and did nothing. 0 is no cause.
void engine_note_absence(Engine *engine, UdonCause cause);

// For a call that the platform has made, and so has put in the trace.
void behaviour_run(Behaviour *behaviour, uint32_t method);
// For any other.
void behaviour_call(Behaviour *behaviour, uint32_t method);
// `frames` is as for us_call_after_frames().
void behaviour_call_later(Behaviour *behaviour, uint32_t method, UsTime delay, uint32_t frames);

// Writes an event's arguments, and gives its method; UNITY_NONE if it is not taken now.
uint32_t behaviour_prepare(Behaviour *behaviour, EventId event, UdonValue first, UdonValue second);
void behaviour_raise(Behaviour *behaviour, EventId event, UdonValue argument);
void behaviour_raise_on(Engine *engine, uint32_t object, EventId event, UdonValue argument);

// Writes a slot from outside the program.
void behaviour_write(Behaviour *behaviour, uint32_t slot, UdonValue value, UdonMark mark);
// SetProgramVariable, with the change callback if the value differs.
void behaviour_set(Behaviour *behaviour, const LinkedVariable *variable, UdonValue value,
                   UdonMark mark);
// The mark of a slot's value, with that of what is inside it.
UdonMark behaviour_mark(Behaviour *behaviour, uint32_t slot);

// Runs OnEnable and Start, if it is live and has not yet.
void behaviour_start(Behaviour *behaviour);

#endif
