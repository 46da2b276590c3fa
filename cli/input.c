// From the command line's operands to models and scenarios.
#include "cli/commands.h"

#include <udonsim/file.h>

bool us_open_model(Cli *cli, const char *name, UsSpace *space) {
    const UsModel *model = us_catalog_open(&cli->catalog, name, &cli->error);
    if (model != NULL && model->source_path == NULL && cli->options.only != NULL) {
        return us_fail(&cli->error, "--only applies to a scene or prefab, not to %s", model->name);
    }
    return model != NULL &&
           us_open_space(cli->arena, model, &cli->options.space, space, &cli->error);
}

UsSet us_pinned_assumptions(const Cli *cli, const UsModel *model) {
    UsConfig config = {0};
    UsPinned pinned = {0};
    UsError error;
    us_apply_overrides(model, &cli->options.space.overrides, &config, &pinned, &error);
    return pinned.assumptions;
}

bool us_load_scenario(Cli *cli, UsArena *arena, const char *path, UsScenario *scenario,
                      bool *is_draft) {
    UsSource source = {.path = path};
    UsOverrides overrides = cli->options.space.overrides;
    overrides.skip_missing_objects = cli->options.fixed;
    source.text = us_read_file(arena, path, US_SCENARIO_BYTES_MAX, &source.size, &cli->error);
    *is_draft = false;
    return source.text != NULL &&
           us_parse_scenario(arena, &cli->catalog, source, &overrides, scenario, &cli->error);
}
