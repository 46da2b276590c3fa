// Adds to a scene's problems, counting the repeats of a message instead of listing them.
#ifndef MODEL_UDON_LOAD_PROBLEMS_H
#define MODEL_UDON_LOAD_PROBLEMS_H

#include "model/udon/load/scene.h"

typedef struct UdonProblemLog {
    UsArena *arena;
    UdonScene *scene;
    UnityIndex positions; // In the scene's list, by message.
} UdonProblemLog;

// Returns the scene's own copy of the message.
const char *udon_log_problem(UdonProblemLog *log, UdonSceneProblemKind kind, const char *message,
                             uint32_t object);

#endif
