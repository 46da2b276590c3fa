// Which folder is the top of the project that holds a path. Authors keep a whole Unity project in
// version control, or only its Assets folder, or only one package.
#ifndef MODEL_UDON_LOAD_ROOT_H
#define MODEL_UDON_LOAD_ROOT_H

#include <udonsim/system.h>

typedef struct UnityRoot {
    const char *folder; // Absolute; null if the path is in no project.
    bool is_bare;       // It is itself an Assets folder or a package, with no project around it.
} UnityRoot;

UnityRoot unity_find_root(UsArena *arena, const char *path); // `path` must exist.
bool unity_has_meta(UsArena *arena, const char *path);

#endif
