// A model as a libFuzzer target. By hand it is an ordinary one, which crashes on a violation and
// goes on past known findings. Under `udonsim fuzz` it saves what it finds and keeps going.
//
// A violation's artifact replays by itself. libFuzzer saves the input as it came, which is right
// only for the target's own text: a seed or a corpus file may fail only under the target's flags.
// For those the target writes the artifact, and exits as libFuzzer would.
#ifndef FUZZ_LIBFUZZER_TARGET_H
#define FUZZ_LIBFUZZER_TARGET_H

#include "fuzz/tally.h"

// Each target's own file defines these. The counters are libFuzzer's extra ones, which it clears
// and reads for every run, so they are many only for a world, which alone uses them.
extern const UsModel *const us_fuzzed_model;
extern uint8_t us_counters[];
extern const uint32_t us_counter_count;

typedef struct Finding {
    uint32_t property;
    const char *subject;
    UsStanding standing;
    bool has_assumptions;
} Finding;

// How often runs have failed in one way.
typedef struct Failure {
    uint64_t key;
    uint32_t count;
} Failure;

typedef struct Target {
    UsArena arena;
    UsArena scratch;
    UsCatalog catalog;
    UsSpace space;
    UsTally tally;
    const char *artifact_prefix;     // As libFuzzer's flag of that name,
    const char *exact_artifact_path; // and this one, which may be null.
    const char *folder;              // The one that artifacts go to.
    const char *findings_folder;     // Null when run by hand.
    const char *scenario_folder;     // Where to save every run. May be null.
    US_LIST(uint32_t) sought; // Properties yet to break. The search ends with the last of them.
    bool mutates_bytes;
    bool has_mutated;
    // libFuzzer started this process, for -minimize_crash or -fork, and reads its exit status.
    bool is_minimizing;
    bool is_forked;
    US_LIST(Finding) findings;
    US_LIST(Failure) failures;
    int64_t tally_saved_at_us;
} Target;

// flags.c. Takes the flags that begin with two dashes, which libFuzzer leaves alone, and puts
// defaults in front of libFuzzer's own.
bool us_configure_target(Target *target, int *argc, char ***argv, UsError *error);

// counters.c. As us_run_draft(), for a world.
UsOutcome us_run_counting(UsArena *arena, const UsScenario *draft);

// findings.c
// Returns the property that the target must crash for, or null.
const UsProperty *us_handle_outcome(Target *target, const UsOutcome *outcome);
_Noreturn void us_crash(Target *target, const UsScenario *scenario, const UsProperty *broken,
                        bool input_replays);
// Whether the input is scenario text that already says all that the flags do.
bool us_is_own_text(Target *target, const uint8_t *data, size_t size);
const char *us_save_as_own_text(Target *target, const uint8_t *data, size_t size); // Its path.
void us_hand_in_tally(Target *target);
// Exits 3 if a search by hand has ended without breaking all that it was for.
void us_fail_if_still_seeking(const Target *target);

#endif
