// Finds where in an author's code a violation arose, by running its scenario once more.
#include <udonsim/run.h>

void us_locate(UsArena *arena, const UsScenario *scenario, UsViolation *violations,
               uint32_t count) {
    const UsRunOptions options = {.is_draft = true, .ignores_expects = true, .locates = true};
    UsOutcome outcome;
    UsError never; // A draft cannot fail.
    bool is_needed = false;
    for (uint32_t i = 0; i < count; i++) {
        is_needed |= violations[i].places.count == 0;
    }
    if (!is_needed || scenario->model->locate == NULL) {
        return;
    }
    us_run(arena, scenario, options, &outcome, &never);
    for (uint32_t i = 0; i < count && !outcome.is_abandoned; i++) {
        UsViolation *violation = &violations[i];
        const UsViolation *seen =
            us_find_violation(&outcome.violations, violation->property, violation->subject);
        violation->places = seen != NULL ? seen->places : (UsCodePlaces){0};
        if (seen == NULL && violation->variable != NULL) {
            scenario->model->locate(outcome.checker_state, violation);
        }
    }
}
