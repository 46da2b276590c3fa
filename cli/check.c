// `udonsim check`: sweep each model, shrink what broke, and publish.
//
// From the start of the search, --out always holds a whole set of results that is true so far: an
// unfinished one at first, and then one more after each sweep. So however the command ends, nothing
// there says "Passed" of a search that was not made.
#include "cli/commands.h"
#include "cli/progress.h"
#include "fuzz/routes.h"

#include <udonsim/file.h>

#include <assert.h>
#include <inttypes.h>

enum {
    DEFAULT_SEEDS = 20000
};

#define DEFAULT_WORLD_TIME (60 * US_SECOND)
// A quarter of a model's time is kept for shrinking, but no more than these.
#define SHRINKING_TIME_MAX (5 * US_SECOND)
#define DEAR_SHRINKING_TIME_MAX (600 * US_SECOND)

// How long after its time limit each stage may still go on: a share of the limit, and a moment
// more. The last is within the fifth and two seconds that the manual promises.
typedef struct Grace {
    int64_t percent;
    int64_t extra_us;
} Grace;

static const Grace last_runs_grace = {5, 200 * US_MS};
static const Grace shrinking_grace = {10, 700 * US_MS};
static const Grace last_shrink_grace = {14, 1000 * US_MS};
static const Grace drawing_grace = {17, 1300 * US_MS};
static const Grace final_grace = {20, 1750 * US_MS};

typedef struct Check {
    Cli *cli;
    Options options; // As they were typed.
    Timekeeper keeper;
    int64_t began_at_us;
    int64_t time_limit_us; // For the whole command; 0 for none.
    Spaces spaces;
    UsAlphabet *alphabets; // By space; null unless the search is exhaustive.
    UsStarts starts;       // Only where there is one space.
    UsResults results;     // A model for each space.
    UsExit code;
} Check;

// Where share `index` of `count` begins, when the first shares take one more seed each.
static uint64_t share_start(uint64_t seeds, uint32_t index, uint32_t count) {
    return seeds / count * index + (index < seeds % count ? index : seeds % count);
}

static bool has_no_limit(const Options *options) {
    return !options->has_seeds && options->time_limit_us == 0;
}

static bool is_timed(const Options *options, const UsSpace *space) {
    return options->time_limit_us > 0 ||
           (has_no_limit(options) && space->base.model->has_dear_runs);
}

static uint32_t count_timed(const Check *check) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < check->spaces.count; i++) {
        count += is_timed(&check->cli->options, &check->spaces.items[i]);
    }
    return count;
}

static int64_t length_of(const Check *check, Grace grace) {
    return check->time_limit_us / 100 * grace.percent + grace.extra_us;
}

static int64_t end_of(const Check *check, Grace grace) {
    return check->time_limit_us > 0
               ? check->began_at_us + check->time_limit_us + length_of(check, grace)
               : 0;
}

static UsShard shard_of(const Options *options, const UsSpace *space) {
    const uint64_t seeds = options->has_seeds         ? options->seed_count
                           : is_timed(options, space) ? UINT64_C(1) << 63
                                                      : DEFAULT_SEEDS;
    return (UsShard){options->shard, options->shard_count, options->first_seed, seeds};
}

// `time_us` is its share of the time, or 0 if it has no limit.
static UsSweep plan_sweep(const Options *options, const UsSpace *space, int64_t time_us) {
    const uint64_t seeds = shard_of(options, space).seed_count;
    const uint64_t start = share_start(seeds, options->shard - 1, options->shard_count);
    return (UsSweep){.first_seed = options->first_seed + start,
                     .seed_count = share_start(seeds, options->shard, options->shard_count) - start,
                     .deadline_us = time_us > 0 ? us_wall_clock_us() + time_us : 0,
                     .shrinking_time_us = us_earlier(time_us / 4, space->base.model->has_dear_runs
                                                                      ? DEAR_SHRINKING_TIME_MAX
                                                                      : SHRINKING_TIME_MAX),
                     .jobs = options->jobs,
                     .describe = us_describe};
}

static void add_seeds_done(UsArena *arena, const UsTally *tally, uint64_t first_seed,
                           UsModelResult *result) {
    uint64_t left = us_count_seeds(tally);
    for (uint32_t i = 0; left > 0; i++) {
        const uint64_t count =
            i < tally->skipped.count ? tally->skipped.items[i] - first_seed : left;
        assert(count <= left);
        if (count > 0) {
            US_PUSH(arena, result->seeds, ((UsSeedRange){first_seed, first_seed + count - 1}));
        }
        first_seed += count + 1;
        left -= count;
    }
}

static UsModelResult gather(Cli *cli, const UsTally *tally, uint64_t first_seed) {
    UsModelResult result = us_gather(
        cli, tally, us_explores(&cli->options, tally->space->base.model) ? "explore" : "sweep");
    add_seeds_done(cli->arena, tally, first_seed, &result);
    us_add_leads(cli->arena, tally, &result);
    if (cli->options.shard_count > 1) {
        US_PUSH(cli->arena, result.shards, shard_of(&cli->options, tally->space));
    }
    return result;
}

