// How a run that did not finish stops its behaviour, and what is said of it. A halt that may be the
// simulator's own doing is doubted: the behaviour stops all the same, and its whole heap is marked,
// so that those who read its half-made state are not blamed in turn.
#ifndef MODEL_UDON_ENGINE_HALT_H
#define MODEL_UDON_ENGINE_HALT_H

#include "model/udon/engine/behaviour.h"

void halt_behaviour(Behaviour *behaviour, uint32_t method, const UdonOutcome *outcome);

// For the UdonHost.
void halt_note_stand_in(UdonCall *call, UdonCause cause, const char *reason);
void halt_note_stepping_over(UdonCall *call);
void halt_note_stop(UdonCall *call);

#endif
