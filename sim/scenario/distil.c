// What is kept is copied out of the arena, the arena is wound back to where it stood before the
// run, and the copy is copied in again. So nothing that is kept points into the run's memory.
#include "sim/scenario/distil.h"

#include <assert.h>

static const char *copy_text(UsArena *arena, const char *text) {
    return text != NULL ? us_copy_string(arena, text) : NULL;
}

static UsStrings copy_strings(UsArena *arena, UsStrings strings) {
    UsStrings copy = {0};
    for (uint32_t i = 0; i < strings.count; i++) {
        US_PUSH(arena, copy, us_copy_string(arena, strings.items[i]));
    }
    return copy;
}

// A nested action is the only argument that a run makes. The others are the draft's own.
static UsAct copy_act(UsArena *arena, const UsModel *model, UsAct act) {
    const UsParam *params = us_action(model, act.action)->params;
    for (uint32_t i = 0; i < US_ARGS_MAX && params[i].type != US_PARAM_END; i++) {
        if (params[i].type == US_PARAM_ACTION && act.args[i].given) {
            const UsAct nested = copy_act(arena, model, *(const UsAct *)act.args[i].data);
            act.args[i].data = us_copy(arena, &nested, sizeof nested);
        }
    }
    return act;
}

static UsScenario copy_scenario(UsArena *arena, const UsScenario *scenario) {
    UsScenario copy = *scenario;
    copy.names = copy_strings(arena, scenario->names);
    copy.startup = (UsActs){0};
    copy.lines = (UsLines){0};
    for (uint32_t i = 0; i < scenario->startup.count; i++) {
        US_PUSH(arena, copy.startup, copy_act(arena, copy.model, scenario->startup.items[i]));
    }
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        UsLine line = scenario->lines.items[i];
        assert(line.expect == NULL); // A draft's are ignored.
        line.act = copy_act(arena, copy.model, line.act);
        US_PUSH(arena, copy.lines, line);
    }
    return copy;
}

static UsViolation copy_violation(UsArena *arena, UsViolation violation) {
    violation.subject = copy_text(arena, violation.subject);
    violation.explanation = copy_text(arena, violation.explanation);
    violation.doubt = copy_text(arena, violation.doubt);
    violation.warning = copy_text(arena, violation.warning);
    violation.former_subject = copy_text(arena, violation.former_subject);
    violation.compiled_subject = copy_text(arena, violation.compiled_subject);
    violation.variable = copy_text(arena, violation.variable);
    violation.places = us_copy_places(arena, &violation.places);
    return violation;
}

UsOutcome us_copy_outcome(UsArena *arena, const UsOutcome *outcome) {
    UsOutcome copy = {.scenario = copy_scenario(arena, &outcome->scenario),
                      .entered_at = us_copy(arena, outcome->entered_at,
                                            outcome->scenario.lines.count * sizeof(UsTime)),
                      .digest = outcome->digest,
                      .events = outcome->events,
                      .work = outcome->work,
                      .actions = outcome->actions,
                      .duration = outcome->duration,
                      .stand_ins = copy_strings(arena, outcome->stand_ins),
                      .is_abandoned = outcome->is_abandoned};
    for (uint32_t i = 0; i < outcome->violations.count; i++) {
        US_PUSH(arena, copy.violations, copy_violation(arena, outcome->violations.items[i]));
    }
    return copy;
}

UsOutcome us_run_and_distil(UsArena *arena, const UsScenario *draft) {
    UsArena before = *arena;
    UsArena aside = {0};
    const UsOutcome whole = us_run_draft(arena, draft);
    const UsOutcome saved = us_copy_outcome(&aside, &whole);
    before.first = arena->first; // The run's blocks stay, as spare ones.
    *arena = before;
    const UsOutcome kept = us_copy_outcome(arena, &saved);
    us_arena_free(&aside);
    return kept;
}
