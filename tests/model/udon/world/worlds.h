// Running and searching worlds in tests.
#ifndef TESTS_MODEL_UDON_WORLD_WORLDS_H
#define TESTS_MODEL_UDON_WORLD_WORLDS_H

#include "model/udon/model.h"
#include "tests/support/search.h"

// Last, since the helpers above have locals with the names of its globals.
#include "tests/model/udon/load/fixture.h"

static inline const UsModel *load_world(const char *path, const char *only) {
    const UsStrings names = {&only, only != NULL, 1};
    const UsModel *model = world_model.load(&arena, path, &names, &error);
    cr_assert_not_null(model, "%s", error.message);
    return model;
}

// `body` is a scenario without its first three lines.
static inline bool try_parse_world(const char *scene, const char *body, UsScenario *scenario) {
    static const UsModel *const models[] = {&world_model};
    static UsCatalog catalog = {.models = models, .model_count = 1};
    const char *text = us_format(&arena, "udonsim 1\nmodel world\nscene \"%s\"\n%s", scene, body);
    return us_parse_scenario(&arena, &catalog, (UsSource){"test.scn", text, strlen(text)}, NULL,
                             scenario, &error);
}

static inline UsOutcome expect_world_passes(const char *scene, const char *body) {
    UsScenario scenario;
    cr_assert(try_parse_world(scene, body, &scenario), "%s", error.message);
    return expect_scenario_passes(&scenario);
}

// The first of so many seeds, with no assumption, that breaks the property for that subject,
// shrunk. A null subject matches any.
static inline bool find_witness(const UsModel *model, uint64_t seeds, uint32_t property,
                                const char *subject, UsWitness *witness) {
    const UsSpace space = space_with(model, (UsOverrides){.no_assumptions = true});
    static UsArena runs;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        us_arena_reset(&runs);
        const UsScenario draft = us_generate(&runs, &space, seed);
        const UsOutcome outcome = us_run_draft(&runs, &draft);
        const UsViolation *found = us_find_violation(&outcome.violations, property, subject);
        if (found != NULL) {
            return us_shrink(&runs, &draft, (UsShrinkGoal){property, found->subject, 0, true},
                             witness);
        }
    }
    return false;
}

#endif
