#include "model/udon/load/problems.h"

const char *udon_log_problem(UdonProblemLog *log, UdonSceneProblemKind kind, const char *message,
                             uint32_t object) {
    const uint64_t key = unity_index_key(message);
    uint32_t *position = unity_index_get(&log->positions, key);
    if (position == NULL) {
        const UdonSceneProblem problem = {kind, us_copy_string(log->arena, message), object, 0};
        position = us_copy(log->arena, &log->scene->problems.count, sizeof *position);
        unity_index_add(log->arena, &log->positions, key, position);
        US_PUSH(log->arena, log->scene->problems, problem);
    }
    log->scene->problems.items[*position].count++;
    return log->scene->problems.items[*position].message;
}
