// Many scripts are handed their references by another one, through a method such as `_Init`. Marks
// follow what was written, but a call that was never made writes nothing. So at a halt on a null
// variable, this looks for a method that would have set it, and that a stand-in may have kept from
// being called.
#ifndef MODEL_UDON_ENGINE_MISSED_CALLS_H
#define MODEL_UDON_ENGINE_MISSED_CALLS_H

#include "model/udon/engine/engine.h"

// The stand-in's cause, or 0.
UdonCause find_missed_call(const Behaviour *behaviour, uint32_t null_slot);

#endif
