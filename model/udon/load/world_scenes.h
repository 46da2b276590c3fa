// Which of a project's scenes are worlds: those that have a VRC Scene Descriptor.
#ifndef MODEL_UDON_LOAD_WORLD_SCENES_H
#define MODEL_UDON_LOAD_WORLD_SCENES_H

#include <udonsim/inspection.h>

// Those under `folder` that Unity imports, but for the SDK's own, the last saved first.
bool unity_find_world_scenes(UsArena *arena, const char *folder, UsFoundScenes *scenes,
                             UsError *error);

#endif
