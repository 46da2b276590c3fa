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
    const UnityProperty *externals; // The objects saved beside the Odin data being read, if any.
    UnityIndex converted;           // Odin's shared nodes, by address.
    uint32_t depth;
    uint64_t origin; // Tells whose values are being read from anyone else's, alike in every run.
    uint64_t opaque_count;
} Converter;

UdonValue convert_odin(Converter *converter, const UdonType *type, const UdonOdin *node);
UdonValue convert_saved(Converter *converter, const UdonType *type, const UnityProperty *property);
// What Unity makes of a null in a field that it saves itself: most containers come out empty.
UdonValue convert_unsaved(Converter *converter, const UdonType *type);
UdonValue convert_reference(Converter *converter, const UdonType *type, UnityReference reference);

// An opaque value, whose identity comes from the converter's origin and how many came before.
static inline UdonValue convert_opaque(Converter *converter, const UdonType *type) {
    return udon_opaque(type, us_mix(us_mix(converter->origin) + ++converter->opaque_count));
}

// The world's copy of a prefab, added if it is new; null if the file is anything else.
const LinkedFile *link_prefab(World *world, const char *guid);
void link_add_scene(World *world, const UdonScene *scene);

#endif
