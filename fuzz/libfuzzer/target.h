// A model as a libFuzzer target. By hand it is an ordinary one, which crashes on a violation and
// goes on past known findings. Under `udonsim fuzz` it saves what it finds and keeps going.
#ifndef FUZZ_LIBFUZZER_TARGET_H
#define FUZZ_LIBFUZZER_TARGET_H

#include "fuzz/tally.h"

// Each target's own file defines this.
extern const UsModel *const us_fuzzed_model;

typedef struct Finding {
    uint32_t property;
    const char *subject;
    UsStanding standing;
    bool has_assumptions;
} Finding;

typedef struct Target {
    UsArena arena;
    UsArena scratch;
    UsCatalog catalog;
    UsSpace space;
    UsTally tally;
    const char *folder;          // For artifacts.
    const char *findings_folder; // Null when run by hand.
    const char *scenario_folder; // Where to save every run. May be null.
    US_LIST(uint32_t) sought;    // Properties yet to break. The search ends with the last of them.
    bool mutates_bytes;
    US_LIST(Finding) findings;
    int64_t tally_saved_at_us;
} Target;

// flags.c. Takes the flags that begin with two dashes, which libFuzzer leaves alone, and puts
// defaults in front of libFuzzer's own.
bool us_configure_target(Target *target, int *argc, char ***argv, UsError *error);

// findings.c
// Returns the property that the target must crash for, or null.
const UsProperty *us_handle_outcome(Target *target, const UsOutcome *outcome);
_Noreturn void us_crash(Target *target, const UsScenario *scenario, const UsProperty *broken);
void us_hand_in_tally(Target *target);

#endif
