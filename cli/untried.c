// An outcome's lines are a subsequence of those asked for, with the same line numbers. So one walk
// along both finds what was skipped.
#include "cli/untried.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum {
    EXPLAINED_MAX = 20 // Each explanation takes a run.
};

// Plays the lines that happened and then this one, as a scenario that may skip nothing.
static const char *explain_skip(UsArena *arena, UsScenario so_far, const UsLine *line) {
    UsArena scratch = {0};
    UsOutcome outcome;
    UsError error;
    so_far.lines.capacity = so_far.lines.count; // So that pushing makes a copy.
    US_PUSH(&scratch, so_far.lines, *line);
    const bool is_possible = us_run(&scratch, &so_far, (UsRunOptions){0}, &outcome, &error);
    us_arena_free(&scratch);
    return is_possible ? NULL : us_copy_string(arena, error.message);
}

SkippedLines us_find_skipped_lines(UsArena *arena, const UsScenario *asked,
                                   const UsOutcome *outcome, bool ignores_expects) {
    const UsLines *played = &outcome->scenario.lines;
    SkippedLines skipped = {0};
    UsScenario so_far = *asked;
    so_far.lines = (UsLines){0};
    for (uint32_t i = 0; i < asked->lines.count; i++) {
        const UsLine *line = &asked->lines.items[i];
        const uint32_t next = so_far.lines.count;
        if (next < played->count && played->items[next].number == line->number) {
            US_PUSH(arena, so_far.lines, *line);
        } else if (line->expect == NULL || !ignores_expects) {
            const char *why =
                skipped.count < EXPLAINED_MAX ? explain_skip(arena, so_far, line) : NULL;
            const char *place = us_format(arena, "%s:%" PRIu32, asked->path, line->number);
            US_PUSH(arena, skipped,
                    ((SkippedLine){line->expect != NULL,
                                   us_format(arena, "skipped %s", why != NULL ? why : place)}));
        }
    }
    assert(so_far.lines.count == played->count);
    return skipped;
}

static bool is_at_or_above(const char *upper, const char *lower) {
    const size_t length = strlen(upper);
    return strncmp(upper, lower, length) == 0 && (lower[length] == '\0' || lower[length] == '/');
}

static bool is_near(const char *path, const UsNote *note) {
    bool near = false;
    for (uint32_t i = 0; i < note->objects.count; i++) {
        near |= is_at_or_above(path, note->objects.items[i]) ||
                is_at_or_above(note->objects.items[i], path);
    }
    return near;
}

static bool args_name(const UsLayout *layout, const UsParam *params, const UsArg *args,
                      const UsNote *note) {
    for (uint32_t i = 0; i < us_param_count(params); i++) {
        if (params[i].type == US_PARAM_OBJECT && args[i].given &&
            is_near(layout->objects[args[i].number].name, note)) {
            return true;
        }
    }
    return false;
}

static bool condition_names(const UsModel *model, const UsCondition *condition,
                            const UsNote *note) {
    bool names = false;
    for (uint32_t i = 0; i < condition->objects.count; i++) {
        names |= is_near(model->layout->objects[condition->objects.items[i]].name, note);
    }
    return names;
}

bool us_names_subject_of(const UsScenario *scenario, const UsNote *note) {
    const UsModel *model = scenario->model;
    bool names = false;
    for (uint32_t i = 0; model->layout != NULL && i < scenario->lines.count; i++) {
        const UsLine *line = &scenario->lines.items[i];
        names |= line->expect != NULL
                     ? condition_names(model, line->expect, note)
                     : args_name(model->layout, us_action(model, line->act.action)->params,
                                 line->act.args, note);
    }
    for (uint32_t i = 0; model->layout != NULL && i < scenario->rules.count; i++) {
        names |= condition_names(model, &scenario->rules.items[i], note);
    }
    return names;
}

bool us_actions_reach_a_script(UsArena *arena, const UsOutcome *outcome) {
    const UsModel *model = outcome->scenario.model;
    UsScenario idle = outcome->scenario;
    idle.lines = (UsLines){0};
    for (uint32_t i = 0; i < outcome->scenario.lines.count; i++) {
        const UsLine *line = &outcome->scenario.lines.items[i];
        if (line->expect == NULL && line->act.action < US_PLATFORM_ACTION_COUNT) {
            US_PUSH(arena, idle.lines, *line);
        }
    }
    const UsOutcome without = us_run_draft(arena, &idle);
    for (uint32_t i = 0; i < model->probe_count; i++) {
        if (model->probes[i].kind != US_PROBE_CONTROL && outcome->probes[i] > 0 &&
            without.probes[i] == 0) {
            return true;
        }
    }
    return false;
}
