// Changing a copy of a property tree, as a prefab instance's overrides do.
#ifndef MODEL_UDON_LOAD_PREFAB_OVERRIDE_H
#define MODEL_UDON_LOAD_PREFAB_OVERRIDE_H

#include "model/udon/load/property.h"

// Overrides multiply with the instances that hold them, and one line can ask for a huge array, so
// all edits of a load share a budget. Once it is spent they do nothing.
typedef struct UnityEditor {
    UsArena *arena;
    int64_t budget; // In bytes made or looked at.
} UnityEditor;

bool unity_spend(UnityEditor *editor, uint64_t cost); // Whether the budget allowed it.
// Gives `property` its own copy of all that is below it, references included.
void unity_detach(UnityEditor *editor, UnityProperty *property);
// Sets the field at a path such as "a.Array.data[2].b" or "a.Array.size", making it if need be. As
// in Unity, an override that no longer fits the field, or lies past an array's end, is ignored.
void unity_override(UnityEditor *editor, UnityProperty *fields, const char *path, const char *value,
                    UnityReference reference);

#endif
