// Brings a --known baseline of version 0.1.0 up to date. Its halts had no method or variable in
// their subjects, so each witness is run on today's scene to see which failure it stood for.
#include "cli/commands.h"

#include <string.h>

// A witness needed its last action, or failing that its last player. A failure that does not is
// another bug, which merely has the same former subject.
static bool needs_all_of(UsArena *arena, const UsScenario *witness, const UsViolation *violation) {
    UsScenario less = *witness;
    if (less.lines.count > 0) {
        less.lines.count--;
    } else if (less.present_count > 1) {
        less.present_count--;
    } else {
        return true;
    }
    const UsOutcome outcome = us_run_draft(arena, &less);
    return !outcome.is_abandoned &&
           us_find_violation(&outcome.violations, violation->property, violation->subject) == NULL;
}

static UsStrings find_subjects(UsArena *arena, const UsModel *model, const char *property,
                               const UsFinding *lead) {
    UsCatalog catalog = {.models = &model, .model_count = 1};
    UsStrings subjects = {0};
    UsScenario scenario;
    UsOutcome outcome = {0};
    UsError error;
    if (us_parse_scenario(arena, &catalog, (UsSource){"witness", lead->text, strlen(lead->text)},
                          NULL, &scenario, &error)) {
        outcome = us_run_draft(arena, &scenario);
    }
    for (uint32_t i = 0; !outcome.is_abandoned && i < outcome.violations.count; i++) {
        const UsViolation *violation = &outcome.violations.items[i];
        if (violation->former_subject != NULL &&
            us_same(violation->former_subject, lead->subject) &&
            us_same(us_property(model, violation->property)->name, property) &&
            needs_all_of(arena, &scenario, violation)) {
            US_PUSH(arena, subjects, violation->subject);
        }
    }
    us_catalog_free(&catalog);
    return subjects;
}

// A lead whose witness shows nothing today keeps its subject.
static void learn_property(UsArena *arena, const UsModel *model, UsPropertyResult *property) {
    const UsFindings former = property->leads;
    UsArena scratch = {0};
    property->leads = (UsFindings){0};
    for (uint32_t i = 0; i < former.count; i++) {
        UsFinding lead = former.items[i];
        us_arena_reset(&scratch);
        const UsStrings subjects = find_subjects(&scratch, model, property->name, &lead);
        if (subjects.count == 0) {
            US_PUSH(arena, property->leads, lead);
        }
        for (uint32_t j = 0; j < subjects.count; j++) {
            lead.subject = us_copy_string(arena, subjects.items[j]);
            US_PUSH(arena, property->leads, lead);
        }
    }
    us_arena_free(&scratch);
}

static void learn_model(Cli *cli, const UsModelResult *result, UsModelResult *known) {
    UsError error;
    const UsModel *model = us_catalog_open(
        &cli->catalog, result->source[0] != '\0' ? result->source : result->name, &error);
    if (model == NULL) {
        us_complain(
            cli->arena,
            us_format(
                cli->arena,
                "warning: --known may accept too little, since its witnesses cannot be run: %s",
                error.message));
        return;
    }
    for (uint32_t i = 0; i < known->properties.count; i++) {
        learn_property(cli->arena, model, &known->properties.items[i]);
    }
}

void us_learn_known_keys(Cli *cli, const UsResults *results) {
    for (uint32_t i = 0; !cli->has_learnt_known && i < results->models.count; i++) {
        const UsModelResult *result = &results->models.items[i];
        for (uint32_t j = 0; j < cli->known.models.count; j++) {
            UsModelResult *known = &cli->known.models.items[j];
            if (result->is_world && known->has_former_keys && !result->has_former_keys &&
                us_are_counterparts(results, result, &cli->known, known)) {
                learn_model(cli, result, known);
            }
        }
    }
    cli->has_learnt_known = true;
}
