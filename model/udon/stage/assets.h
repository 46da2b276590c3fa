// The assets whose contents a script can ask about: materials and text files.
#ifndef MODEL_UDON_STAGE_ASSETS_H
#define MODEL_UDON_STAGE_ASSETS_H

#include "model/udon/stage/stage.h"

typedef struct StageAsset {
    const char *name; // Each of these is null unless it applies, and could be read.
    const UnityProperty *material;
    const char *text;
} StageAsset;

// An asset is known by its reference alone, so two references to one are equal.
UdonValue asset_handle(UnityReference reference);
void stage_add_asset(Stage *stage, UnityReference reference);
void stage_add_renderers_materials(Stage *stage); // If any program reads a material.
const StageAsset *stage_asset(const Stage *stage, UdonValue handle); // Null if it is not known.

// Shader.PropertyToID and Animator.StringToHash.
int32_t name_id(const char *name);
// Null if the material does not save it, which leaves it to the shader.
const UnityProperty *material_property(const StageAsset *asset, int32_t id);

#endif
