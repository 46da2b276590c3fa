// From values as Unity and Odin save them to values that a program can hold. What cannot be made
// sense of becomes opaque, which stops only a program that looks into it.
#ifndef MODEL_UDON_LINK_CONVERT_H
#define MODEL_UDON_LINK_CONVERT_H

#include "model/udon/link/world.h"

typedef struct Converter {
    UsArena *arena;
    const World *world;
    World *growing; // The same while it is being built, when an asset may be new to it; else null.
    const LinkedFile *file;
    const SavedBehaviour *behaviour; // Whose table of variables is being read, if any.
    UnityIndex converted;            // Odin's shared nodes, by address.
    uint32_t depth;
} Converter;

UdonValue convert_odin(Converter *converter, const UdonType *type, const UdonOdin *node);
UdonValue convert_saved(Converter *converter, const UdonType *type, const UnityProperty *property);
UdonValue convert_reference(Converter *converter, const UdonType *type, UnityReference reference);

static inline UdonValue opaque_value(const UdonType *type) {
    return udon_pointer(UDON_OPAQUE, type);
}

// The world's copy of a prefab, added if it is new; null if the file is anything else.
const LinkedFile *link_prefab(World *world, const char *guid);
void link_add_scene(World *world, const UdonScene *scene);

#endif
