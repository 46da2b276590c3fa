#include "cli/verdict.h"

#include <inttypes.h>

static bool is_a_problem(const Cli *cli, UsArena *arena, const UsScenario *scenario,
                         const UsViolation *violation) {
    const bool is_named = us_is_named_by_finds(scenario, violation->property);
    const UsStanding standing =
        us_tested_standing(arena, scenario, violation, us_pinned_assumptions(cli, scenario->model));
    if (cli->options.fixed && scenario->finds.count > 0) {
        return is_named;
    }
    return !is_named && (standing == US_STANDING_VIOLATED || cli->options.strict);
}

static void judge_violations(const Cli *cli, UsArena *arena, const UsOutcome *outcome,
                             ReplayVerdict *verdict) {
    const UsViolations *violations = &outcome->violations;
    for (uint32_t i = 0; i < violations->count; i++) {
        const UsViolation *violation = &violations->items[i];
        const char *name = us_property(outcome->scenario.model, violation->property)->name;
        if (us_find_violation(violations, violation->property, NULL) == violation) {
            US_PUSH(arena, verdict->broken, name);
        }
        if (is_a_problem(cli, arena, &outcome->scenario, violation)) {
            US_PUSH(arena, verdict->problems,
                    us_format(arena, "%s is broken: %s", name, violation->explanation));
        }
    }
}

static const UsNote *find_gap(const UsNote *notes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (notes[i].kind == US_NOTE_GAP) {
            return &notes[i];
        }
    }
    return NULL;
}

// A bug also seems mended when the behaviour that had it no longer runs.
static void doubt_a_mending(UsArena *arena, const UsOutcome *outcome, ReplayVerdict *verdict) {
    const UsModel *model = outcome->scenario.model;
    const UsNote *gap = find_gap(outcome->notes.items, outcome->notes.count);
    gap = gap != NULL ? gap : find_gap(model->notes, model->note_count);
    if (gap != NULL) {
        verdict->code = US_EXIT_INCONCLUSIVE;
        US_PUSH(
            arena, verdict->problems,
            us_format(arena, "nothing broke, but %s was left out: %s", gap->subject, gap->text));
    }
}

ReplayVerdict us_judge_replay(const Cli *cli, UsArena *arena, const UsOutcome *outcome) {
    const UsScenario *scenario = &outcome->scenario;
    ReplayVerdict verdict = {0};
    for (uint32_t i = 0; i < outcome->unmet.count; i++) {
        const UsUnmet *unmet = &outcome->unmet.items[i];
        US_PUSH(arena, verdict.problems,
                us_format(arena, "%s:%" PRIu32 ": expected %s", scenario->path, unmet->line_number,
                          unmet->text));
    }
    for (uint32_t i = 0; i < scenario->finds.count && !cli->options.fixed; i++) {
        const uint32_t property = scenario->finds.items[i];
        if (us_find_violation(&outcome->violations, property, NULL) == NULL) {
            US_PUSH(arena, verdict.problems,
                    us_format(arena,
                              "it should break %s, and does not (if that is mended, use --fixed)",
                              us_property(scenario->model, property)->name));
        }
    }
    judge_violations(cli, arena, outcome, &verdict);
    if (verdict.problems.count > 0) {
        verdict.code = US_EXIT_FAILED;
    } else if (cli->options.fixed) {
        doubt_a_mending(arena, outcome, &verdict);
    }
    return verdict;
}
