// The places by which a search's reach is measured: each entry point of each networked behaviour,
// each network call of each program in the scene, and each thing that a player can use.
#ifndef MODEL_UDON_CHECKS_PROBES_H
#define MODEL_UDON_CHECKS_PROBES_H

#include "model/udon/link/world.h"

// Gives the model its probes, and the world's behaviours and programs their numbers.
void probes_add(World *world, UsModel *model);
// The probe of what the action was done to, or UNITY_NONE.
uint32_t probes_of_control(const World *world, const UsAct *act);

#endif
