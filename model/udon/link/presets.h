// What scripts can ask of the clips, animator controllers and meshes that a scene refers to. They
// are read while the world is built, and only if some program asks.
#ifndef MODEL_UDON_LINK_PRESETS_H
#define MODEL_UDON_LINK_PRESETS_H

#include "model/udon/link/world.h"

void presets_read(World *world);

// These give null unless the asset could be read. The first is in seconds.
const double *presets_clip_length(const World *world, UdonValue clip);
const UnityProperty *presets_parameters(const World *world, UdonValue controller);
const float *presets_mesh_bounds(const World *world, UdonValue mesh); // Centre, then extents.

#endif
