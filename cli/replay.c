// `udonsim replay`: run scenarios or one seed. One prints its trace, several a line each.
#include "cli/verdict.h"
#include "fuzz/generate.h"
#include "reports/documents/documents.h"
#include "reports/json.h"

#include <udonsim/experiment.h>
#include <udonsim/file.h>

#include <inttypes.h>
#include <string.h>

// By exit code.
static const char *const verdict_words[] = {"passed", "failed", "refused", "inconclusive"};

typedef struct Replay {
    Cli *cli;
    bool is_single;
    json_t *runs;
    const UsModel *warned_of;
    uint32_t counts[US_EXIT_INCONCLUSIVE + 1]; // By exit code.
} Replay;

static bool find_lane(Cli *cli, const UsStrings *names, uint32_t *lane) {
    UsNearest nearest = {.typed = cli->options.player};
    *lane = US_EVERY_LANE;
    for (uint32_t seat = 0; nearest.typed != NULL && seat < names->count; seat++) {
        *lane = us_same(names->items[seat], nearest.typed) ? seat : *lane;
        us_nearest_offer(&nearest, names->items[seat]);
    }
    return nearest.typed == NULL || *lane != US_EVERY_LANE ||
           us_fail_unknown(&cli->error, "player", &nearest);
}

static void print_indented(UsPage *page, const UsStrings *sentences) {
    for (uint32_t i = 0; i < sentences->count; i++) {
        us_page_add(page, US_PLAIN, "  %s", sentences->items[i]);
        us_page_end_line(page);
    }
}

static void print_verdict(UsPage *page, const char *name, const UsOutcome *outcome,
                          const ReplayVerdict *verdict) {
    static const char *const words[] = {"passed", "FAILED", "", "inconclusive"};
    us_page_add(page, verdict->code == US_EXIT_PASSED ? US_GREEN : US_RED, "%s",
                words[verdict->code]);
    us_page_add(page, US_PLAIN, "  %s: %s, digest %016" PRIx64, name,
                us_counted(page->text.arena, outcome->events, "event"), outcome->digest);
    for (uint32_t i = 0; i < verdict->broken.count; i++) {
        us_page_add(page, US_PLAIN, "%s%s", i == 0 ? "; breaks " : ", ", verdict->broken.items[i]);
    }
    us_page_end_line(page);
    print_indented(page, &verdict->problems);
    print_indented(page, &verdict->remarks);
}

static json_t *run_json(const char *name, const UsOutcome *outcome, const ReplayVerdict *verdict) {
    return json_pack("{s:o, s:b, s:s, s:o, s:I, s:I, s:o, s:o, s:o}", //
                     "file", us_json_text(name),                      //
                     "passed", verdict->code == US_EXIT_PASSED,       //
                     "verdict", verdict_words[verdict->code],         //
                     "digest", us_json_digest(outcome->digest),       //
                     "events", (json_int_t)outcome->events,           //
                     "actions", (json_int_t)outcome->actions,         //
                     "violations", us_json_texts(&verdict->broken),   //
                     "problems", us_json_texts(&verdict->problems),   //
                     "remarks", us_json_texts(&verdict->remarks));
}

static bool wants_diagram(const Options *options) {
    return options->html != NULL || options->svg != NULL;
}

static bool write_if_asked(Cli *cli, const char *path, const char *text) {
    return path == NULL || us_write_file(path, text, strlen(text), &cli->error);
}

static bool write_diagram(Cli *cli, UsArena *arena, const char *name, UsRunOptions options,
                          const UsOutcome *outcome, const ReplayVerdict *verdict) {
    UsTrace trace = {.arena = arena};
    UsOutcome again;
    const char *focus =
        outcome->violations.count > 0 ? outcome->violations.items[0].explanation : NULL;
    if (!us_trace_run(&trace, &outcome->scenario, options, focus, &outcome->violations, &again,
                      &cli->error)) {
        return false;
    }
    const char *ending =
        verdict->broken.count > 0
            ? us_format(arena, "Breaks %s.", us_joined(arena, &verdict->broken, ", "))
            : "Breaks no rule.";
    const UsDiagramRequest request = {
        .trace = &trace,
        .names = &outcome->scenario.names,
        .title = us_path_name(name),
        .subtitle = us_format(arena, "%s %s", ending, us_joined(arena, &verdict->problems, " "))};
    UsDiagram diagram;
    us_draw_diagram(arena, &request, &diagram);
    return write_if_asked(cli, cli->options.svg, diagram.file) &&
           write_if_asked(
               cli, cli->options.html,
               us_replay_html(arena, request.title, request.subtitle,
                              us_with_real_scene(arena,
                                                 us_print_scenario(arena, &outcome->scenario, "."),
                                                 outcome->scenario.model->source_path),
                              &diagram));
}

