#include "cli/verdict.h"

#include "cli/untried.h"

#include <assert.h>
#include <inttypes.h>

typedef struct Trial {
    const Cli *cli;
    UsArena *arena;
    const UsScenario *asked;
    const UsOutcome *outcome;
    bool is_fixed;
    UsStrings failures;
    UsStrings unproven; // Why it is inconclusive, unless it has failed.
    ReplayVerdict verdict;
} Trial;

static void judge_claims(Trial *trial) {
    UsArena *arena = trial->arena;
    const UsOutcome *outcome = trial->outcome;
    const UsScenario *scenario = &outcome->scenario;
    for (uint32_t i = 0; i < outcome->unmet.count; i++) {
        const UsUnmet *unmet = &outcome->unmet.items[i];
        US_PUSH(arena, trial->failures,
                us_format(arena, "%s:%" PRIu32 ": expected %s", scenario->path, unmet->line_number,
                          unmet->text));
    }
    for (uint32_t i = 0; i < scenario->finds.count && !trial->is_fixed; i++) {
        const uint32_t property = scenario->finds.items[i];
        if (us_find_violation(&outcome->violations, property, NULL) == NULL) {
            US_PUSH(arena, trial->failures,
                    us_format(arena,
                              "it should break %s, and does not (if that is mended, use --fixed)",
                              us_property(scenario->model, property)->name));
        }
    }
}

// The list that a violation is told in, or null if the scenario accounts for it. Under --fixed, a
// violation that is merely excused may be hiding the one that was to be mended, and so leaves the
// fix unproven.
static UsStrings *list_for(Trial *trial, const UsViolation *violation, UsStanding standing,
                           bool is_mild) {
    const bool has_experiment =
        us_property(trial->asked->model, violation->property)->experiment != NULL;
    // An experiment looks at the whole world, and so warns of more than a witness is about.
    const bool is_beside_the_point = has_experiment && trial->asked->about != NULL &&
                                     standing != US_STANDING_VIOLATED &&
                                     !us_same(trial->asked->about, violation->subject);
    const bool is_named =
        us_is_named_by_finds(trial->asked, violation->property) && !is_beside_the_point;
    if (standing == US_STANDING_DOUBTED) {
        return trial->is_fixed && (is_named || violation->stops_networked)
                   ? &trial->unproven
                   : &trial->verdict.remarks;
    }
    if (is_named) {
        return trial->is_fixed ? &trial->failures : NULL;
    }
    // A scenario says how one run goes. What other runs show is its business only if it asks.
    if (has_experiment &&
        violation->property != us_rule_property(trial->asked->model, US_RULE_POSSIBLE)) {
        return &trial->verdict.remarks;
    }
    if (standing == US_STANDING_VIOLATED || trial->cli->options.strict) {
        return &trial->failures;
    }
    if (is_mild) {
        const bool may_hide = violation->stops_networked && violation->warning == NULL;
        return trial->is_fixed && may_hide ? &trial->unproven : &trial->verdict.remarks;
    }
    return trial->is_fixed && standing == US_STANDING_CONDITIONAL ? &trial->unproven : NULL;
}

static void judge_violations(Trial *trial) {
    UsArena *arena = trial->arena;
    const UsViolations *violations = &trial->outcome->violations;
    const UsSet pinned = us_pinned(trial->cli, trial->asked->model).assumptions;
    UsInquiry inquiry = {arena, .outcome = *trial->outcome};
    for (uint32_t i = 0; i < violations->count; i++) {
        const UsViolation *violation = &violations->items[i];
        const char *name = us_property(trial->asked->model, violation->property)->name;
        const char *doubt = us_find_doubt(&inquiry, violation);
        UsStrings *list = list_for(trial, violation, us_inquire(&inquiry, violation, pinned),
                                   doubt == NULL && us_is_mild(&inquiry, violation));
        if (us_find_violation(violations, violation->property, NULL) == violation) {
            US_PUSH(arena, trial->verdict.broken, name);
        }
        if (list != NULL) {
            US_PUSH(
                arena, *list,
                doubt != NULL
                    ? us_format(arena, "%s is doubted: %s %s", name, violation->explanation, doubt)
                    : us_format(arena, "%s is broken: %s", name,
                                us_explain_standing(&inquiry, violation, violation->explanation)));
        }
    }
}

// A fuzzer's input may have actions that cannot happen. A witness needed each of its own.
static void note_skipped_lines(Trial *trial) {
    const SkippedLines skipped =
        us_find_skipped_lines(trial->arena, trial->asked, trial->outcome, trial->is_fixed);
    for (uint32_t i = 0; i < skipped.count; i++) {
        UsStrings *list = trial->is_fixed || skipped.items[i].is_expect ? &trial->unproven
                                                                        : &trial->verdict.remarks;
        US_PUSH(trial->arena, *list, skipped.items[i].text);
    }
    const uint32_t expect_count = trial->asked->lines.count - us_count_actions(trial->asked);
    if (trial->is_fixed && expect_count > 0) {
        US_PUSH(trial->arena, trial->verdict.remarks,
                us_format(trial->arena, "--fixed does not judge its %s",
                          us_counted(trial->arena, expect_count, "`expect` line")));
    }
}

