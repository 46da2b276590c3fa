// The last step of loading: each UdonBehaviour gets its program, sync method and inspector values.
#ifndef MODEL_UDON_LOAD_BEHAVIOURS_H
#define MODEL_UDON_LOAD_BEHAVIOURS_H

#include "model/udon/load/scene.h"

void udon_load_behaviours(UsArena *arena, UnityProject *project, UdonScene *scene);

#endif
