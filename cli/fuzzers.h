// Runs a model's libFuzzer target, one process a core, each with a folder for what it finds.
#ifndef CLI_FUZZERS_H
#define CLI_FUZZERS_H

#include "cli/commands.h"

typedef struct Fuzzing {
    const UsSpace *space;
    const char *target; // The program's path.
    UsStarts starts;
    UsTime shrinking_time_us; // How much sooner to stop once there is something to shrink.
    bool has_leads;           // From before the fuzzers began.
} Fuzzing;

const char *us_find_fuzz_target(Cli *cli, const UsModel *model); // Null if it was not built.
bool us_run_fuzzers(Cli *cli, const Fuzzing *fuzzing, UsTime time_us, UsStrings *folders);
// Adds what they have counted so far.
bool us_add_fuzzers_tallies(const UsStrings *folders, UsTally *total, UsError *error);

#endif
