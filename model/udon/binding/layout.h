// Describes a stage to the platform.
#ifndef MODEL_UDON_BINDING_LAYOUT_H
#define MODEL_UDON_BINDING_LAYOUT_H

#include "model/udon/stage/stage.h"

// A placement's `data` is its StageBehaviour, or null for a script of the simulator's own.
void layout_stage(Stage *stage);
// Whether any program has an extern whose signature starts so.
bool layout_any_calls(const Stage *stage, const char *prefix);

#endif
