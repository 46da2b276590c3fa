// The generator, the byte decoder and the mutator.
#include "tests/fuzz/models.h"

#include "fuzz/input.h"
#include "fuzz/mutate.h"
#include "fuzz/second_run.h"

static const char *text_of(const UsScenario *scenario) {
    return us_print_scenario(&test_arena, scenario, ".");
}

static UsScenario resolved_seed(UsArena *arena, const UsSpace *space, uint64_t seed) {
    const UsScenario draft = us_generate(arena, space, seed);
    return us_run_draft(arena, &draft).scenario;
}

Test(generator, draws_no_assumption_half_the_time_and_twenty_actions_on_average) {
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        const UsSpace space = space_with(models[m], (UsOverrides){0});
        UsTally tally = us_sweep(&space, &(UsSweep){.seed_count = 800, .jobs = 1});
        cr_expect(tally.plain_runs > 350 && tally.plain_runs < 450, "%s", models[m]->name);
        cr_expect_geq(tally.actions, 20 * tally.runs, "%s", models[m]->name);
        for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
            const bool is_idle =
                (us_open_assumptions(models[m], &space.base.config) & US_BIT(id)) == 0;
            cr_expect_eq(tally.runs_by_assumption[id] == 0, is_idle, "%s", us_assumptions[id].name);
        }
        us_arena_free(&tally.arena);
    }
}

static void expect_same_leads(const UsPropertyTally *a, const UsPropertyTally *b) {
    cr_expect(a->checks == b->checks && a->broken_runs == b->broken_runs);
    cr_assert_eq(a->leads.count, b->leads.count);
    for (uint32_t i = 0; i < a->leads.count; i++) {
        cr_expect_eq(a->leads.items[i].kinds, b->leads.items[i].kinds);
        cr_expect_arr_eq(a->leads.items[i].seeds, b->leads.items[i].seeds,
                         sizeof a->leads.items[i].seeds);
    }
}

Test(sweep, one_job_and_two_give_the_same_tally) {
    const UsSpace space = space_with(&process_model, (UsOverrides){0});
    UsTally one = us_sweep(&space, &(UsSweep){.first_seed = 7, .seed_count = 1001, .jobs = 1});
    UsTally two = us_sweep(&space, &(UsSweep){.first_seed = 7, .seed_count = 1001, .jobs = 2});
    cr_expect(one.runs == 1001 && two.runs == 1001);
    cr_expect(one.digest == two.digest && one.events == two.events && one.actions == two.actions);
    for (uint32_t id = 0; id < us_property_count(&process_model); id++) {
        expect_same_leads(&one.properties[id], &two.properties[id]);
    }
    us_arena_free(&one.arena);
    us_arena_free(&two.arena);
}

Test(sweep, sparing_second_runs_changes_no_count_and_no_lead) {
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        UsModel thorough = *models[m];
        thorough.checker_ignores_assumptions = false;
        const UsSpace spaces[] = {space_with(models[m], (UsOverrides){0}),
                                  space_with(&thorough, (UsOverrides){0})};
        const UsSweep sweep = {.seed_count = 1000, .jobs = 1};
        UsTally quick = us_sweep(&spaces[0], &sweep);
        UsTally slow = us_sweep(&spaces[1], &sweep);
        for (uint32_t id = 0; id < us_property_count(&thorough); id++) {
            cr_expect_eq(quick.properties[id].checks, slow.properties[id].checks);
            expect_same_leads(&quick.properties[id], &slow.properties[id]);
        }
        us_arena_free(&quick.arena);
        us_arena_free(&slow.arena);
    }
}

Test(second_run, answers_as_a_whole_rerun_does_and_mostly_sooner) {
    UsArena arena = {0};
    uint32_t recurred = 0;
    uint32_t vanished = 0;
    uint32_t cut_short = 0;
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        const UsSpace space = space_with(models[m], (UsOverrides){0});
        for (uint64_t seed = 0; seed < 600; seed++) {
            us_arena_reset(&arena);
            const UsScenario draft = us_generate(&arena, &space, seed);
            UsInquiry inquiry = {&arena, .outcome = us_run_draft(&arena, &draft)};
            const UsSet drawn = us_assumed_set(&draft.config);
            UsSecondRun second = {&arena, &inquiry.outcome.scenario, .dropped = drawn};
            for (uint32_t i = 0; drawn != 0 && i < inquiry.outcome.violations.count; i++) {
                const UsViolation *violation = &inquiry.outcome.violations.items[i];
                const bool recurs = us_recurs_in(&second, violation);
                cr_assert_eq(recurs,
                             us_recurrence(us_rerun_without(&inquiry, drawn), violation) != NULL,
                             "%s, seed %u", models[m]->name, (uint32_t)seed);
                recurred += recurs;
                vanished += !recurs;
                cut_short += !second.is_finished;
            }
        }
    }
    cr_expect(vanished > 50 && 2 * cut_short > recurred, "%u, %u, %u", vanished, cut_short,
              recurred);
    us_arena_free(&arena);
}

