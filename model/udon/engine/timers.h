// The engine's one queue of timers, for all that has no placed behaviour to time it. Each timer is
// matched by one of the platform's, set on the player loop with the same delay; when that goes off,
// the earliest here is due.
#ifndef MODEL_UDON_ENGINE_TIMERS_H
#define MODEL_UDON_ENGINE_TIMERS_H

#include "model/udon/engine/engine.h"

enum {
    TIMERS_METHOD // Of the player loop's script.
};

// Fires after the delay or one frame, whichever is longer. Of two due at once, the older is first.
void timers_add(Engine *engine, UsTime delay, Timer timer);
void timers_fire_earliest(UsBehaviour *self, const UsCall *call);

#endif
