// How much a broken property matters: a violation, or something already accounted for.
#include <udonsim/run.h>

UsSet us_excuses(const UsModel *model, const UsConfig *config, uint32_t property, UsSet pinned) {
    const UsProperty *row = us_property(model, property);
    if (us_is_known(row, config)) {
        return row->known_under & us_assumed_set(config);
    }
    const bool is_authors = model->is_authors_world && !row->is_warning &&
                            property != us_core_property(model, US_PLATFORM_CONSISTENT);
    return is_authors ? us_assumed_set(config) & ~pinned : 0;
}

UsStanding us_standing(const UsModel *model, const UsConfig *config, uint32_t property,
                       UsSet pinned) {
    const UsProperty *row = us_property(model, property);
    if (row->is_warning) {
        return US_STANDING_WARNING;
    }
    if (us_is_known(row, config)) {
        return US_STANDING_KNOWN;
    }
    return us_excuses(model, config, property, pinned) != 0 ? US_STANDING_CONDITIONAL
                                                            : US_STANDING_VIOLATED;
}

UsStanding us_tested_standing(UsArena *arena, const UsScenario *scenario,
                              const UsViolation *violation, UsSet pinned) {
    const UsModel *model = scenario->model;
    const UsSet excuses = us_excuses(model, &scenario->config, violation->property, pinned);
    if (excuses != 0) {
        UsScenario without = *scenario;
        us_drop_assumptions(&without.config, excuses);
        const UsOutcome outcome = us_run_draft(arena, &without);
        if (us_find_violation(&outcome.violations, violation->property, violation->subject)) {
            return US_STANDING_VIOLATED;
        }
    }
    return us_standing(model, &scenario->config, violation->property, pinned);
}
