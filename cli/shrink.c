// `udonsim shrink`: print the smallest scenario found that breaks the same property.
#include "cli/commands.h"

#include <udonsim/experiment.h>

// The gravest failure of the first property that the file `finds` and that breaks; if it names
// none, the gravest of all.
static const UsViolation *choose_target(UsArena *arena, const UsOutcome *outcome, UsSet pinned) {
    const UsScenario *scenario = &outcome->scenario;
    const UsViolation *named = NULL;
    for (uint32_t i = 0; i < scenario->finds.count && named == NULL; i++) {
        named = us_find_violation(&outcome->violations, scenario->finds.items[i], NULL);
    }
    if (named != NULL && scenario->about != NULL &&
        us_find_violation(&outcome->violations, named->property, scenario->about) != NULL) {
        return us_find_violation(&outcome->violations, named->property, scenario->about);
    }
    UsInquiry inquiry = {arena, .outcome = *outcome};
    for (UsStanding standing = 0; standing <= US_STANDING_DOUBTED; standing++) {
        for (uint32_t i = 0; i < outcome->violations.count; i++) {
            const UsViolation *violation = &outcome->violations.items[i];
            const bool is_sought = scenario->finds.count == 0 ||
                                   (named != NULL && violation->property == named->property);
            if (is_sought && us_inquire(&inquiry, violation, pinned) == standing) {
                return violation;
            }
        }
    }
    return NULL;
}

static bool refuse(Cli *cli, const char *path, const UsOutcome *outcome) {
    const UsScenario *scenario = &outcome->scenario;
    if (outcome->violations.count == 0 || scenario->finds.count == 0) {
        return us_fail(&cli->error, "%s: breaks no property, so there is nothing to shrink", path);
    }
    return us_fail(
        &cli->error,
        "%s: no longer breaks %s, but breaks %s; to shrink that, take out the `finds` lines", path,
        us_property(scenario->model, scenario->finds.items[0])->name,
        us_property(scenario->model, outcome->violations.items[0].property)->name);
}

static bool shrink_file(Cli *cli, const char *path, UsWitness *witness) {
    UsScenario scenario;
    UsOutcome outcome;
    UsRunOptions options = {.ignores_expects = true};
    if (!us_load_scenario(cli, cli->arena, path, &scenario, &options.is_draft) ||
        !us_run(cli->arena, &scenario, options, &outcome, &cli->error)) {
        return false;
    }
    us_make_experiments(cli->arena, &outcome, scenario.finds.count == 0);
    const UsPinned pinned = us_pinned(cli, scenario.model);
    const UsViolation *target = choose_target(cli->arena, &outcome, pinned.assumptions);
    if (target == NULL) {
        return refuse(cli, path, &outcome);
    }
    const UsShrinkGoal goal = {target->property, target->subject, pinned.assumptions,
                               options.is_draft, .pinned_settings = pinned.settings};
    return us_shrink(cli->arena, &outcome.scenario, goal, witness) ||
           us_fail(&cli->error, "%s: does not run the same way twice, so it cannot be shrunk",
                   path);
}

UsExit us_shrink_command(Cli *cli) {
    UsWitness witness = {0};
    if (!shrink_file(cli, cli->options.operands.items[0], &witness) ||
        !us_save_if_asked(cli, &witness.scenario)) {
        return US_EXIT_BAD_INPUT;
    }
    us_text_add(&cli->page.text, witness.text);
    if (witness.doubt != NULL) {
        us_page_add(&cli->page, US_PLAIN, "# Doubted: %s", witness.doubt);
        us_page_end_line(&cli->page);
    }
    return US_EXIT_PASSED;
}