// A witness that passes is about what it `finds`, whatever else breaks afterwards.
static UsViolations failures_to_trace(UsArena *arena, const UsOutcome *outcome, UsExit code) {
    UsViolations found = {0};
    for (uint32_t i = 0; code == US_EXIT_PASSED && i < outcome->violations.count; i++) {
        if (us_is_named_by_finds(&outcome->scenario, outcome->violations.items[i].property)) {
            US_PUSH(arena, found, outcome->violations.items[i]);
        }
    }
    return code == US_EXIT_PASSED ? found : outcome->violations;
}

// Only a run that is over can say what led to its failure, so the trace is of a second run.
static bool print_trace(Cli *cli, UsArena *arena, UsRunOptions options, const UsOutcome *outcome,
                        UsExit code, uint32_t lane) {
    const UsTraceView view = {.stream = stdout,
                              .has_colour = cli->page.has_colour,
                              .names = &outcome->scenario.names,
                              .lane = lane,
                              .is_full = cli->options.full_trace,
                              .violations = failures_to_trace(arena, outcome, code),
                              .unmet_count = outcome->unmet.count};
    return us_print_trace(&outcome->scenario, options, &view, &cli->error);
}

static void print_places(UsPage *page, UsArena *arena, const UsOutcome *outcome, UsExit code) {
    const UsModel *model = outcome->scenario.model;
    const UsViolations failures = failures_to_trace(arena, outcome, code);
    us_locate(arena, &outcome->scenario, failures.items, failures.count);
    for (uint32_t i = 0; i < failures.count; i++) {
        const UsViolation *failure = &failures.items[i];
        if (failure->places.count > 0) {
            us_page_add(page, US_PLAIN,
                        "  Where it breaks %s (%s):", us_property(model, failure->property)->name,
                        failure->subject);
            us_page_end_line(page);
            us_page_add_places(page, 4, us_path_relative(arena, ".", model->project_folder),
                               &failure->places);
        }
    }
}

// Someone who has just mended a script most needs to hear that it was not compiled again.
static void warn_once(Replay *replay, const UsModel *model) {
    for (uint32_t i = 0; model != replay->warned_of && i < model->note_count; i++) {
        if (model->notes[i].kind == US_NOTE_WARNING || model->notes[i].kind == US_NOTE_STALE) {
            UsArena *arena = replay->cli->arena;
            us_complain(arena, us_format(arena, "warning: %s", model->notes[i].text));
        }
    }
    replay->warned_of = model;
}

static bool replay_one(Replay *replay, UsArena *arena, const char *name, const UsScenario *scenario,
                       bool is_draft) {
    Cli *cli = replay->cli;
    const bool shows_trace = replay->is_single && !cli->options.json;
    const UsRunOptions options = {.is_draft = is_draft || cli->options.fixed,
                                  .ignores_expects = cli->options.fixed,
                                  .explains = true};
    UsOutcome outcome;
    uint32_t lane = 0;
    if (!us_run(arena, scenario, options, &outcome, &cli->error) ||
        !find_lane(cli, &outcome.scenario.names, &lane) ||
        !us_save_if_asked(cli, &outcome.scenario)) {
        return false;
    }
    us_make_experiments(arena, &outcome, replay->is_single && scenario->finds.count == 0);
    const ReplayVerdict verdict = us_judge_replay(cli, arena, scenario, &outcome);
    replay->counts[verdict.code]++;
    warn_once(replay, scenario->model);
    if (shows_trace && !print_trace(cli, arena, options, &outcome, verdict.code, lane)) {
        return false;
    }
    if (cli->options.json) {
        json_array_append_new(replay->runs, run_json(name, &outcome, &verdict));
    } else {
        print_verdict(&cli->page, name, &outcome, &verdict);
    }
    if (shows_trace) {
        print_places(&cli->page, arena, &outcome, verdict.code);
    }
    return !wants_diagram(&cli->options) ||
           write_diagram(cli, arena, name, options, &outcome, &verdict);
}

static bool replay_seed(Replay *replay) {
    Cli *cli = replay->cli;
    const char *model = cli->options.operands.items[0];
    UsSpace space;
    if (cli->options.operands.count > 1) {
        return us_fail(&cli->error, "--seed takes one model");
    }
    if (cli->options.fixed || cli->options.space.overrides.scene != NULL) {
        return us_fail(&cli->error, "--fixed and --scene apply to a file, not to a seed");
    }
    if (!us_open_model(cli, model, &space)) {
        return false;
    }
    const UsScenario draft = us_generate(cli->arena, &space, cli->options.seed);
    replay->is_single = true;
    return replay_one(replay, cli->arena,
                      us_format(cli->arena, "%s --seed %" PRIu64, model, cli->options.seed), &draft,
                      true);
}

