// What a witness promises.
#include "tests/fuzz/models.h"

#include "fuzz/edit.h"

static bool breaks(const UsScenario *scenario, uint32_t property) {
    const UsOutcome outcome = us_run_draft(&test_arena, scenario);
    return us_find_violation(&outcome.violations, property, NULL) != NULL;
}

static void expect_nothing_can_go(const UsScenario *witness, uint32_t property) {
    const char *text = us_print_scenario(&test_arena, witness, ".");
    for (uint32_t i = 0; i < witness->lines.count; i++) {
        UsScenario shorter = us_copy_scenario(&test_arena, witness);
        us_remove_lines(&shorter, i, 1, false);
        cr_expect_not(breaks(&shorter, property), "line %u can go:\n%s", i, text);
    }
    for (uint32_t i = 0; i < witness->startup.count; i++) {
        UsScenario shorter = us_copy_scenario(&test_arena, witness);
        memmove(&shorter.startup.items[i], &shorter.startup.items[i + 1],
                (--shorter.startup.count - i) * sizeof(UsAct));
        cr_expect_not(breaks(&shorter, property), "startup %u can go:\n%s", i, text);
    }
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        UsScenario milder = *witness;
        us_drop_assumptions(&milder.config, US_BIT(id));
        cr_expect(witness->config.assumed[id] == 0 || !breaks(&milder, property), "%s can go:\n%s",
                  us_assumptions[id].name, text);
    }
}

Test(shrinker, no_line_or_assumption_of_a_witness_can_go) {
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        const UsSpace space = space_with(models[m], (UsOverrides){0});
        uint32_t shrunk = 0;
        for (uint64_t seed = 0; shrunk < 5; seed++) {
            const UsScenario draft = us_generate(&test_arena, &space, seed);
            const UsViolations broken = us_run_draft(&test_arena, &draft).violations;
            if (broken.count > 0) {
                const uint32_t property = broken.items[broken.count - 1].property;
                const UsWitness witness = expect_witness(&space, seed, property);
                expect_nothing_can_go(&witness.scenario, property);
                shrunk++;
            }
        }
    }
}

Test(shrinker, different_seeds_nearly_always_end_at_one_witness) {
    static const char lines[] = "\n\n0s     A start\n1s     A on stopped start\n2s     A stop\n";
    const UsSpace space = space_with(&process_model, (UsOverrides){.mutant = "cleanup-always"});
    const uint32_t property = process_model.mutants[space.base.config.mutant - 1].killed_by;
    UsArena arena = {0};
    uint32_t alike = 0;
    for (uint64_t seed = 0, shrunk = 0; shrunk < 10; seed++) {
        if (seed_breaks(&space, &arena, seed, property)) {
            const UsWitness witness = expect_witness(&space, seed, property);
            alike += us_ends_with(us_print_scenario(&test_arena, &witness.scenario, "."), lines);
            shrunk++;
        }
    }
    cr_expect_geq(alike, 8);
    us_arena_free(&arena);
}

static bool shrink_text(const char *body, const char *name, UsWitness *witness) {
    const UsScenario scenario =
        parse(&process_model, "test.scn", with_header(&process_model, body));
    uint32_t property = 0;
    while (!us_same(us_property(&process_model, property)->name, name)) {
        property++;
    }
    return us_shrink(&test_arena, &scenario, (UsShrinkGoal){property, "", 0, true}, witness);
}

// As it stands this needs its assumption, but with other timing it does not.
Test(shrinker, tries_a_finding_without_the_assumption_that_it_needed) {
    static const char lines[] = "0s A start\n1s B claim\n1.05s B stop\n";
    static const char header[] = "mutant no-owner-check\nplayers A B C\n";
    UsWitness witness = {0};
    cr_expect_not(shrink_text(us_format(&test_arena, "%s%s", header, lines), "generation-rejection",
                              &witness));
    cr_assert(shrink_text(us_format(&test_arena, "%sassume set-owner confirmed\n%s", header, lines),
                          "generation-rejection", &witness));
    cr_expect_eq(us_assumed_set(&witness.scenario.config), 0);
}

Test(shrinker, keeps_a_known_finding_that_has_a_cause_of_its_own) {
    UsWitness witness = {0};
    cr_assert(shrink_text("players A B\nassume packet-loss possible\nassume lanes separate\n"
                          "0s A start\n1s B miss\n2s A stop\n3s B announce\n",
                          "clients-agree", &witness));
    cr_expect_eq(us_assumed_set(&witness.scenario.config), US_BIT(US_PACKET_LOSS_POSSIBLE));
    cr_expect_eq(witness.scenario.lines.count, 3);
}
