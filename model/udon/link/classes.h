// The classes of Unity and VRChat that the simulator knows: what each derives from, and how much of
// it is simulated.
#ifndef MODEL_UDON_LINK_CLASSES_H
#define MODEL_UDON_LINK_CLASSES_H

#include "model/udon/link/world.h"

typedef enum ClassRole {
    CLASS_UNKNOWN,
    CLASS_STATE,   // Its properties are stored. Each method needs an extern of its own.
    CLASS_DISPLAY, // The same, but a method with no result only affects sight, sound or motion.
} ClassRole;

void link_add_classes(World *world);
ClassRole class_role(const UdonType *type);
bool class_is_component(const UdonType *type);
// True of a type and itself.
bool class_derives(const World *world, const UdonType *type, const UdonType *base);
bool class_derives_from(const World *world, const UdonType *type, const char *base);

#endif
