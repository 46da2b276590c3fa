// The third step of loading: items become a scene's objects and components, in hierarchy order.
#ifndef MODEL_UDON_LOAD_PREFAB_HIERARCHY_H
#define MODEL_UDON_LOAD_PREFAB_HIERARCHY_H

#include "model/udon/load/prefab/expand.h"

// Fills in all of `scene` but its behaviours and their problems.
bool unity_build_hierarchy(UsArena *arena, UsArena *scratch, const UnityProject *project,
                           const UnityLayout *layout, UnityItem *items, UdonScene *scene,
                           UsError *error);

#endif
