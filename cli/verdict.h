// Whether one replay passed, and why not.
#ifndef CLI_VERDICT_H
#define CLI_VERDICT_H

#include "cli/commands.h"

typedef struct ReplayVerdict {
    UsExit code;
    UsStrings problems; // Each a sentence.
    UsStrings broken;   // The names of all properties broken, accounted for or not.
} ReplayVerdict;

// Every `expect` must hold, every `finds` property break, and nothing else but what is accounted
// for. Under --fixed, no `finds` property may break.
ReplayVerdict us_judge_replay(const Cli *cli, UsArena *arena, const UsOutcome *outcome);

#endif
