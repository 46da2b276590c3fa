// Running scenarios in tests. Each Criterion test is a process of its own, so one arena serves.
#ifndef TESTS_SUPPORT_SCENARIOS_H
#define TESTS_SUPPORT_SCENARIOS_H

#include <udonsim/experiment.h>
#include <udonsim/file.h>
#include <udonsim/run.h>

#include <criterion/criterion.h>
#include <string.h>

static UsArena test_arena;

static inline bool try_parse(const UsModel *model, const char *path, const char *text,
                             UsScenario *scenario, UsError *error) {
    UsCatalog catalog = {.models = &model, .model_count = 1};
    return us_parse_scenario(&test_arena, &catalog, (UsSource){path, text, strlen(text)}, NULL,
                             scenario, error);
}

static inline UsScenario parse(const UsModel *model, const char *path, const char *text) {
    UsScenario scenario;
    UsError error;
    cr_assert(try_parse(model, path, text, &scenario, &error), "%s", error.message);
    return scenario;
}

// `body` is a scenario without its first two lines.
static inline const char *with_header(const UsModel *model, const char *body) {
    return us_format(&test_arena, "udonsim 1\nmodel %s\n%s", model->name, body);
}

static inline UsOutcome run_scenario(const UsScenario *scenario) {
    UsOutcome outcome;
    UsError error;
    cr_assert(us_run(&test_arena, scenario, (UsRunOptions){.explains = true}, &outcome, &error),
              "%s", error.message);
    us_make_experiments(&test_arena, &outcome, false);
    return outcome;
}

// Every `expect` holds, every `finds` is broken, and nothing else is but known findings.
static inline UsOutcome expect_scenario_passes(const UsScenario *scenario) {
    const UsOutcome outcome = run_scenario(scenario);
    for (uint32_t i = 0; i < outcome.unmet.count; i++) {
        cr_expect(false, "%s:%u: %s", scenario->path, outcome.unmet.items[i].line_number,
                  outcome.unmet.items[i].text);
    }
    uint32_t found = 0;
    for (uint32_t i = 0; i < scenario->finds.count; i++) {
        found += us_find_violation(&outcome.violations, scenario->finds.items[i], NULL) != NULL;
    }
    cr_expect_eq(found, scenario->finds.count, "%s: does not find what it says", scenario->path);
    for (uint32_t i = 0; i < outcome.violations.count; i++) {
        const UsViolation *violation = &outcome.violations.items[i];
        bool accounted =
            us_tested_standing(&test_arena, scenario, violation, 0) != US_STANDING_VIOLATED;
        for (uint32_t j = 0; j < scenario->finds.count; j++) {
            accounted |= scenario->finds.items[j] == violation->property;
        }
        cr_expect(accounted, "%s: breaks %s: %s", scenario->path,
                  us_property(scenario->model, violation->property)->name, violation->explanation);
    }
    return outcome;
}

static inline UsOutcome expect_passes(const UsModel *model, const char *body) {
    const UsScenario scenario = parse(model, "test.scn", with_header(model, body));
    return expect_scenario_passes(&scenario);
}

// It does not parse, or has a line that cannot happen, and the message says `cause`.
static inline void expect_refused(const UsModel *model, const char *body, const char *cause) {
    UsScenario scenario;
    UsOutcome outcome;
    UsError error = {{0}};
    const bool runs = try_parse(model, "test.scn", with_header(model, body), &scenario, &error) &&
                      us_run(&test_arena, &scenario, (UsRunOptions){0}, &outcome, &error);
    cr_expect(!runs && strstr(error.message, cause) != NULL, "%.200s\ngives: %s\nand not: %s", body,
              error.message, cause);
}

// Each file passes, and printing it and parsing it again changes neither its text nor its run.
static inline void expect_folder_passes(const UsModel *model, const char *folder) {
    UsStrings paths = {0};
    UsError error;
    cr_assert(us_find_files(&test_arena, folder, ".scn", &paths, &error), "%s", error.message);
    cr_assert_gt(paths.count, 0);
    for (uint32_t i = 0; i < paths.count; i++) {
        size_t size = 0;
        const char *text = us_read_file(&test_arena, paths.items[i], 1 << 20, &size, &error);
        const UsScenario scenario = parse(model, paths.items[i], text);
        const char *printed = us_print_scenario(&test_arena, &scenario, ".");
        const UsScenario again = parse(model, paths.items[i], printed);
        cr_expect_str_eq(us_print_scenario(&test_arena, &again, "."), printed);
        cr_expect_eq(expect_scenario_passes(&scenario).digest, run_scenario(&again).digest);
    }
}

#endif
