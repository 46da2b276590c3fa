// From the command line's operands to models and scenarios.
#include "fuzz/input.h"
#include "cli/commands.h"
#include "fuzz/generate.h"

#include <udonsim/file.h>

#include <inttypes.h>
#include <string.h>

bool us_open_model(Cli *cli, const char *name, UsSpace *space) {
    name = us_scene_meant(cli, name);
    const UsModel *model = name != NULL ? us_catalog_open(&cli->catalog, name, &cli->error) : NULL;
    if (model != NULL && !model->is_authors_world && cli->options.only.count > 0) {
        return us_fail(&cli->error, "--only applies to a scene or prefab, not to %s", model->name);
    }
    return model != NULL &&
           us_open_space(cli->arena, model, &cli->options.space, space, &cli->error);
}

UsPinned us_pinned(const Cli *cli, const UsModel *model) {
    UsConfig config = {0};
    UsPinned pinned = {0};
    UsError error;
    us_apply_overrides(model, &cli->options.space.overrides, &config, &pinned, &error);
    return pinned;
}

static bool is_named_as_artifact(const char *path) {
    static const char *const prefixes[] = {"crash-", "leak-", "oom-", "slow-unit-", "timeout-"};
    for (uint32_t i = 0; i < US_COUNT(prefixes); i++) {
        if (us_starts_with(us_path_name(path), prefixes[i])) {
            return !us_ends_with(path, ".scn");
        }
    }
    return false;
}

// Plain bytes do not say which model they were for, but a target saves them in a folder that does.
static bool decode_artifact(Cli *cli, UsArena *arena, UsSource source, UsScenario *scenario) {
    const char *folder = us_real_path(arena, us_path_folder(arena, source.path));
    const char *scene = cli->options.space.overrides.scene;
    UsSpace space;
    if (folder == NULL ||
        !us_open_model(cli, scene != NULL ? scene : us_path_name(folder), &space)) {
        return us_fail_within(&cli->error,
                              "%s: a fuzzer's bytes must be in a folder named after "
                              "their model: ",
                              source.path);
    }
    *scenario = us_decode(arena, &space, (const uint8_t *)source.text, source.size);
    return true;
}

static bool add_rules(Cli *cli, UsArena *arena, UsScenario *scenario) {
    const char *path = cli->options.space.rules_path;
    return path == NULL || us_read_rules(arena, path, scenario, &cli->error);
}

// Not an error, since a seed can arm a reaction for a player whose join is then skipped.
static void warn_of_strangers(UsArena *arena, const UsScenario *scenario) {
    UsNearest nearest = {0};
    uint32_t line_number = 0;
    if (!us_find_stranger(scenario, &nearest.typed, &line_number)) {
        return;
    }
    for (uint32_t i = 0; i < scenario->present_count; i++) {
        us_nearest_offer(&nearest, scenario->names.items[i]);
    }
    const char *place = line_number > 0 ? us_format(arena, ":%" PRIu32, line_number) : "";
    us_complain(arena,
                us_format(arena,
                          "%s%s: warning: player \"%.200s\" never joins, so naming them does "
                          "nothing; did you mean \"%s\"?",
                          scenario->path, place, nearest.typed, nearest.best));
}

bool us_load_scenario(Cli *cli, UsArena *arena, const char *path, UsScenario *scenario,
                      bool *is_draft) {
    UsSource source = {.path = path};
    const char *file = us_same(path, "-") ? US_STANDARD_INPUT : path;
    source.text = us_read_file(arena, file, US_SCENARIO_BYTES_MAX, &source.size, &cli->error);
    if (source.text == NULL) {
        return false;
    }
    const bool is_marked = us_starts_with(source.text, US_DRAFT_MARK);
    *is_draft = is_marked || is_named_as_artifact(path);
    if (us_parse_scenario(arena, &cli->catalog, source, &cli->options.space.overrides, scenario,
                          &cli->error)) {
        if (!*is_draft) {
            warn_of_strangers(arena, scenario);
        }
        return add_rules(cli, arena, scenario);
    }
    // Text that no longer parses must not run as if it were bytes, which mean something else.
    const bool is_text = is_marked || strstr(source.text, "udonsim ") != NULL;
    if (*is_draft && source.size == 0) {
        return us_fail(&cli->error, "%s: the file is empty, so it does not say what failed", path);
    }
    return *is_draft && !is_text && decode_artifact(cli, arena, source, scenario);
}
