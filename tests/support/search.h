// What every built-in model must show under a seeded search.
#ifndef TESTS_SUPPORT_SEARCH_H
#define TESTS_SUPPORT_SEARCH_H

#include "tests/support/scenarios.h"

#include "fuzz/generate.h"
#include "fuzz/shrink.h"
#include "fuzz/sweep.h"

static inline UsSpace space_with(const UsModel *model, UsOverrides overrides) {
    UsSpace space;
    UsError error;
    cr_assert(us_open_space(&test_arena, model, &(UsSpaceOptions){.overrides = overrides}, &space,
                            &error),
              "%s", error.message);
    return space;
}

static inline bool has_lead(const UsPropertyTally *tally, UsLeadKind kind) {
    return tally->leads.count > 0 && (tally->leads.items[0].kinds & US_BIT(kind)) != 0;
}

// The seed shrinks to a witness whose text passes a replay.
static inline UsWitness expect_witness(const UsSpace *space, uint64_t seed, uint32_t property) {
    const UsScenario draft = us_generate(&test_arena, space, seed);
    UsWitness witness;
    cr_assert(us_shrink(&test_arena, &draft, (UsShrinkGoal){property, "", 0, true}, &witness));
    const UsScenario saved = parse(space->base.model, "witness.scn",
                                   us_print_scenario(&test_arena, &witness.scenario, "."));
    cr_expect_eq(saved.finds.items[0], property);
    expect_scenario_passes(&saved);
    return witness;
}

// Nothing is violated, every property is put to the test, and every declared finding is found.
// The property `rare` is left out: it takes more seeds than a test can afford.
static inline void expect_sweep_is_sound_but_for(const UsSpace *space, uint64_t seeds,
                                                 uint32_t witness_actions_max, uint32_t rare) {
    const UsModel *model = space->base.model;
    UsTally tally = us_sweep(space, &(UsSweep){.seed_count = seeds, .jobs = 1});
    for (uint32_t id = 0; id < us_core_property(model, US_RULES_AGREE); id++) {
        const UsProperty *property = us_property(model, id);
        const UsPropertyTally *result = &tally.properties[id];
        if (id == rare) {
            continue;
        }
        cr_expect_gt(result->checks, 0, "%s was never put to the test", property->name);
        cr_expect_not(has_lead(result, US_LEAD_UNEXCUSED), "%s is violated", property->name);
        if (property->known_under == 0 && !us_is_known(property, &space->base.config)) {
            continue;
        }
        cr_assert(has_lead(result, US_LEAD_ANY), "%s was not found", property->name);
        const UsWitness witness =
            expect_witness(space, result->leads.items[0].seeds[US_LEAD_ANY], id);
        cr_expect_leq(witness.scenario.lines.count, witness_actions_max, "%s", property->name);
    }
    us_arena_free(&tally.arena);
}

static inline void expect_sweep_is_sound(const UsSpace *space, uint64_t seeds,
                                         uint32_t witness_actions_max) {
    expect_sweep_is_sound_but_for(space, seeds, witness_actions_max, UINT32_MAX);
}

// The hardened design violates nothing, and at most so many promises are known with no assumption.
// It is no design that does nothing: each promise applies at least half as often as in the
// original.
static inline void expect_hardened_is_sound(const UsModel *model, uint64_t seeds,
                                            uint32_t known_max) {
    const char *setting = "hardened=on";
    const UsSpace spaces[] = {space_with(model, (UsOverrides){0}),
                              space_with(model, (UsOverrides){.settings = {&setting, 1}})};
    const UsConfig *config = &spaces[1].base.config;
    UsTally original = us_sweep(&spaces[0], &(UsSweep){.seed_count = seeds, .jobs = 1});
    UsTally hardened = us_sweep(&spaces[1], &(UsSweep){.seed_count = seeds, .jobs = 1});
    uint32_t known = 0;
    for (uint32_t id = 0; id < us_property_count(model); id++) {
        const UsProperty property = us_property_under(model, config, id);
        known += us_is_known(&property, config);
        cr_expect_not(has_lead(&hardened.properties[id], US_LEAD_UNEXCUSED), "%s", property.name);
        if (us_cannot_apply(model, config, id) != NULL) {
            cr_expect_null(model->properties[id].cause, "the promise %s is waived", property.name);
        } else if (us_property(model, id)->cause == NULL) {
            cr_expect(hardened.properties[id].checks > 0 || original.properties[id].checks == 0 ||
                          property.kind == US_SOMETIMES,
                      "%s", property.name);
        } else {
            cr_expect_geq(2 * hardened.properties[id].checks, original.properties[id].checks, "%s",
                          property.name);
        }
    }
    cr_expect_leq(known, known_max);
    us_arena_free(&original.arena);
    us_arena_free(&hardened.arena);
}

