// Telling what a component is.
#ifndef MODEL_UDON_LOAD_SCRIPTS_H
#define MODEL_UDON_LOAD_SCRIPTS_H

#include "model/udon/load/scene.h"

// Sets `kind`, `type` and `name` from `class_id` and `properties`.
void unity_identify_component(UsArena *arena, const UnityProject *project,
                              SavedComponent *component);

#endif
