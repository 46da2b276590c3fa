// The words that a scenario has for Pen.
#ifndef MODEL_PEN_VOCABULARY_H
#define MODEL_PEN_VOCABULARY_H

#include "model/props/hand.h"

#include <udonsim/model.h>

enum {
    PEN_ACTION_COUNT = 1 + HAND_ACTION_COUNT,
    PEN_OBSERVABLE_COUNT = 3
};

extern const UsAction pen_actions[PEN_ACTION_COUNT];
extern const UsObservable pen_observables[PEN_OBSERVABLE_COUNT];
extern const char *const pen_small_acts[];

void pen_show_state(UsClient *client, UsStateRows *rows);

#endif
