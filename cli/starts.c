// What `check --from` starts from: the user's own scenarios, and the routes of earlier checks.
#include "cli/commands.h"
#include "fuzz/input.h"
#include "fuzz/routes.h"

#include <udonsim/file.h>

#include <inttypes.h>

enum {
    STEPS_MAX = 10000 // Each is disturbed seven times, in a run of them all.
};

static bool read_source(Cli *cli, UsSource *source) {
    source->text =
        us_read_file(cli->arena, source->path, US_SCENARIO_BYTES_MAX, &source->size, &cli->error);
    return source->text != NULL;
}

static bool add_routes(Cli *cli, const UsSpace *space, const char *folder, UsStarts *starts) {
    UsSource source = {.path = us_path_join(cli->arena, folder, US_ROUTES_FILE)};
    const uint32_t count_before = starts->count;
    if (!us_file_info(source.path).exists) {
        return us_fail(&cli->error,
                       "--from %s: it has no %s. Name a scenario, or the --out of a "
                       "check that explored one scene or model",
                       folder, US_ROUTES_FILE);
    }
    if (!read_source(cli, &source)) {
        return false;
    }
    us_parse_routes(cli->arena, space, source.text, &cli->options.space.overrides, starts);
    if (starts->count == count_before) {
        us_complain(cli->arena, us_format(cli->arena,
                                          "warning: %s has no route that fits this "
                                          "check, which starts afresh",
                                          source.path));
    }
    return true;
}

// A scenario's own rules hold in the whole search.
static void adopt_rules(UsArena *arena, const UsRules *rules, UsRules *into) {
    for (uint32_t i = 0; i < rules->count; i++) {
        bool is_there = false;
        for (uint32_t j = 0; j < into->count; j++) {
            is_there |= us_same(into->items[j].text, rules->items[i].text) &&
                        into->items[j].kind == rules->items[i].kind;
        }
        if (!is_there) {
            US_PUSH(arena, *into, rules->items[i]);
        }
    }
}

// A step that cannot happen would silently go untested.
static bool can_be_played(Cli *cli, const UsScenario *scenario) {
    UsArena scratch = {0};
    UsOutcome outcome;
    const bool can =
        us_run(&scratch, scenario, (UsRunOptions){.ignores_expects = true}, &outcome, &cli->error);
    us_arena_free(&scratch);
    return can;
}

static bool add_scenario(Cli *cli, UsSpace *space, const char *path, UsStarts *starts) {
    UsSource source = {.path = path};
    UsStart start = {.is_users = true};
    if (!read_source(cli, &source) ||
        !us_parse_in_space(cli->arena, space, source, &cli->options.space.overrides,
                           &start.scenario, &cli->error)) {
        return false;
    }
    if (us_count_actions(&start.scenario) > STEPS_MAX) {
        return us_fail(&cli->error,
                       "%s: it has %" PRIu32 " actions, and a check can start from at most %d. "
                       "Keep only the way in, or `replay` it",
                       path, us_count_actions(&start.scenario), STEPS_MAX);
    }
    if (space->players != 0 && start.scenario.names.count != space->players) {
        return us_fail(&cli->error, "%s: it has %" PRIu32 " players, but --players is %" PRIu32,
                       path, start.scenario.names.count, space->players);
    }
    if (start.scenario.config.mutant != space->base.config.mutant) {
        return us_fail(&cli->error, "%s: it names a mutant, so give the same with --mutant", path);
    }
    adopt_rules(cli->arena, &start.scenario.rules, &space->base.rules);
    US_PUSH(cli->arena, *starts, start);
    return us_starts_with(source.text, US_DRAFT_MARK) || can_be_played(cli, &start.scenario);
}

bool us_read_starts(Cli *cli, UsSpace *space, UsStarts *starts) {
    for (uint32_t i = 0; i < cli->options.from.count; i++) {
        const char *path = cli->options.from.items[i];
        if (!(us_file_info(path).is_folder ? add_routes(cli, space, path, starts)
                                           : add_scenario(cli, space, path, starts))) {
            return false;
        }
    }
    return true;
}

// The one model that the scenarios of --from name. Routes name none.
static bool add_model_of_starts(Cli *cli, UsStrings *models) {
    const Options *options = &cli->options;
    const UsModel *named = NULL;
    for (uint32_t i = 0; i < options->from.count; i++) {
        const char *path = options->from.items[i];
        UsScenario scenario;
        bool is_draft = false;
        if (us_file_info(path).is_folder) {
            continue;
        }
        if (!us_load_scenario(cli, cli->arena, path, &scenario, &is_draft)) {
            return false;
        }
        if (named != NULL && named != scenario.model) {
            return us_fail(&cli->error,
                           "%s is of another scene or model than the scenario before it", path);
        }
        named = scenario.model;
    }
    if (named != NULL) {
        US_PUSH(cli->arena, *models, named->source_path != NULL ? named->source_path : named->name);
    }
    return true;
}

bool us_take_scenario_operands(Cli *cli) {
    Options *options = &cli->options;
    UsStrings models = {0};
    for (uint32_t i = 0; i < options->operands.count; i++) {
        const char *operand = options->operands.items[i];
        if (!us_ends_with(operand, ".scn")) {
            US_PUSH(cli->arena, models, operand);
        } else {
            US_PUSH(cli->arena, options->from, operand);
        }
    }
    if (models.count == 0 && !add_model_of_starts(cli, &models)) {
        return false;
    }
    options->operands = models;
    if (options->from.count > 0 && options->search == SEARCH_BLIND) {
        return us_fail(&cli->error, "--search blind cannot start from a scenario or a route");
    }
    return options->from.count == 0 || models.count == 1 ||
           us_fail(&cli->error, "--from needs one scene or model to check");
}

bool us_explores(const Options *options, const UsModel *model) {
    return options->search == SEARCH_USUAL ? model->is_explored || options->from.count > 0
                                           : options->search == SEARCH_EXPLORE;
}