static void remark_on_seeds_left(UsTally *tally, const UsSweep *sweep) {
    const char *text =
        us_format(&tally->arena, "it ran out after %" PRIu64 " of the %" PRIu64 " seeds asked for",
                  us_count_seeds(tally), sweep->seed_count);
    us_tally_note(tally, &(UsNote){US_NOTE_REMARK, "--time", .text = text});
}

static UsTally explore(Check *check, const UsSpace *space, const UsSweep *sweep) {
    Cli *cli = check->cli;
    const UsExploration done = us_explore(space, sweep, &check->starts, cli->options.out);
    if (check->spaces.count == 1) {
        cli->routes = us_format(cli->arena, US_ROUTES_MARK "%s", done.routes);
    }
    return done.tally;
}

// False if it was interrupted before it reached its limit of seeds or of time.
static bool draw_seeds(Check *check, uint32_t index, const UsSweep *sweep) {
    Cli *cli = check->cli;
    const UsSpace *space = &check->spaces.items[index];
    UsTally tally = us_explores(&cli->options, space->base.model) ? explore(check, space, sweep)
                                                                  : us_sweep(space, sweep);
    const bool has_seeds_left = us_count_seeds(&tally) < sweep->seed_count;
    const bool was_interrupted = has_seeds_left && us_interrupted();
    if (has_seeds_left && cli->options.has_seeds && !was_interrupted) {
        remark_on_seeds_left(&tally, sweep);
    }
    check->results.models.items[index] = gather(cli, &tally, sweep->first_seed);
    us_arena_free(&tally.arena);
    return !was_interrupted;
}

// Always true, since the results of an exhaustive search say for themselves how far it came.
static bool exhaust(Check *check, uint32_t index, const UsSweep *sweep) {
    const Options *options = &check->cli->options;
    const UsExhaustPlan plan = {options->exhaustive_lines, options->shard - 1, options->shard_count,
                                .sweep = sweep};
    UsExhausted done = us_exhaust(&check->alphabets[index], &plan);
    check->results.models.items[index] =
        us_gather_exhausted(check->cli, &check->alphabets[index], &done);
    us_arena_free(&done.tally.arena);
    return true;
}

static bool search(Check *check, uint32_t index, int64_t time_us) {
    const UsSpace *space = &check->spaces.items[index];
    const bool is_exhaustive = check->alphabets != NULL;
    const int64_t began_at_us = us_wall_clock_us();
    UsSweep sweep = plan_sweep(&check->cli->options, space, time_us);
    Progress progress = us_begin_progress(
        space->base.model, is_exhaustive ? US_EXHAUSTIVE_PROGRESS_MAX : sweep.seed_count, time_us);
    sweep.show_progress = progress.is_shown ? us_show_progress : NULL;
    sweep.context = &progress;
    us_allow_runs_until(&check->keeper,
                        time_us > 0 ? sweep.deadline_us +
                                          length_of(check, last_runs_grace) / count_timed(check)
                                    : 0);
    const bool is_finished = (is_exhaustive ? exhaust : draw_seeds)(check, index, &sweep);
    us_show_stage(&progress, "");
    check->results.models.items[index].elapsed_us = (uint64_t)(us_wall_clock_us() - began_at_us);
    return is_finished;
}

// The time that loading has left is shared evenly.
static bool search_all(Check *check) {
    Cli *cli = check->cli;
    const int64_t left_us = check->began_at_us + check->time_limit_us - us_wall_clock_us();
    const int64_t share_us = us_later(left_us / us_later(count_timed(check), 1), 1);
    bool is_finished = true;
    for (uint32_t i = 0; i < check->spaces.count; i++) {
        const UsSpace *space = &check->spaces.items[i];
        if (!space->base.model->has_nothing_to_run) {
            is_finished &= search(check, i, is_timed(&cli->options, space) ? share_us : 0);
        }
        check->results.is_unfinished = !is_finished || i + 1 < check->spaces.count;
        if (!us_save_checkpoint(cli, &check->results)) {
            return false;
        }
    }
    return true;
}

// Shrinking ends with the time limit, unless the search found something only at its very end.
static int64_t shrinking_deadline(const Check *check) {
    const int64_t soonest_us = us_wall_clock_us() + length_of(check, shrinking_grace);
    return us_earlier(us_later(end_of(check, (Grace){0}), soonest_us),
                      end_of(check, shrinking_grace));
}

