// `udonsim shrink`: print the smallest scenario found that breaks the same property.
#include "cli/commands.h"

// What the file says that it finds; failing that, the gravest thing that it breaks.
static const UsViolation *choose_target(UsArena *arena, const UsOutcome *outcome, UsSet pinned) {
    const UsScenario *scenario = &outcome->scenario;
    const UsViolation *target = NULL;
    for (uint32_t i = 0; i < scenario->finds.count && target == NULL; i++) {
        target = us_find_violation(&outcome->violations, scenario->finds.items[i], NULL);
    }
    for (UsStanding standing = 0; standing <= US_STANDING_WARNING; standing++) {
        for (uint32_t i = 0; i < outcome->violations.count && target == NULL; i++) {
            const UsViolation *violation = &outcome->violations.items[i];
            target = us_tested_standing(arena, scenario, violation, pinned) == standing ? violation
                                                                                        : NULL;
        }
    }
    return target;
}

static bool shrink_file(Cli *cli, const char *path, UsWitness *witness) {
    UsScenario scenario;
    UsOutcome outcome;
    UsRunOptions options = {.ignores_expects = true};
    if (!us_load_scenario(cli, cli->arena, path, &scenario, &options.is_draft) ||
        !us_run(cli->arena, &scenario, options, &outcome, &cli->error)) {
        return false;
    }
    const UsSet pinned = us_pinned_assumptions(cli, scenario.model);
    const UsViolation *target = choose_target(cli->arena, &outcome, pinned);
    return (target != NULL &&
            us_shrink(cli->arena, &outcome.scenario,
                      (UsShrinkGoal){target->property, target->subject, pinned, options.is_draft},
                      witness)) ||
           us_fail(&cli->error, "%s: breaks no property, so there is nothing to shrink", path);
}

UsExit us_shrink_command(Cli *cli) {
    UsWitness witness;
    if (!shrink_file(cli, cli->options.operands.items[0], &witness) ||
        !us_save_if_asked(cli, &witness.scenario)) {
        return US_EXIT_BAD_INPUT;
    }
    us_text_add(&cli->page.text, us_print_scenario(cli->arena, &witness.scenario, "."));
    return US_EXIT_PASSED;
}
