// Which models `check` searches: those that it is given, or else the built-in ones.
#include "cli/commands.h"

#include <udonsim/words.h>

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

bool us_open_spaces(Cli *cli, Spaces *spaces) {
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
