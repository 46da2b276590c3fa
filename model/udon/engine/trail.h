// Tells the checker where in their code scripts fail, write synced variables and ask to send them:
// see ShownCode. None of this changes anything that a script or the platform can see.
#ifndef MODEL_UDON_ENGINE_TRAIL_H
#define MODEL_UDON_ENGINE_TRAIL_H

#include "model/udon/engine/behaviour.h"

// The calls that are under way, the innermost first, across behaviours.
CallStack trail_read_stack(const UdonCall *call);

// Just before a failure is shown.
void trail_show_fault(const Behaviour *behaviour, const CallStack *stack);
// These two do nothing unless the run locates.
void trail_show_request(const UdonCall *call, const Behaviour *target);
void trail_show_write(const UdonCall *call, const Behaviour *target, uint32_t slot);

// For the UdonHost.
void trail_note_step(UdonCall *call, const UdonExtern *external, const uint32_t *slots,
                     uint32_t count);

#endif
