// `check --exhaustive`: the options that go with it, and what results say of it.
#include "cli/commands.h"

#include <udonsim/words.h>

bool us_suits_exhaustive(Cli *cli) {
    Options *options = &cli->options;
    const char *clash = options->has_seeds                ? "--seeds"
                        : options->search != SEARCH_USUAL ? "--search"
                        : options->from.count > 0         ? "--from or a scenario"
                                                          : NULL;
    // It draws nothing, so what is not pinned is at its default.
    options->space.overrides.no_assumptions = true;
    return clash == NULL ||
           us_fail(&cli->error, "--exhaustive tries every schedule, so it takes no %s", clash);
}

static UsStrings spell_gaps(UsArena *arena, const UsAlphabet *alphabet) {
    UsStrings gaps = {0};
    for (uint32_t i = 0; i < US_EXHAUSTIVE_GAP_COUNT; i++) {
        if (i == 0 || alphabet->gaps[i] != alphabet->gaps[i - 1]) {
            UsText text = {.arena = arena};
            us_text_add_duration(&text, alphabet->gaps[i]);
            US_PUSH(arena, gaps, text.chars);
        }
    }
    return gaps;
}

UsModelResult us_gather_exhausted(Cli *cli, const UsAlphabet *alphabet, const UsExhausted *done) {
    const Options *options = &cli->options;
    UsModelResult result = us_gather(cli, &done->tally, "exhaustive");
    result.exhaustion = (UsExhaustion){.lines = options->exhaustive_lines,
                                       .players = alphabet->players,
                                       .present_min = alphabet->present_min,
                                       .gaps = spell_gaps(cli->arena, alphabet),
                                       .acts = alphabet->acts,
                                       .parts = done->parts,
                                       .parts_asked = done->parts_asked,
                                       .parts_done = done->parts_done};
    const char *const *startup = alphabet->space->base.model->small_startup;
    for (; startup != NULL && *startup != NULL; startup++) {
        US_PUSH(cli->arena, result.exhaustion.startup, *startup);
    }
    us_add_leads(cli->arena, &done->tally, &result);
    if (options->shard_count > 1) {
        US_PUSH(cli->arena, result.shards,
                ((UsShard){options->shard, .count = options->shard_count}));
    }
    return result;
}
