// Adds to a scene's problems, counting the repeats of a cause instead of listing them.
#ifndef MODEL_UDON_LOAD_PROBLEMS_H
#define MODEL_UDON_LOAD_PROBLEMS_H

#include "model/udon/load/scene.h"

#define UDON_RESTORE_ADVICE                                                                        \
    "install the package that has it, or restore the project's packages with the Creator "         \
    "Companion"

typedef struct UdonProblemLog {
    UsArena *arena;
    UdonScene *scene;
    UnityIndex positions; // In the scene's list, by kind and key.
} UdonProblemLog;

// Counts one more thing that `problem` affects, and returns its index in the scene. Its texts are
// copied if it is new.
uint32_t udon_log_problem(UdonProblemLog *log, UdonSceneProblem problem, uint32_t object);

#endif
