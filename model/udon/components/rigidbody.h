// Rigidbody, as scripts see it. What moves it is in flight.h.
#ifndef MODEL_UDON_COMPONENTS_RIGIDBODY_H
#define MODEL_UDON_COMPONENTS_RIGIDBODY_H

#include "model/udon/components/components.h"

extern const UdonCaveat no_physics;

#endif
