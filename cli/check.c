// `udonsim check`: sweep each model, shrink what broke, and publish.
#include "cli/commands.h"
#include "cli/progress.h"

#include <udonsim/words.h>

enum {
    DEFAULT_SEEDS = 20000
};

#define DEFAULT_WORLD_TIME (60 * US_SECOND)

typedef US_LIST(UsSpace) Spaces;

static bool takes_overrides(const Cli *cli, const UsModel *model) {
    UsConfig config = {0};
    UsPinned pinned;
    UsError error;
    return us_apply_overrides(model, &cli->options.space.overrides, &config, &pinned, &error);
}

// Every model that needs no file; or, given a mutant or setting that only some have, just those.
static UsStrings default_models(const Cli *cli) {
    UsStrings all = {0};
    UsStrings fitting = {0};
    for (uint32_t i = 0; i < cli->catalog.model_count; i++) {
        const UsModel *model = cli->catalog.models[i];
        if (model->load == NULL) {
            US_PUSH(cli->arena, all, model->name);
            if (takes_overrides(cli, model)) {
                US_PUSH(cli->arena, fitting, model->name);
            }
        }
    }
    return fitting.count > 0 ? fitting : all;
}

static bool some_model_has_mutant(Cli *cli) {
    UsNearest nearest = {.typed = cli->options.space.overrides.mutant};
    bool found = nearest.typed == NULL;
    for (uint32_t i = 0; !found && i < cli->catalog.model_count; i++) {
        const UsModel *model = cli->catalog.models[i];
        for (uint32_t j = 0; j < model->mutant_count; j++) {
            found |= us_same_word(model->mutants[j].name, nearest.typed);
            us_nearest_offer(&nearest, model->mutants[j].name);
        }
    }
    return found || us_fail_unknown(&cli->error, "mutant", &nearest);
}

static bool open_spaces(Cli *cli, Spaces *spaces) {
    const UsStrings *operands = &cli->options.operands;
    if (operands->count == 0 && !some_model_has_mutant(cli)) {
        return false;
    }
    const UsStrings names = operands->count > 0 ? *operands : default_models(cli);
    for (uint32_t i = 0; i < names.count; i++) {
        UsSpace space;
        if (!us_open_model(cli, names.items[i], &space)) {
            // An option that suited the first model is this one's trouble alone.
            return i > 0 && us_fail_within(&cli->error, "for %s: ", names.items[i]);
        }
        for (uint32_t j = 0; j < spaces->count; j++) {
            if (spaces->items[j].base.model == space.base.model) {
                return us_fail(&cli->error, "%s is given twice", names.items[i]);
            }
        }
        US_PUSH(cli->arena, *spaces, space);
    }
    return true;
}

// Where share `index` of `count` begins, when the first shares take one more seed each.
static uint64_t share_start(uint64_t seeds, uint32_t index, uint32_t count) {
    return seeds / count * index + (index < seeds % count ? index : seeds % count);
}

static UsSweep plan_sweep(const Options *options, const UsModel *model, uint32_t model_count) {
    const bool has_no_limit = !options->has_seeds && options->time_limit_us == 0;
    const bool is_world = model->has_dear_runs;
    const uint64_t seeds = options->has_seeds          ? options->seed_count
                           : has_no_limit && !is_world ? DEFAULT_SEEDS
                                                       : UINT64_C(1) << 63;
    const uint64_t start = share_start(seeds, options->shard - 1, options->shard_count);
    return (UsSweep){.first_seed = options->first_seed + start,
                     .seed_count = share_start(seeds, options->shard, options->shard_count) - start,
                     .time_limit_us =
                         has_no_limit && is_world
                             ? DEFAULT_WORLD_TIME
                             : (options->time_limit_us + model_count - 1) / model_count,
                     .jobs = options->jobs,
                     .describe = us_describe};
}

static UsModelResult check_model(Cli *cli, const UsSpace *space, uint32_t model_count) {
    const int64_t began_at_us = us_wall_clock_us();
    UsSweep sweep = plan_sweep(&cli->options, space->base.model, model_count);
    Progress progress = us_begin_progress(space->base.model, sweep.seed_count, sweep.time_limit_us);
    sweep.show_progress = progress.is_shown ? us_show_progress : NULL;
    sweep.context = &progress;
    UsTally tally = us_sweep(space, &sweep);
    UsModelResult result = us_gather(cli, &tally, "sweep");
    if (tally.runs > 0) {
        US_PUSH(cli->arena, result.seeds,
                ((UsSeedRange){sweep.first_seed, sweep.first_seed + tally.runs - 1}));
    }
    us_show_stage(&progress, "Shrinking what was found...");
    us_follow_leads(cli, &tally, &result);
    us_show_stage(&progress, "");
    us_arena_free(&tally.arena);
    result.elapsed_us = (uint64_t)(us_wall_clock_us() - began_at_us);
    return result;
}

UsExit us_check_command(Cli *cli) {
    Spaces spaces = {0};
    UsResults results = {.version = UDONSIM_VERSION};
    if (!open_spaces(cli, &spaces) || !us_prepare_output(cli)) {
        return US_EXIT_BAD_INPUT;
    }
    us_catch_interrupts();
    for (uint32_t i = 0; i < spaces.count; i++) {
        US_PUSH(cli->arena, results.models, check_model(cli, &spaces.items[i], spaces.count));
    }
    return us_publish(cli, &results);
}
