// Model `world`: an author's own compiled programs, wired as their scene or prefab has them.
#ifndef MODEL_UDON_MODEL_H
#define MODEL_UDON_MODEL_H

#include "model/udon/link/world.h"

extern const UsModel world_model;

typedef enum WorldProperty {
    WORLD_NO_HALT,
    WORLD_FIELDS_AGREE,
    WORLD_SENDS_SUCCEED,
    WORLD_ONLY_OWNER_PUBLISHES,
    WORLD_PROPERTY_COUNT
} WorldProperty;

// What `world_model.load` does once it has read the file. The model's `data` is its World.
const UsModel *world_from_scene(UnityProject *project, const UdonScene *scene,
                                const UsStrings *only, UsError *error);

// An empty world that knows every extern of the simulator's, for linking programs on their own.
World *world_new(UnityProject *project);

#endif
