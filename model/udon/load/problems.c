#include "model/udon/load/problems.h"

uint32_t udon_log_problem(UdonProblemLog *log, UdonSceneProblem problem, uint32_t object) {
    const uint64_t key = unity_index_key(problem.key) + problem.kind;
    uint32_t *position = unity_index_get(&log->positions, key);
    if (position == NULL) {
        problem.key = us_copy_string(log->arena, problem.key);
        problem.name = us_copy_string(log->arena, problem.name);
        problem.message = us_copy_string(log->arena, problem.message);
        problem.object = object;
        position = us_copy(log->arena, &log->scene->problems.count, sizeof *position);
        unity_index_add(log->arena, &log->positions, key, position);
        US_PUSH(log->arena, log->scene->problems, problem);
    }
    log->scene->problems.items[*position].count++;
    return *position;
}
