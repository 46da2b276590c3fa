// Running a behaviour's code on one client. An actor that has halted, is left out or has been
// destroyed ignores all of these.
#ifndef MODEL_UDON_ENGINE_BEHAVIOUR_H
#define MODEL_UDON_ENGINE_BEHAVIOUR_H

#include "model/udon/engine/gaps.h"

// What a behaviour tells the checker with us_show(). The values are a subject and a sentence.
typedef enum Shown {
    SHOWN_EXCEPTION,
    SHOWN_BAD_EVENT,
    SHOWN_LEFT_OUT
} Shown;

static inline const LinkedBehaviour *actor_behaviour(const Actor *actor) {
    return &actor->engine->world->behaviours.items[actor->origin];
}

static inline Actor *placed_actor(const UsBehaviour *self) {
    const Engine *engine = engine_of(self->client);
    return engine->actors
        .items[(const LinkedBehaviour *)self->data - engine->world->behaviours.items];
}

UdonValue *actor_heap(Actor *actor); // It must have a program.
bool actor_can_run(const Actor *actor);
void actor_show(const Actor *actor, Shown what, const char *subject, const char *sentence);

// For a call that the platform has made, and so has put in the trace.
void actor_run(Actor *actor, uint32_t method);
// For any other.
void actor_call(Actor *actor, uint32_t method);
void actor_call_later(Actor *actor, uint32_t method, UsTime delay);

// Writes an event's arguments, and gives its method. UNITY_NONE if the actor does not take it now.
uint32_t actor_prepare(Actor *actor, EventId event, UdonValue first, UdonValue second);
void actor_raise(Actor *actor, EventId event, UdonValue argument);
void actor_raise_on(Engine *engine, uint32_t object, EventId event, UdonValue argument);

// SetProgramVariable, with the change callback if the value differs.
void actor_set(Actor *actor, const LinkedVariable *variable, UdonValue value);
// Runs OnEnable and Start, if it is live and has not yet.
void actor_start(Actor *actor);

// "Interact" for _interact, and "Open" for __0_Open.
const char *method_title(UsArena *arena, const LinkedProgram *program, uint32_t method);

#endif
