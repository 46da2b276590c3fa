// A run that resumes from a snapshot has the outcome of a straight one, and routes survive editing.
#include "tests/fuzz/models.h"

#include "fuzz/edit.h"
#include "fuzz/mutate.h"
#include "fuzz/resume.h"
#include "model/udon/model.h"

static UsSpace example_world(void) {
    UsError error;
    const UsModel *model = world_model.load(
        &test_arena, SOURCE_DIR "/examples/world/Assets/Scenes/Main.unity", NULL, &error);
    cr_assert_not_null(model, "%s", error.message);
    return space_with(model, (UsOverrides){0});
}

static void expect_as_straight(UsResumer *resumer, const UsScenario *draft,
                               const UsScenario *like) {
    const UsModel *model = draft->model;
    UsArena arena = {0};
    const UsOutcome straight = us_run_draft(&arena, draft);
    const UsOutcome resumed = us_resume(resumer, draft, like);
    const char *text = us_print_scenario(&arena, &straight.scenario, ".");
    cr_assert(resumed.digest == straight.digest && resumed.events == straight.events &&
                  resumed.work == straight.work && resumed.duration == straight.duration &&
                  resumed.violations.count == straight.violations.count,
              "%s", text);
    cr_assert_str_eq(us_print_scenario(&arena, &resumed.scenario, "."), text);
    cr_assert_arr_eq(resumed.checks, straight.checks, us_property_count(model) * sizeof(uint32_t));
    us_arena_free(&arena);
}

// Edits of one scenario, as in a pass that gains nothing, and then edits of edits.
static void expect_edits_resume(const UsSpace *space, uint32_t seeds) {
    UsResumer resumer = {0};
    UsRandom random = {1};
    UsArena arena = {0};
    for (uint32_t seed = 0; seed < seeds; seed++) {
        const UsScenario drawn = us_generate(&arena, space, seed);
        UsScenario parent = us_run_draft(&arena, &drawn).scenario;
        for (uint32_t end = parent.lines.count; end > 0; end -= end > 3 ? 3 : end) {
            UsScenario shorter = us_copy_scenario(&arena, &parent);
            us_remove_lines(&shorter, end - 1, 1, end % 2 == 0);
            expect_as_straight(&resumer, &shorter, &parent);
        }
        for (uint32_t generation = 0; generation < 10; generation++) {
            const UsScenario child = us_mutate(&arena, space, &parent, &random);
            expect_as_straight(&resumer, &child, &parent);
            parent = child;
        }
    }
    cr_expect_gt(resumer.work_spared, 0, "%s never resumed", space->base.model->name);
    us_free_resumer(&resumer);
    us_arena_free(&arena);
}

Test(resumer, gives_a_models_straight_outcome) {
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        const UsSpace space = space_with(models[m], (UsOverrides){0});
        expect_edits_resume(&space, 12);
    }
}

Test(resumer, gives_a_worlds_straight_outcome) {
    const UsSpace space = example_world();
    expect_edits_resume(&space, 12);
}

// The first minute's heartbeats are worth a stop, which would be after the heir was named.
Test(resumer, does_not_keep_an_heir_who_no_longer_joins) {
    const UsScenario like = parse(&process_model, "heir.scn",
                                  with_header(&process_model, "players A B\n0s B start\n"
                                                              "1s A leave heir C\n60s B stop\n"
                                                              "61s B start\n62s C join\n"));
    UsScenario without = us_copy_scenario(&test_arena, &like);
    us_remove_lines(&without, 4, 1, false);
    UsResumer resumer = {0};
    expect_as_straight(&resumer, &like, &like);
    expect_as_straight(&resumer, &without, &like);
    us_free_resumer(&resumer);
}

static UsScenario long_route(const UsSpace *space, const char *last_line) {
    UsText text = {.arena = &test_arena};
    us_text_add(&text, "scene Main.unity\nplayers A B\n");
    for (uint32_t i = 0; i < 100; i++) {
        us_text_format(&text, "%us B interact %s\n", 3 + 10 * i,
                       i == 50 ? "NoSetOwner" : "Counter");
    }
    us_text_add(&text, last_line);
    return parse(space->base.model, "route.scn", with_header(space->base.model, text.chars));
}

Test(mutator, keeps_nearly_all_of_a_routes_steps_and_waits) {
    const UsSpace space = example_world();
    const UsScenario route = long_route(&space, "");
    UsRandom random = {1};
    for (uint32_t i = 0; i < 200; i++) {
        const UsLines lines = us_mutate(&test_arena, &space, &route, &random).lines;
        cr_assert_geq(lines.count, 97);
        cr_assert_gt(lines.items[lines.count - 1].time, 950 * US_SECOND);
    }
}

Test(shrinker, a_long_route_loses_its_other_steps_and_its_last_wait) {
    const UsSpace space = example_world();
    const UsScenario route = long_route(&space, "1500s A wait\n");
    const UsViolations broken = us_run_draft(&test_arena, &route).violations;
    cr_assert_gt(broken.count, 0);
    UsWitness witness;
    const UsShrinkGoal goal = {broken.items[0].property, .subject = broken.items[0].subject};
    cr_assert(us_shrink(&test_arena, &route, goal, &witness));
    cr_assert_eq(witness.scenario.lines.count, 1, "%s", witness.text);
    cr_expect_neq(witness.scenario.lines.items[0].act.action, US_WAIT);
}
