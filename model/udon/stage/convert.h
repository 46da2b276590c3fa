// From values as Unity and Odin save them to values that a program can hold. What cannot be made
// sense of becomes opaque, which stops only a program that looks into it.
#ifndef MODEL_UDON_STAGE_CONVERT_H
#define MODEL_UDON_STAGE_CONVERT_H

#include "model/udon/stage/stage.h"

typedef struct Converter {
    UsArena *arena;
    const Stage *stage;
    Stage *growing; // The same while it is being built, when an asset may be new to it; else null.
    const StageFile *file;
    const UdonSceneBehaviour *behaviour; // Whose table of variables is being read, if any.
    UnityIndex converted;                // Odin's shared nodes, by address.
    uint32_t depth;
} Converter;

UdonValue convert_odin(Converter *converter, const UdonType *type, const UdonOdin *node);
UdonValue convert_saved(Converter *converter, const UdonType *type, const UnityProperty *property);
UdonValue convert_reference(Converter *converter, const UdonType *type, UnityReference reference);

static inline UdonValue opaque_value(const UdonType *type) {
    return udon_pointer(UDON_OPAQUE, type);
}

// The stage's copy of a prefab, added if it is new; null if the file is anything else.
const StageFile *stage_prefab(Stage *stage, const char *guid);
void stage_add_scene(Stage *stage, const UdonScene *scene);

#endif
