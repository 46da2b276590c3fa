// Which program an UdonBehaviour is given, or why it has none.
#ifndef MODEL_UDON_LOAD_ASSIGNMENT_H
#define MODEL_UDON_LOAD_ASSIGNMENT_H

#include "model/udon/load/scene.h"
#include "model/udon/load/source_asset.h"

typedef struct UdonAssignment {
    const UdonSourceAsset *source; // Never null.
    const UdonProgram *program;    // A loaded one, or null.
    // Its key and name are always set; its kind and message only if there is no program.
    UdonSceneProblem problem;
} UdonAssignment;

// For a behaviour whose `object`, `component` and `proxy` are set. New texts go in `arena`.
UdonAssignment udon_find_assignment(UsArena *arena, UnityProject *project, const UdonScene *scene,
                                    const SavedBehaviour *behaviour);

#endif
