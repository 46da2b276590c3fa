// Makes a property's experiment on a run, and adds what it finds to that run's outcome.
#include <udonsim/experiment.h>

#include "sim/scenario/side_play.h"

bool us_is_sought(const UsExperiment *experiment, const char *subject, bool is_warning) {
    const UsExperimentOptions *options = &experiment->options;
    return (options->subject == NULL || us_same(options->subject, subject)) &&
           (options->is_old_news == NULL ||
            !options->is_old_news(options->context, subject, is_warning));
}

static UsScenario without_expects(UsArena *arena, UsScenario scenario) {
    const UsLines lines = scenario.lines;
    scenario.lines = (UsLines){0};
    for (uint32_t i = 0; i < lines.count; i++) {
        if (lines.items[i].expect == NULL) {
            US_PUSH(arena, scenario.lines, lines.items[i]);
        }
    }
    return scenario;
}

// The outcome's lists may be shared with other copies of it, so they are not grown in place.
static void add_findings(UsInquiry *inquiry, const UsJudge *judge) {
    UsOutcome *outcome = &inquiry->outcome;
    UsJudge merged = {.arena = inquiry->arena, .stand_ins = outcome->stand_ins};
    merged.stand_ins.capacity = merged.stand_ins.count;
    outcome->violations.capacity = outcome->violations.count;
    for (uint32_t i = 0; i < judge->violations.count; i++) {
        UsViolation violation = judge->violations.items[i];
        violation.time = outcome->duration;
        if (us_find_violation(&outcome->violations, violation.property, violation.subject) ==
            NULL) {
            US_PUSH(inquiry->arena, outcome->violations, violation);
        }
    }
    for (uint32_t i = 0; judge->violations.count > 0 && i < judge->stand_ins.count; i++) {
        us_note_stand_in(&merged, judge->stand_ins.items[i]);
    }
    outcome->stand_ins = merged.stand_ins;
}

UsExperimentResult us_experiment(UsInquiry *inquiry, uint32_t property,
                                 UsExperimentOptions options) {
    const UsScenario *run = &inquiry->outcome.scenario;
    const UsProperty *row = us_property(run->model, property);
    if (row->experiment == NULL || us_lacks_rules_for(run, property) ||
        inquiry->outcome.is_abandoned) {
        return (UsExperimentResult){0};
    }
    UsExperiment experiment = {.options = options,
                               .judge = us_new_judge(inquiry->arena, run->model, &run->config,
                                                     run->names.items, run->names.count)};
    const UsScenario scenario = without_expects(&experiment.scratch, *run);
    experiment.scenario = &scenario;
    experiment.judge.explains = true;
    experiment.judge.rule_checks = US_NEW(inquiry->arena, uint32_t, run->rules.count);
    row->experiment(&experiment);
    us_keep_side_stand_ins(&experiment);
    if (!experiment.is_spoilt) {
        add_findings(inquiry, &experiment.judge);
    }
    inquiry->experiment_work += experiment.judge.work;
    US_PUSH(inquiry->arena, inquiry->sought, ((UsSought){property, options.subject}));
    us_arena_free(&experiment.own_arena);
    us_arena_free(&experiment.scratch);
    return (UsExperimentResult){
        experiment.is_spoilt ? 0 : experiment.judge.checks[property], experiment.judge.notes,
        experiment.is_spoilt ? NULL : experiment.judge.rule_checks, experiment.judge.work};
}

static void add_rule_checks(UsInquiry *inquiry, UsExperimentResult result) {
    UsOutcome *outcome = &inquiry->outcome;
    uint32_t *sums = US_NEW(inquiry->arena, uint32_t, outcome->scenario.rules.count);
    for (uint32_t i = 0; i < outcome->scenario.rules.count; i++) {
        sums[i] =
            outcome->rule_checks[i] + (result.rule_checks != NULL ? result.rule_checks[i] : 0);
    }
    outcome->rule_checks = sums;
}

void us_make_experiments(UsArena *arena, UsOutcome *outcome, bool all) {
    const UsScenario *scenario = &outcome->scenario;
    const uint32_t count = us_property_count(scenario->model);
    const uint32_t possible = us_rule_property(scenario->model, US_RULE_POSSIBLE);
    uint32_t *checks = us_copy(arena, outcome->checks, count * sizeof *checks);
    UsInquiry inquiry = {arena, .outcome = *outcome};
    for (uint32_t property = 0; property < count; property++) {
        if (all || us_is_named_by_finds(scenario, property) ||
            (property == possible && scenario->finds.count == 0)) {
            const UsExperimentResult result =
                us_experiment(&inquiry, property, (UsExperimentOptions){0});
            checks[property] += result.checks;
            add_rule_checks(&inquiry, result);
        }
    }
    *outcome = inquiry.outcome;
    outcome->checks = checks;
}

const UsViolation *us_seek(UsInquiry *inquiry, uint32_t property, const char *subject) {
    bool is_made = false;
    for (uint32_t i = 0; i < inquiry->sought.count; i++) {
        const UsSought *sought = &inquiry->sought.items[i];
        is_made |=
            sought->property == property &&
            (sought->subject == NULL || (subject != NULL && us_same(sought->subject, subject)));
    }
    if (!is_made) {
        us_experiment(inquiry, property, (UsExperimentOptions){.subject = subject});
    }
    return us_find_violation(&inquiry->outcome.violations, property, subject);
}
