// Taking the held pickup to another object, in hand or through the air.
#ifndef MODEL_UDON_COMPONENTS_CARRYING_H
#define MODEL_UDON_COMPONENTS_CARRYING_H

#include "model/udon/components/components.h"

// The name of the action that most likely matters once a pickup is in hand; null if neither does.
const char *carrying_best_action(const World *world);

#endif
