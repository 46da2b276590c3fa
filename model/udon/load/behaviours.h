// The last step of loading: each UdonBehaviour gets its program, sync method and inspector values.
#ifndef UDON_LOAD_BEHAVIOURS_H
#define UDON_LOAD_BEHAVIOURS_H

#include "model/udon/load/scene.h"

void udon_load_behaviours(UsArena *arena, UnityProject *project, UdonScene *scene);

#endif
