// Rigidbody. Its state is stored, but there is no physics to move it.
#ifndef MODEL_UDON_COMPONENTS_RIGIDBODY_H
#define MODEL_UDON_COMPONENTS_RIGIDBODY_H

#include "model/udon/components/components.h"

extern const UdonCaveat no_physics;

#endif