static bool add_paths(Cli *cli, const char *operand, UsStrings *paths) {
    const UsFileInfo info = us_file_info(operand);
    const uint32_t count_before = paths->count;
    UsError not_a_model;
    if (!info.exists && us_catalog_find(&cli->catalog, operand, &not_a_model) != NULL) {
        return us_fail(&cli->error, "to replay model %s, give a seed with --seed N", operand);
    }
    if (!info.is_folder) {
        US_PUSH(cli->arena, *paths, operand);
        return true;
    }
    return us_find_files(cli->arena, operand, ".scn", paths, &cli->error) &&
           (paths->count > count_before ||
            us_fail(&cli->error, "%s: the folder holds no .scn file", operand));
}

static bool list_files(Replay *replay, UsStrings *paths) {
    Cli *cli = replay->cli;
    const Options *options = &cli->options;
    if (options->space.players != 0 || options->only.count > 0) {
        return us_fail(&cli->error, "--players and --only apply to a seed, not to a file");
    }
    for (uint32_t i = 0; i < options->operands.count; i++) {
        if (!add_paths(cli, options->operands.items[i], paths)) {
            return false;
        }
    }
    replay->is_single = paths->count == 1 && us_same(paths->items[0], options->operands.items[0]);
    return replay->is_single ||
           (options->save == NULL && options->player == NULL && !options->full_trace &&
            !wants_diagram(options)) ||
           us_fail(&cli->error,
                   "--html, --svg, --save, --player and --full-trace take one scenario");
}

static void refuse_file(Replay *replay, UsArena *arena, const char *path) {
    const char *message = replay->cli->error.message;
    us_complain(arena, message);
    replay->counts[US_EXIT_BAD_INPUT]++;
    json_array_append_new(replay->runs,
                          json_pack("{s:o, s:b, s:s, s:n, s:i, s:[], s:o}", "file",
                                    us_json_text(path), "passed", false, "verdict",
                                    verdict_words[US_EXIT_BAD_INPUT], "digest", "events", 0,
                                    "violations", "error", us_json_text(message)));
}

// A fuzzer's artifact has no `finds`, but is known to have broken something.
static bool has_something_to_mend(Cli *cli, const UsScenario *scenario, bool is_draft) {
    return !cli->options.fixed || is_draft || scenario->finds.count > 0 ||
           us_fail(&cli->error,
                   "%s: it has no `finds` line, so --fixed has nothing to test; replay it without",
                   scenario->path);
}

// Among several files, a bad one does not keep the rest from running.
static bool replay_files(Replay *replay) {
    UsStrings paths = {0};
    UsArena arena = {0};
    bool is_valid = list_files(replay, &paths);
    for (uint32_t i = 0; is_valid && i < paths.count; i++) {
        UsScenario scenario;
        bool is_draft = false;
        us_arena_reset(&arena);
        is_valid = us_load_scenario(replay->cli, &arena, paths.items[i], &scenario, &is_draft) &&
                   has_something_to_mend(replay->cli, &scenario, is_draft) &&
                   replay_one(replay, &arena, paths.items[i], &scenario, is_draft);
        if (!is_valid && !replay->is_single) {
            refuse_file(replay, &arena, paths.items[i]);
            is_valid = true;
        }
    }
    us_arena_free(&arena);
    return is_valid;
}

static void print_totals(UsText *text, const uint32_t *counts) {
    for (UsExit code = 0; code <= US_EXIT_INCONCLUSIVE; code++) {
        if (code <= US_EXIT_FAILED || counts[code] > 0) {
            us_text_format(text, "%s%" PRIu32 " %s", code > 0 ? ", " : "", counts[code],
                           verdict_words[code]);
        }
    }
    us_text_add_char(text, '\n');
}

UsExit us_replay_command(Cli *cli) {
    Replay replay = {.cli = cli, .runs = json_array()};
    const bool is_valid = cli->options.has_seed ? replay_seed(&replay) : replay_files(&replay);
    const char *json = us_json_finish(cli->arena, json_pack("{s:o}", "runs", replay.runs));
    const uint32_t *counts = replay.counts;
    if (!is_valid) {
        return US_EXIT_BAD_INPUT;
    }
    if (cli->options.json) {
        us_text_add(&cli->page.text, json);
    } else if (!replay.is_single) {
        print_totals(&cli->page.text, counts);
    }
    if (counts[US_EXIT_BAD_INPUT] > 0) {
        us_fail(&cli->error, "%s could not be run",
                us_counted(cli->arena, counts[US_EXIT_BAD_INPUT], "file"));
        return US_EXIT_BAD_INPUT;
    }
    return counts[US_EXIT_FAILED] > 0         ? US_EXIT_FAILED
           : counts[US_EXIT_INCONCLUSIVE] > 0 ? US_EXIT_INCONCLUSIVE
                                              : US_EXIT_PASSED;
}
