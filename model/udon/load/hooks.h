// Packages whose editor code changes a scene while Unity builds it. Their behaviours' saved fields
// are not the whole truth: the hook may fill in those that are empty.
#ifndef MODEL_UDON_LOAD_HOOKS_H
#define MODEL_UDON_LOAD_HOOKS_H

#include "model/udon/load/project.h"

// Whether the file lies in such a package. The first call reads the project's scripts.
bool unity_has_build_hook(UnityProject *project, const char *path);

#endif
