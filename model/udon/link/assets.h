// The assets whose contents a script can ask about: materials and text files.
#ifndef MODEL_UDON_LINK_ASSETS_H
#define MODEL_UDON_LINK_ASSETS_H

#include "model/udon/link/world.h"

typedef struct LinkedAsset {
    const char *name; // Each of these is null unless it applies, and could be read.
    const UnityProperty *material;
    const char *text;
} LinkedAsset;

// An asset is known by its reference alone, so two references to one are equal.
UdonValue asset_handle(UnityReference reference);
void link_add_asset(World *world, UnityReference reference);
void link_add_renderers_materials(World *world); // If any program reads a material.
const LinkedAsset *world_asset(const World *world, UdonValue handle); // Null if it is not known.

// Shader.PropertyToID and Animator.StringToHash.
int32_t name_id(const char *name);
// Null if the material does not save it, which leaves it to the shader.
const UnityProperty *material_property(const LinkedAsset *asset, int32_t id);

#endif
