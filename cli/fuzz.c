// `udonsim fuzz`: run the model's libFuzzer target, shrink what it saved, and publish.
#include "cli/fuzzers.h"

#include <udonsim/file.h>

static void add_findings(Cli *cli, const UsSpace *space, const UsScenario *scenario,
                         int64_t deadline_us, UsModelResult *result) {
    const UsOutcome outcome = us_run_draft(cli->arena, scenario);
    for (uint32_t i = 0; i < outcome.violations.count; i++) {
        const UsViolation *violation = &outcome.violations.items[i];
        const UsShrinkGoal goal = {violation->property,       violation->subject,
                                   space->pinned.assumptions, true,
                                   space->pinned.settings,    deadline_us};
        UsPropertyResult *property =
            us_result_of(result, us_property(scenario->model, violation->property));
        UsFinding finding = {.origin = "fuzzer", .subject = violation->subject};
        UsWitness witness;
        if (scenario->finds.count > 0 && violation->property == scenario->finds.items[0] &&
            property != NULL && us_shrink(cli->arena, &outcome.scenario, goal, &witness)) {
            us_record_witness(cli->arena, &witness, &finding);
            US_PUSH(cli->arena, property->leads, finding);
        }
    }
}

static bool shrink_saved(Cli *cli, const UsSpace *space, const char *folder, int64_t deadline_us,
                         UsModelResult *result) {
    UsStrings paths = {0};
    bool is_valid = us_find_files(cli->arena, folder, ".scn", &paths, &cli->error);
    for (uint32_t i = 0; is_valid && i < paths.count; i++) {
        UsSource source = {.path = paths.items[i]};
        UsScenario scenario;
        source.text =
            us_read_file(cli->arena, source.path, US_SCENARIO_BYTES_MAX, &source.size, &cli->error);
        is_valid = source.text != NULL && us_parse_scenario(cli->arena, &cli->catalog, source, NULL,
                                                            &scenario, &cli->error);
        if (is_valid) {
            add_findings(cli, space, &scenario, deadline_us, result);
        }
    }
    return is_valid;
}

static bool fuzz(Cli *cli, UsTally *total, UsModelResult *result, bool *was_interrupted) {
    const int64_t began_at_us = us_wall_clock_us();
    const UsStrings options = us_spell_options(cli, total->space);
    UsStrings folders = {0};
    bool is_valid = us_run_fuzzers(cli, total->space, &options, &folders) &&
                    us_add_fuzzers_tallies(&folders, total, &cli->error);
    // The fuzzers have had all of --time, so shrinking gets what it may be exceeded by.
    const int64_t limit_us = cli->options.time_limit_us;
    const int64_t deadline_us =
        limit_us > 0 ? began_at_us + limit_us + limit_us / 8 + US_SECOND : 0;
    *was_interrupted = us_interrupted();
    *result = us_gather(cli, total, "fuzzer");
    for (uint32_t i = 0; is_valid && i < folders.count; i++) {
        is_valid = shrink_saved(cli, total->space, folders.items[i], deadline_us, result);
    }
    return is_valid;
}

UsExit us_fuzz_command(Cli *cli) {
    const int64_t began_at_us = us_wall_clock_us();
    UsSpace space;
    UsModelResult result;
    if (!us_open_model(cli, cli->options.operands.items[0], &space) || !us_prepare_output(cli)) {
        return US_EXIT_BAD_INPUT;
    }
    us_catch_interrupts();
    UsTally total = us_new_tally(&space);
    UsResults results = {.version = UDONSIM_VERSION, .models = {&result, 1, 1}};
    const bool is_valid = fuzz(cli, &total, &result, &results.is_unfinished);
    us_arena_free(&total.arena);
    result.elapsed_us = (uint64_t)(us_wall_clock_us() - began_at_us);
    return is_valid ? us_publish(cli, &results) : US_EXIT_BAD_INPUT;
}
