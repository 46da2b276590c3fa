// Runs a model's libFuzzer target, one process a core, each with a folder for what it finds.
#ifndef CLI_FUZZERS_H
#define CLI_FUZZERS_H

#include "cli/commands.h"

// `options` are the search's, from us_spell_options().
bool us_run_fuzzers(Cli *cli, const UsSpace *space, const UsStrings *options, UsStrings *folders);
// Adds what they have counted so far.
bool us_add_fuzzers_tallies(const UsStrings *folders, UsTally *total, UsError *error);

#endif