static void shrink_all(Check *check) {
    const int64_t deadline_us = shrinking_deadline(check);
    us_allow_runs_until(&check->keeper, end_of(check, last_shrink_grace));
    for (uint32_t i = 0; i < check->spaces.count; i++) {
        const UsSpace *space = &check->spaces.items[i];
        const int64_t now_us = us_wall_clock_us();
        const int64_t share_us = (deadline_us - now_us) / (check->spaces.count - i);
        const Progress progress = us_begin_progress(space->base.model, 0, 0);
        us_show_stage(&progress, "Shrinking what was found...");
        us_shrink_leads(check->cli, space, &check->results.models.items[i],
                        deadline_us != 0 ? now_us + share_us : 0);
        us_show_stage(&progress, "");
        check->results.models.items[i].elapsed_us += (uint64_t)(us_wall_clock_us() - now_us);
    }
}

static bool open_alphabets(Check *check) {
    Cli *cli = check->cli;
    check->alphabets = US_NEW(cli->arena, UsAlphabet, check->spaces.count);
    for (uint32_t i = 0; i < check->spaces.count; i++) {
        if (!us_make_alphabet(cli->arena, &check->spaces.items[i], &check->alphabets[i],
                              &cli->error)) {
            return false;
        }
    }
    return true;
}

static bool open_all(Check *check) {
    Cli *cli = check->cli;
    const bool is_exhaustive = cli->options.exhaustive_lines > 0;
    return us_take_scenario_operands(cli) && (!is_exhaustive || us_suits_exhaustive(cli)) &&
           us_open_spaces(cli, &check->spaces) && (!is_exhaustive || open_alphabets(check));
}

static UsModelResult gather_nothing(Check *check, uint32_t index) {
    UsExhausted nothing = {.tally = us_new_tally(&check->spaces.items[index])};
    const UsModelResult result =
        check->alphabets != NULL
            ? us_gather_exhausted(check->cli, &check->alphabets[index], &nothing)
            : gather(check->cli, &nothing.tally, 0);
    us_arena_free(&nothing.tally.arena);
    return result;
}

static bool prepare(Check *check) {
    Cli *cli = check->cli;
    if (!open_all(check) || !us_prepare_output(cli)) {
        return false;
    }
    if (has_no_limit(&cli->options)) {
        check->time_limit_us = count_timed(check) * DEFAULT_WORLD_TIME;
        us_give_up_at(&check->keeper, end_of(check, final_grace));
    }
    us_allow_runs_until(&check->keeper, end_of(check, (Grace){0}));
    if (!us_read_starts(cli, check->spaces.items, &check->starts)) {
        return false;
    }
    for (uint32_t i = 0; i < check->spaces.count; i++) {
        US_PUSH(cli->arena, check->results.models, gather_nothing(check, i));
    }
    us_learn_known_keys(cli, &check->results);
    return us_save_checkpoint(cli, &check->results);
}

static void work(void *context) {
    Check *check = context;
    if (prepare(check) && search_all(check)) {
        shrink_all(check);
        us_allow_runs_until(&check->keeper, end_of(check, drawing_grace));
        for (uint32_t i = 0; i < check->spaces.count; i++) {
            us_locate_leads(check->cli, &check->spaces.items[i], &check->results.models.items[i]);
        }
        check->code = us_publish(check->cli, &check->results);
    }
}

// The working thread has not stopped, so this reads only what that thread never changes.
static UsExit give_up(void *context) {
    const Check *check = context;
    const Cli *cli = check->cli;
    UsArena arena = {0};
    Cli spare = {.arena = &arena, .options = check->options, .page.program = cli->page.program};
    UsResults nothing = {.version = UDONSIM_VERSION, .is_unfinished = true};
    const char *json = check->keeper.saved_json;
    if (json == NULL && !us_save_checkpoint(&spare, &nothing)) {
        us_complain(&arena, spare.error.message);
        return US_EXIT_BAD_INPUT;
    }
    if (cli->options.json) {
        us_print(stdout, json != NULL ? json : us_results_json(&arena, &nothing, cli->options.out));
        fflush(stdout);
    }
    us_complain(&arena, us_format(&arena, "%s %s. What is known so far is in %s",
                                  us_interrupted() ? "Interrupted" : "The time ran out",
                                  json == NULL ? "while loading" : "in the middle of a step",
                                  us_path_join(&arena, cli->options.out, "report.html")));
    if (cli->is_dropped) {
        us_end_drop(&arena, cli->options.out);
    }
    return json != NULL ? check->keeper.saved_code : US_EXIT_INCONCLUSIVE;
}

UsExit us_check_command(Cli *cli) {
    Check check = {.cli = cli,
                   .options = cli->options,
                   .keeper = {work, give_up, .context = &check},
                   .began_at_us = us_wall_clock_us(),
                   .time_limit_us = cli->options.time_limit_us,
                   .results = {.version = UDONSIM_VERSION, .is_unfinished = true},
                   .code = US_EXIT_BAD_INPUT};
    check.keeper.give_up_at_us = end_of(&check, final_grace);
    cli->keeper = &check.keeper;
    us_catch_interrupts();
    us_keep_time(&check.keeper);
    cli->keeper = NULL;
    return check.code;
}
