// The director is a script of the simulator's own, placed after all others, that does for each
// client what Unity's player loop would: frames, late starts, and whatever has no placement.
#ifndef MODEL_UDON_ENGINE_PLAYER_LOOP_H
#define MODEL_UDON_ENGINE_PLAYER_LOOP_H

#include "model/udon/engine/engine.h"

typedef enum DirectorMethod {
    DIRECTOR_TIMER,
    DIRECTOR_SWEEP,
    DIRECTOR_ENTER,
    DIRECTOR_EXIT,
    DIRECTOR_TELEPORTED,
    DIRECTOR_RESPAWNED
} DirectorMethod;

const UsScript *director_script(World *world);
// An `update` for any script on a pickup, which the platform calls when that has moved.
void director_on_moved(UsBehaviour *self);

#endif
