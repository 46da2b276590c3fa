// Whether one replay passed, and why not.
#ifndef CLI_VERDICT_H
#define CLI_VERDICT_H

#include "cli/commands.h"

// A verdict has a problem exactly when it is not a pass.
typedef struct ReplayVerdict {
    UsExit code;
    UsStrings problems; // Each a sentence.
    UsStrings remarks;  // What was doubted or not tried, without changing the verdict.
    UsStrings broken;   // The names of all properties broken, accounted for or not.
} ReplayVerdict;

// Every `expect` must hold, every `finds` property break, and nothing else but what is accounted
// for. Under --fixed, no `finds` property may break. It is inconclusive if the run that `asked` led
// to did not put that to the test.
ReplayVerdict us_judge_replay(const Cli *cli, UsArena *arena, const UsScenario *asked,
                              const UsOutcome *outcome);

#endif
