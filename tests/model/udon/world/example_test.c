// The example world: each classic bug is found with nothing written, and the correct one is not.
#include "tests/model/udon/world/worlds.h"

#define SCENE SOURCE_DIR "/examples/world/Assets/Scenes/Main.unity"

TestSuite(example, .init = fixture_start, .fini = fixture_finish, .timeout = 60);

Test(example, a_search_finds_and_shrinks_each_bug) {
    static const struct {
        uint32_t property;
        const char *subject;
        const char *words;
        uint32_t lines_max;
    } bugs[] = {{WORLD_FIELDS_AGREE, "NoSetOwner: count", "(the owner) has 0", 1},
                {WORLD_FIELDS_AGREE, "NoRequestSerialization: count", "(the owner) has 1", 1},
                {WORLD_ONLY_OWNER_PUBLISHES, "NoSetOwner", "so nothing was sent", 1},
                {WORLD_NO_HALT, "DepartedPlayer: VRCPlayerApi.displayName on newest in Interact",
                 "newest is null", 3}};
    const UsModel *model = load_world(SCENE, NULL);
    for (uint32_t i = 0; i < US_COUNT(bugs); i++) {
        UsWitness witness = {0};
        cr_assert(find_witness(model, 3000, bugs[i].property, bugs[i].subject, &witness), "%s",
                  bugs[i].subject);
        cr_expect_leq(witness.scenario.lines.count, bugs[i].lines_max);
        expect_words(witness.explanation, bugs[i].words);
    }
}

Test(example, a_witness_loses_a_rejoin_that_only_made_its_player_the_newest) {
    UsScenario scenario;
    UsWitness witness;
    cr_assert(try_parse_world(SCENE,
                              "players A B\n0s A leave\n1s A join\n2s A leave\n"
                              "3s B interact DepartedPlayer\n",
                              &scenario));
    const UsViolation *halt = us_run_draft(&arena, &scenario).violations.items;
    cr_assert(us_shrink(&arena, &scenario, (UsShrinkGoal){WORLD_NO_HALT, halt->subject, 0, true},
                        &witness));
    cr_expect_eq(witness.scenario.lines.count, 2);
}

Test(example, only_the_correct_object_gives_no_finding) {
    const UsModel *model = load_world(SCENE, "Counter");
    const UsSpace space = space_with(model, (UsOverrides){.no_assumptions = true});
    UsTally tally = us_sweep(&space, &(UsSweep){.seed_count = 1000, .jobs = 1});
    for (uint32_t id = 0; id < us_core_property(model, US_RULES_AGREE); id++) {
        const bool is_swept =
            us_property(model, id)->experiment == NULL; // A sweep compares no runs.
        cr_expect_eq(tally.properties[id].checks > 0, is_swept, "%s", us_property(model, id)->name);
        cr_expect_eq(tally.properties[id].leads.count, 0, "%s", us_property(model, id)->name);
    }
    us_arena_free(&tally.arena);
}

Test(example, a_rule_catches_state_that_is_only_an_event) {
    expect_world_passes(SCENE, "players A B\nagree var EventOnly count\nfinds rules-agree\n"
                               "0s A interact EventOnly\n1s C join\n"
                               "2s expect B var EventOnly count = 1\n"
                               "2s expect C var EventOnly count = 0\n");
    UsScenario scenario;
    cr_expect_not(try_parse_world(SCENE, "players A\nagree var EventOnly cuont\n", &scenario));
    expect_words(error.message, "did you mean \"count\"");
}

Test(example, inspection_lists_behaviours_and_programs) {
    UsInspection inspection;
    cr_assert(world_model.inspect(&arena, SCENE, &inspection, &error));
    cr_assert_eq(inspection.behaviours.count, 9);
    cr_expect_str_eq(inspection.behaviours.items[0].synced.items[0], "count");
    cr_assert(world_model.inspect(&arena, SOURCE_DIR "/examples/world", &inspection, &error));
    cr_expect(inspection.is_project && inspection.programs.count == 9);
}
