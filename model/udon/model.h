// Model `world`: an author's own compiled programs, wired as their scene or prefab has them.
#ifndef MODEL_UDON_MODEL_H
#define MODEL_UDON_MODEL_H

#include "model/udon/checks/checks.h"
#include "model/udon/externs/all.h"
#include "model/udon/link/world.h"

extern const UsModel world_model;

// The two halves of what `world_model.load` does once it has read the file. The model's `data` is
// the world, which must be new (world_new), usually with udon_any_family.
const UsModel *world_from_scene(World *world, const UdonScene *scene, const UsStrings *only,
                                UsError *error);
void world_find_idle_halts(const UsModel *model);

#endif