static void note_an_empty_run(Trial *trial) {
    const UsScenario *played = &trial->outcome->scenario;
    if (played->lines.count + played->startup.count + played->rules.count + played->finds.count ==
        0) {
        US_PUSH(trial->arena, trial->unproven,
                "it tests nothing: no line of it ran, and it has no rule and no `finds`");
    }
}

// A witness carries all of its search's rules, but is about only what it `finds`.
static void note_untested_rules(Trial *trial, UsRuleKind kind) {
    const UsScenario *scenario = trial->asked;
    const uint32_t property = us_rule_property(scenario->model, kind);
    const bool is_named = us_is_named_by_finds(scenario, property);
    bool has_rule = false;
    for (uint32_t i = 0; i < scenario->rules.count && (is_named || scenario->finds.count == 0);
         i++) {
        const UsCondition *rule = &scenario->rules.items[i];
        const bool is_of_kind = rule->kind == kind;
        has_rule |= is_of_kind;
        if (is_of_kind && trial->outcome->rule_checks[i] == 0) {
            US_PUSH(trial->arena, trial->unproven,
                    us_format(trial->arena, "the rule `%s` was never tested",
                              us_print_rule(trial->arena, rule)));
        }
    }
    if (is_named && !has_rule) {
        US_PUSH(trial->arena, trial->unproven,
                us_format(trial->arena, "it has no rule that could break %s",
                          us_property(scenario->model, property)->name));
    }
}

static void note_unmade_experiments(Trial *trial) {
    for (uint32_t i = 0; trial->is_fixed && i < trial->asked->finds.count; i++) {
        const uint32_t id = trial->asked->finds.items[i];
        const UsProperty *property = us_property(trial->asked->model, id);
        if (property->experiment != NULL && trial->outcome->checks[id] == 0) {
            US_PUSH(
                trial->arena, trial->unproven,
                us_format(trial->arena, "%s could not be put to the test on it", property->name));
        }
    }
}

static void add_note(Trial *trial, UsStrings *list, const char *opening, const UsNote *note) {
    US_PUSH(trial->arena, *list,
            us_format(trial->arena, "%s: %s: %s", opening, note->subject, note->text));
}

static void note_unreliable(Trial *trial) {
    for (uint32_t i = 0; i < trial->outcome->notes.count; i++) {
        const UsNote *note = &trial->outcome->notes.items[i];
        if (note->kind == US_NOTE_UNRELIABLE) {
            add_note(trial, &trial->unproven, "it cannot be relied on", note);
        }
    }
}

// A bug also seems mended when the script that had it did not run. A witness does not say which
// script that was, so a gap is set aside only if the run kept clear of it and reached other
// scripts.
static void weigh_gaps(Trial *trial) {
    const UsOutcome *outcome = trial->outcome;
    const UsModel *model = trial->asked->model;
    const bool is_any_suspect =
        trial->is_fixed && model->note_count > 0 &&
        (outcome->stand_ins.count > 0 || !us_actions_reach_a_script(trial->arena, outcome));
    for (uint32_t i = 0; i < outcome->notes.count; i++) {
        if (outcome->notes.items[i].kind == US_NOTE_GAP) {
            add_note(trial, &trial->unproven, "the run met a gap", &outcome->notes.items[i]);
        }
    }
    for (uint32_t i = 0; i < model->note_count; i++) {
        const UsNote *note = &model->notes[i];
        const bool is_gap = note->kind == US_NOTE_GAP;
        if (note->kind == US_NOTE_STALE && trial->is_fixed) {
            add_note(trial, &trial->unproven, "what ran may not be the fix", note);
        } else if ((is_gap && is_any_suspect) || ((is_gap || note->kind == US_NOTE_ABSENT) &&
                                                  us_names_subject_of(trial->asked, note))) {
            add_note(trial, &trial->unproven, "a gap could matter", note);
        } else if (is_gap && trial->is_fixed) {
            add_note(trial, &trial->verdict.remarks, "the run did not meet this gap", note);
        }
    }
}

// Only for a file, since a seed or a fuzzer's bytes ask for nothing in particular.
static void note_what_was_not_tried(Trial *trial) {
    note_skipped_lines(trial);
    note_an_empty_run(trial);
    if (trial->is_fixed || trial->asked->finds.count == 0) {
        weigh_gaps(trial);
    }
}

ReplayVerdict us_judge_replay(const Cli *cli, UsArena *arena, const UsScenario *asked,
                              const UsOutcome *outcome) {
    Trial trial = {cli, arena, asked, outcome, .is_fixed = cli->options.fixed};
    ReplayVerdict *verdict = &trial.verdict;
    judge_claims(&trial);
    judge_violations(&trial);
    for (UsRuleKind kind = 0; kind < US_RULE_KIND_COUNT; kind++) {
        note_untested_rules(&trial, kind);
    }
    note_unmade_experiments(&trial);
    note_unreliable(&trial);
    if (asked->path != NULL) {
        note_what_was_not_tried(&trial);
    }
    verdict->code = trial.failures.count > 0   ? US_EXIT_FAILED
                    : trial.unproven.count > 0 ? US_EXIT_INCONCLUSIVE
                                               : US_EXIT_PASSED;
    verdict->problems = trial.failures;
    for (uint32_t i = 0; i < trial.unproven.count; i++) {
        US_PUSH(arena, verdict->problems, trial.unproven.items[i]);
    }
    assert((verdict->code == US_EXIT_PASSED) == (verdict->problems.count == 0));
    return *verdict;
}
