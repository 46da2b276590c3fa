// What a search found. Every report is made from this, and results.json holds all of it, so it
// names things by text and needs no model to be read, merged or shown.
#ifndef REPORTS_RESULTS_RESULTS_H
#define REPORTS_RESULTS_RESULTS_H

#include <udonsim/run.h>

enum {
    US_RESULTS_FORMAT = 1
};

// A shrunk failure.
typedef struct UsFinding {
    // Why its run was picked for shrinking: "plain" (no assumption drawn), "unexcused", "any", the
    // name of its one assumption, or "fuzzer". Merging keeps the lowest seed of each.
    const char *origin;
    bool has_seed;
    uint64_t seed;
    const char *subject;
    UsStanding standing;
    bool accepted;         // By --known.
    UsStrings assumptions; // NAME=VALUE.
    uint64_t actions;
    const char *explanation;
    const char *text; // The witness.
    const char *path; // Where it was last saved.
} UsFinding;

typedef US_LIST(UsFinding) UsFindings;

typedef enum UsVerdict {
    US_VERDICT_VIOLATED,
    US_VERDICT_KNOWN,
    US_VERDICT_CONDITIONAL,
    US_VERDICT_WARNING,
    US_VERDICT_UNEXERCISED,
    US_VERDICT_HELD,
    US_VERDICT_COUNT
} UsVerdict;

typedef struct UsPropertyResult {
    const char *name;
    UsPropertyKind kind;
    const char *sentence;
    const char *cause; // "" unless the model declares it a known finding under these options.
    uint64_t headline;
    uint64_t checks;
    uint64_t violations; // Runs that broke it.
    UsFindings leads;    // One for each subject and origin.
    // These two follow from the rest: see us_conclude().
    UsFindings findings; // One for each subject and set of assumptions, the fewest first.
    UsVerdict verdict;
} UsPropertyResult;

// How often the search reached something. The groups "players" and "assumptions" count runs,
// "actions" and "faults" count lines, and any other is one of the model's probes.
typedef struct UsCoverage {
    const char *group;
    const char *name;
    uint64_t count;
} UsCoverage;

typedef struct UsNoteResult {
    UsNote note;
    bool accepted;
} UsNoteResult;

typedef struct UsSeedRange {
    uint64_t first;
    uint64_t last;
} UsSeedRange;

typedef struct UsModelResult {
    const char *name;
    const char *about;
    const char *source; // The scene or prefab, or "".
    const char *search; // "sweep" or "fuzzer".
    UsStrings options;  // Those that decide what a seed means, as command-line words.
    US_LIST(UsSeedRange) seeds;
    uint64_t runs;
    uint64_t actions;
    uint64_t events;
    uint64_t simulated_us;
    uint64_t digest;
    uint64_t elapsed_us;
    US_LIST(UsPropertyResult) properties;
    US_LIST(UsCoverage) coverage;
    US_LIST(UsNoteResult) notes;
} UsModelResult;

typedef struct UsResults {
    const char *version; // Of the udonsim that ran the seeds.
    bool strict;
    US_LIST(UsModelResult) models;
} UsResults;

typedef enum UsExit {
    US_EXIT_PASSED,
    US_EXIT_FAILED,
    US_EXIT_BAD_INPUT,
    US_EXIT_INCONCLUSIVE
} UsExit;

// Each ends with null, and is indexed by its enum.
extern const char *const us_verdict_words[];
extern const char *const us_standing_words[];
extern const char *const us_kind_words[];
extern const char *const us_note_words[];

// conclude.c

// Drops the leads that could only repeat a plainer one, and need not be shrunk.
void us_prune_leads(const UsModelResult *model, UsPropertyResult *property);
// Puts everything in its one order, and works out findings and verdicts from the leads.
void us_conclude(UsArena *arena, UsResults *results);
// Marks as accepted what `known` also found, or found with fewer assumptions.
void us_accept_known(UsResults *results, const UsResults *known);
bool us_property_fails(const UsResults *results, const UsPropertyResult *property);
bool us_model_is_inconclusive(const UsModelResult *model);
UsExit us_exit_code(const UsResults *results);
const char *us_model_title(const UsModelResult *model); // Its name, or its scene's file name.

// merge.c

// Adds `from`, which was read from `from_name`. It refuses seeds that `into` has already, and
// results from other options or another version.
bool us_merge_results(UsArena *arena, UsResults *into, const UsResults *from, const char *from_name,
                      UsError *error);

// witnesses.c

// Saves each finding under `folder`, in a file named by its content, and sets its path.
bool us_save_witnesses(UsArena *arena, UsResults *results, const char *folder, UsError *error);

// write.c, read.c. A scene's path is stored as seen from `folder`, where results.json lives.

const char *us_results_json(UsArena *arena, const UsResults *results, const char *folder);
bool us_read_results(UsArena *arena, const char *path, UsResults *results, UsError *error);

#endif
