// Adds to a scene's problems, counting the repeats of a cause instead of listing them.
#ifndef MODEL_UDON_LOAD_PROBLEMS_H
#define MODEL_UDON_LOAD_PROBLEMS_H

#include "model/udon/load/scene.h"

typedef struct UdonProblemLog {
    UsArena *arena;
    UdonScene *scene;
    UnityIndex positions; // In the scene's list, by kind and key.
} UdonProblemLog;

// Counts one more thing that `problem` affects, and returns its index in the scene. Its texts are
// copied if it is new.
uint32_t udon_log_problem(UdonProblemLog *log, UdonSceneProblem problem, uint32_t object);

#endif
