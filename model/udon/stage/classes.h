// The classes of Unity and VRChat that the simulator knows: what each derives from, and how much of
// it is simulated.
#ifndef MODEL_UDON_STAGE_CLASSES_H
#define MODEL_UDON_STAGE_CLASSES_H

#include "model/udon/stage/stage.h"

typedef enum ClassRole {
    CLASS_UNKNOWN,
    CLASS_STATE,   // Its properties are stored. Each method needs an extern of its own.
    CLASS_DISPLAY, // The same, but a method with no result only affects sight, sound or motion.
} ClassRole;

void stage_add_classes(Stage *stage);
ClassRole class_role(const UdonType *type);
bool class_is_component(const UdonType *type);
// True of a type and itself.
bool class_derives(const Stage *stage, const UdonType *type, const UdonType *base);
bool class_derives_from(const Stage *stage, const UdonType *type, const char *base);

#endif