// What a target saves as `draft` must be the same run when it is read back.
static void expect_text_is_the_same_run(UsArena *arena, const UsSpace *space,
                                        const UsScenario *draft) {
    const char *text = us_print_input(arena, draft, ".");
    const UsScenario read = us_read_input(arena, space, (const uint8_t *)text, strlen(text));
    if (read.path == NULL ||
        us_run_draft(arena, &read).digest != us_run_draft(arena, draft).digest) {
        cr_assert_fail("this %s:\n%s", read.path == NULL ? "does not parse" : "runs differently",
                       text);
    }
}

Test(decoder, makes_a_scenario_of_any_bytes) {
    UsArena arena = {0};
    UsRandom random = {1};
    for (uint32_t m = 0; m < US_COUNT(models); m++) {
        const UsSpace space = space_with(models[m], (UsOverrides){0});
        uint32_t actions = 0;
        for (size_t size = 0; size < 200; size++) {
            us_arena_reset(&arena);
            uint8_t *bytes = us_alloc(&arena, size);
            for (size_t i = 0; i < size; i++) {
                bytes[i] = size % 7 == 0 ? UINT8_MAX : (uint8_t)us_random_bits(&random);
            }
            const UsScenario draft = us_read_input(&arena, &space, bytes, size);
            const UsOutcome outcome = us_run_draft(&arena, &draft);
            expect_text_is_the_same_run(&arena, &space, &outcome.scenario);
            actions += outcome.actions;
        }
        cr_expect_gt(actions, 1000, "%s", models[m]->name);
    }
    us_arena_free(&arena);
}

Test(decoder, takes_eight_bytes_for_a_seed) {
    const UsSpace space = space_with(&process_model, (UsOverrides){0});
    const UsScenario decoded = us_decode(&test_arena, &space, (const uint8_t[8]){[6] = 1, 2}, 8);
    const UsScenario generated = us_generate(&test_arena, &space, 258);
    cr_expect_str_eq(text_of(&decoded), text_of(&generated));
}

// A target runs the mutator's draft without reading its text, so the two must never differ.
Test(mutator, a_line_of_descent_stays_printable_and_within_bounds) {
    UsArena arena = {0};
    UsRandom random = {1};
    for (uint32_t i = 0; i < 300; i++) {
        const UsSpace space = space_with(models[i % US_COUNT(models)], (UsOverrides){0});
        us_arena_reset(&arena);
        UsScenario draft = resolved_seed(&arena, &space, i);
        for (uint32_t generation = 0; generation < 5; generation++) {
            draft = us_mutate(&arena, &space, &draft, &random);
            cr_assert_leq(draft.lines.count, US_FUZZED_LINES_MAX);
            expect_text_is_the_same_run(&arena, &space, &draft);
        }
    }
    us_arena_free(&arena);
}

Test(mutator, makes_each_kind_of_edit_but_leaves_what_is_pinned) {
    const char *setting = "latency=70ms";
    const char *assumption = "lanes=separate";
    const UsSpace space = space_with(
        &process_model, (UsOverrides){.settings = {&setting, 1}, .assumptions = {&assumption, 1}});
    const UsScenario parent =
        parse(&process_model, "parent.scn",
              with_header(&process_model, "players A B\nset latency 70ms\nassume lanes separate\n"
                                          "1s A start\n2s B stop\n"));
    UsRandom random = {1};
    UsSet made = 0;
    for (uint32_t i = 0; i < 300; i++) {
        const UsScenario child = us_mutate(&test_arena, &space, &parent, &random);
        const UsLine *first = &child.lines.items[0];
        const bool is_kept = child.lines.count == 2 && first->act.action == US_MODEL_ACTION(0);
        const bool edits[] = {child.lines.count > 2,
                              child.lines.count < 2,
                              is_kept && first->time != US_SECOND,
                              is_kept && first->player != 0,
                              child.names.count > 2,
                              us_assumed_set(&child.config) != US_BIT(US_LANES_SEPARATE)};
        for (uint32_t edit = 0; edit < US_COUNT(edits); edit++) {
            made |= edits[edit] ? US_BIT(edit) : 0;
        }
        cr_assert_eq(child.config.settings[US_LATENCY], 70 * US_MS);
        cr_assert_eq(child.config.assumed[US_LANES_SEPARATE], 1);
    }
    cr_expect_eq(made, US_BIT(6) - 1);
}
