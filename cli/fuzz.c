// `udonsim fuzz`: run the model's libFuzzer target, shrink what it saved, and publish.
#include "cli/fuzzers.h"
#include "cli/progress.h"
#include "fuzz/routes.h"

#include <udonsim/file.h>

#define DEFAULT_TIME (60 * US_SECOND)

enum {
    // In a world, one part in so many of the time goes to each.
    EXPLORING_SHARE = 3,
    SHRINKING_SHARE = 4
};

// The failures of the property that the target saved it for, as yet unshrunk.
static void add_leads(Cli *cli, const UsSpace *space, const UsScenario *scenario,
                      UsModelResult *result) {
    UsArena scratch = {0};
    UsInquiry inquiry = {.arena = &scratch};
    UsError never; // A draft cannot fail.
    us_run(&scratch, scenario, (UsRunOptions){.is_draft = true, .explains = true}, &inquiry.outcome,
           &never);
    for (uint32_t i = 0; i < inquiry.outcome.violations.count; i++) {
        const UsViolation *violation = &inquiry.outcome.violations.items[i];
        UsPropertyResult *property =
            us_result_of(result, us_property(scenario->model, violation->property));
        if (property != NULL && us_is_named_by_finds(scenario, violation->property)) {
            const UsWitness witness =
                us_make_witness(&inquiry, violation, space->pinned.assumptions);
            UsFinding lead = {.origin = "fuzzer",
                              .subject = us_copy_string(cli->arena, violation->subject)};
            us_record_witness(cli->arena, &witness, &lead);
            US_PUSH(cli->arena, property->leads, lead);
        }
    }
    us_arena_free(&scratch);
}

static bool add_saved(Cli *cli, const UsSpace *space, const char *folder, UsModelResult *result) {
    UsStrings paths = {0};
    bool is_valid = us_find_files(cli->arena, folder, ".scn", &paths, &cli->error);
    for (uint32_t i = 0; is_valid && i < paths.count; i++) {
        UsSource source = {.path = paths.items[i]};
        UsScenario scenario;
        source.text =
            us_read_file(cli->arena, source.path, US_SCENARIO_BYTES_MAX, &source.size, &cli->error);
        is_valid = source.text != NULL &&
                   us_parse_in_space(cli->arena, space, source, NULL, &scenario, &cli->error);
        if (is_valid) {
            add_leads(cli, space, &scenario, result);
        }
    }
    return is_valid;
}

// Its runs and findings count with the fuzzers'.
static void explore_for_starts(Cli *cli, Fuzzing *fuzzing, UsTime time_us, UsTally *total) {
    const UsSpace *space = fuzzing->space;
    Progress progress = us_begin_progress(space->base.model, 0, time_us);
    const UsSweep sweep = {.seed_count = UINT64_MAX,
                           .deadline_us = us_wall_clock_us() + time_us,
                           .jobs = cli->options.jobs,
                           .show_progress = progress.is_shown ? us_show_progress : NULL,
                           .context = &progress};
    UsExploration done = us_explore(space, &sweep, &fuzzing->starts, cli->options.out);
    us_show_stage(&progress, "");
    cli->routes = us_format(cli->arena, US_ROUTES_MARK "%s", done.routes);
    us_parse_routes(cli->arena, space, cli->routes, &cli->options.space.overrides,
                    &fuzzing->starts);
    fuzzing->has_leads = us_progress_of(&done.tally).broken_properties > 0;
    us_merge_tallies(total, &done.tally);
    us_arena_free(&done.tally.arena);
}

static bool search(Cli *cli, Fuzzing *fuzzing, UsTally *total, UsStrings *folders) {
    const UsModel *model = fuzzing->space->base.model;
    const UsTime time_us =
        cli->options.time_limit_us > 0 ? cli->options.time_limit_us : DEFAULT_TIME;
    const int64_t end_us = us_wall_clock_us() + time_us;
    fuzzing->shrinking_time_us = model->has_dear_runs ? time_us / SHRINKING_SHARE : 0;
    if (model->is_explored && !model->has_nothing_to_run && fuzzing->starts.count == 0) {
        explore_for_starts(cli, fuzzing, time_us / EXPLORING_SHARE, total);
    }
    return us_interrupted() ||
           (us_run_fuzzers(cli, fuzzing, us_later(end_us - us_wall_clock_us(), 1), folders) &&
            us_add_fuzzers_tallies(folders, total, &cli->error));
}

static bool fuzz(Cli *cli, Fuzzing *fuzzing, UsTally *total, UsModelResult *result,
                 bool *was_interrupted) {
    const int64_t began_at_us = us_wall_clock_us();
    UsStrings folders = {0};
    bool is_valid = search(cli, fuzzing, total, &folders);
    // The fuzzers may have had all of --time, so shrinking also gets what it may be exceeded by.
    const int64_t limit_us = cli->options.time_limit_us;
    const int64_t deadline_us =
        limit_us > 0 ? began_at_us + limit_us + limit_us / 8 + US_SECOND : 0;
    *was_interrupted = us_interrupted();
    *result = us_gather(cli, total, "fuzzer");
    us_add_leads(cli->arena, total, result);
    for (uint32_t i = 0; is_valid && i < folders.count; i++) {
        is_valid = add_saved(cli, total->space, folders.items[i], result);
    }
    if (is_valid) {
        us_shrink_leads(cli, total->space, result, deadline_us);
        us_locate_leads(cli, total->space, result);
    }
    return is_valid;
}

UsExit us_fuzz_command(Cli *cli) {
    const int64_t began_at_us = us_wall_clock_us();
    UsSpace space;
    UsModelResult result;
    Fuzzing fuzzing = {.space = &space};
    if (!us_open_model(cli, cli->options.operands.items[0], &space) ||
        !us_read_starts(cli, &space, &fuzzing.starts) || !us_prepare_output(cli)) {
        return US_EXIT_BAD_INPUT;
    }
    fuzzing.target = us_find_fuzz_target(cli, space.base.model);
    if (fuzzing.target == NULL) {
        return US_EXIT_BAD_INPUT;
    }
    us_catch_interrupts();
    UsTally total = us_new_tally(&space);
    UsResults results = {.version = UDONSIM_VERSION, .models = {&result, 1, 1}};
    const bool is_valid = fuzz(cli, &fuzzing, &total, &result, &results.is_unfinished);
    us_arena_free(&total.arena);
    result.elapsed_us = (uint64_t)(us_wall_clock_us() - began_at_us);
    return is_valid ? us_publish(cli, &results) : US_EXIT_BAD_INPUT;
}