static inline bool seed_breaks(const UsSpace *space, UsArena *arena, uint64_t seed,
                               uint32_t property) {
    us_arena_reset(arena);
    const UsScenario draft = us_generate(arena, space, seed);
    const UsOutcome outcome = us_run_draft(arena, &draft);
    return us_find_violation(&outcome.violations, property, NULL) != NULL;
}

// Each mutant breaks its guarantee within so many seeds.
static inline void expect_mutants_die(const UsModel *model, uint64_t seeds_max) {
    UsArena arena = {0};
    for (uint32_t i = 0; i < model->mutant_count; i++) {
        const UsMutant *mutant = &model->mutants[i];
        const UsSpace space = space_with(model, (UsOverrides){.mutant = mutant->name});
        uint64_t seed = 0;
        while (seed < seeds_max && !seed_breaks(&space, &arena, seed, mutant->killed_by)) {
            seed++;
        }
        cr_assert_lt(seed, seeds_max, "%s survives", mutant->name);
        cr_expect_eq(expect_witness(&space, seed, mutant->killed_by).standing,
                     US_STANDING_VIOLATED);
    }
    us_arena_free(&arena);
}

// From `first` on, each mutant breaks its guarantee in these seeds, and no other.
static inline void expect_mutants_break_one_guarantee(const UsModel *model, uint32_t first,
                                                      uint64_t seeds) {
    for (const UsMutant *mutant = &model->mutants[first - 1];
         mutant < model->mutants + model->mutant_count; mutant++) {
        const UsSpace space = space_with(model, (UsOverrides){.mutant = mutant->name});
        UsTally tally = us_sweep(&space, &(UsSweep){.seed_count = seeds, .jobs = 1});
        for (uint32_t id = 0; id < us_property_count(model); id++) {
            if (us_property(model, id)->cause == NULL) {
                cr_expect_eq(tally.properties[id].broken_runs > 0, id == mutant->killed_by,
                             "%s and %s", mutant->name, us_property(model, id)->name);
            }
        }
        us_arena_free(&tally.arena);
    }
}

// A seed and the text that it saves are one run.
static inline void expect_seeds_replay_from_text(const UsModel *model, uint64_t seeds) {
    const UsSpace space = space_with(model, (UsOverrides){0});
    UsCatalog catalog = {.models = &model, .model_count = 1};
    UsArena arena = {0};
    for (uint64_t seed = 0; seed < seeds; seed++) {
        us_arena_reset(&arena);
        const UsScenario draft = us_generate(&arena, &space, seed);
        const UsOutcome drafted = us_run_draft(&arena, &draft);
        const char *text = us_print_scenario(&arena, &drafted.scenario, ".");
        UsScenario saved;
        UsOutcome replayed;
        UsError error;
        if (!us_parse_scenario(&arena, &catalog, (UsSource){"saved.scn", text, strlen(text)}, NULL,
                               &saved, &error) ||
            !us_run(&arena, &saved, (UsRunOptions){0}, &replayed, &error)) {
            cr_assert_fail("%s\n%s", error.message, text);
        } else if (replayed.digest != drafted.digest || replayed.events != drafted.events) {
            cr_assert_fail("seed %u runs differently from its text:\n%s", (uint32_t)seed, text);
        }
    }
    us_arena_free(&arena);
}

#endif
