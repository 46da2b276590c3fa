// What scripts can ask of the clips and animator controllers that a scene refers to. They are read
// while the stage is built, and only if some program asks.
#ifndef MODEL_UDON_SCENE_PRESETS_H
#define MODEL_UDON_SCENE_PRESETS_H

#include "model/udon/stage/stage.h"

void presets_read(Stage *stage);

// Both give null unless the asset could be read. The first is in seconds.
const double *presets_clip_length(const Stage *stage, UdonValue clip);
const UnityProperty *presets_parameters(const Stage *stage, UdonValue controller);

#endif
