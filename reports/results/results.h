// What a search found. Every report is made from this, and results.json holds all of it, so it
// names things by text and needs no model to be read, merged or shown.
#ifndef REPORTS_RESULTS_RESULTS_H
#define REPORTS_RESULTS_RESULTS_H

#include <udonsim/run.h>

enum {
    US_RESULTS_FORMAT = 1
};

// A failure, with its witness.
typedef struct UsFinding {
    // Why its run was picked for shrinking: "plain" (no assumption drawn), "unexcused", "any", the
    // name of its one assumption, "mild", "doubted-plain", "doubted" or "fuzzer". Merging keeps the
    // lowest seed of each.
    const char *origin;
    bool has_seed;
    uint64_t seed;
    uint64_t part; // Of an exhaustive search, from 1; else 0. Merging keeps the lowest.
    const char *subject;
    UsStanding standing;
    bool accepted;         // By --known.
    UsStrings assumptions; // NAME=VALUE.
    uint64_t actions;
    const char *explanation;
    const char *doubt;   // Why it is doubted; else "".
    UsStrings stand_ins; // If it is doubted, the calls that got one in its witness.
    bool stops_networked;
    bool is_shrunk;   // False if time ran out first.
    const char *rise; // Says how much more frequent it is than in --known; else null. Not stored.
    const char *text; // The witness.
    const char *path; // Where it was last saved.
    const char *compiled_subject; // These four are as in UsViolation.
    UsCodePlaces places;
    const char *variable; // These two are not stored.
    uint32_t behaviour;
} UsFinding;

typedef US_LIST(UsFinding) UsFindings;

// The first are the standings, in their order.
typedef enum UsVerdict {
    US_VERDICT_VIOLATED,
    US_VERDICT_KNOWN,
    US_VERDICT_CONDITIONAL,
    US_VERDICT_WARNING,
    US_VERDICT_DOUBTED,
    US_VERDICT_UNEXERCISED,
    US_VERDICT_HELD,
    US_VERDICT_COUNT
} UsVerdict;

// How often one subject of a property broke, here and in the search that --known named.
typedef struct UsSubject {
    const char *subject;
    uint64_t runs;
    uint64_t known_runs;
    bool was_violated;
} UsSubject;

typedef struct UsPropertyResult {
    const char *name;
    UsPropertyKind kind;
    const char *sentence;
    const char *cause;  // "" unless the model declares it a known finding under these options.
    const char *advice; // These two are as in UsProperty, but "" for none.
    const char *contrast;
    uint64_t headline;
    uint64_t checks;
    uint64_t violations; // Runs that broke it.
    UsFindings leads;    // One for each subject and origin.
    US_LIST(UsSubject) subjects;
    // These two follow from the rest: see us_conclude().
    UsFindings findings; // One for each subject and set of assumptions, the fewest first.
    UsVerdict verdict;
} UsPropertyResult;

// The first are the kinds of probe, in their order.
typedef enum UsCoverageKind {
    US_COVERS_EVENT,
    US_COVERS_NETWORK_CALL,
    US_COVERS_CONTROL,
    US_COVERS_RULE,  // One of the author's own.
    US_COVERS_SEARCH // The groups "actions" and "faults" count lines, and the others runs.
} UsCoverageKind;

// How often the search reached something.
typedef struct UsCoverage {
    UsCoverageKind kind;
    const char *group;
    const char *name;
    uint64_t count;
    const char *obstacle; // These three are as in UsProbe.
    bool has_no_caller;
    bool is_out_of_scope;
} UsCoverage;

typedef struct UsShare {
    uint64_t reached;
    uint64_t all;
} UsShare;

// A world's coverage, summed up. Calls and controls outside --only are not counted.
typedef struct UsReach {
    UsShare calls;
    uint64_t calls_with_caller;
    UsShare controls;
    UsShare events;
    UsShare networked;          // Behaviours; those reached ran.
    uint64_t runs_with_company; // With two players or more.
    bool has_calls;             // In or out of scope.
    bool has_nothing_in_scope;  // --only leaves no call that has a caller, and no control that was
                                // used.
} UsReach;

// How far the search that --known named got, which is as far as this one has to.
typedef struct UsBaseline {
    uint64_t runs;         // 0 if there is no baseline.
    bool has_same_options; // So the frequencies of their findings can be compared.
    bool had_no_company;
    bool had_nothing_in_scope;
    bool counts_events; // Version 0.1.0 measured entry points, not network calls.
    UsShare reach;
} UsBaseline;

// Share `index` of `count`, of a search that was to run these seeds.
typedef struct UsShard {
    uint64_t index;
    uint64_t count;
    uint64_t first_seed;
    uint64_t seed_count;
} UsShard;

// The bounds of an exhaustive search, and how much of it was done.
typedef struct UsExhaustion {
    uint64_t lines; // 0 for any other search.
    uint64_t players;
    uint64_t present_min;
    UsStrings gaps;
    UsStrings startup;
    UsStrings acts;
    uint64_t parts;       // Of all shards; 0 if it was stopped before they were known.
    uint64_t parts_asked; // Of the shards that these results hold.
    uint64_t parts_done;
} UsExhaustion;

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
    const char *search; // "sweep", "explore", "exhaustive" or "fuzzer".
    UsStrings options;  // Those that decide what a seed means, as command-line words.
    bool is_world;
    bool has_former_keys; // Version 0.1.0 made it, so it has no fingerprint and no network calls.
    uint64_t fingerprint;
    uint64_t networked;
    uint64_t absent;
    UsBaseline baseline;
    US_LIST(UsShard) shards; // Those that it has, of sets that are incomplete.
    US_LIST(UsSeedRange) seeds;
    UsExhaustion exhaustion;
    uint64_t runs;
    uint64_t actions;
    uint64_t events;
    uint64_t simulated_us;
    uint64_t digest;
    uint64_t elapsed_us;
    US_LIST(UsPropertyResult) properties;
    US_LIST(UsCoverage) coverage;
    US_LIST(UsNoteResult) notes;
    // The folder that the files of places and listings are named from: as seen from the current
    // folder, and from the top of its Git checkout. Both are null if there is none.
    const char *project;
    const char *project_in_checkout;
    UsListings listings; // In the order of their files' names.
    // Its name, or its scene's file name with as many folders as tell it from the others: see
    // us_conclude().
    const char *title;
} UsModelResult;

// One reason why the results cannot be called a pass.
typedef struct UsShortfall {
    const UsModelResult *model; // Null if it is about them all.
    const char *reason;         // One word, for programs.
    const char *text;           // What was not tested, and what to do about it.
} UsShortfall;

typedef struct UsResults {
    const char *version; // Of the udonsim that ran the seeds.
    bool strict;
    bool is_unfinished;    // The search was stopped, or is still going, short of its limits.
    bool needs_all_shards; // As `report` does. Not stored.
    US_LIST(UsModelResult) models;
    US_LIST(UsShortfall) shortfalls; // See us_conclude().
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
extern const char *const us_coverage_words[];
extern const char *const us_role_words[];

// conclude.c

// Drops the leads that could only repeat a plainer one, and need not be shrunk.
void us_prune_leads(const UsModelResult *model, UsPropertyResult *property);
// Puts everything in its one order, and works out titles, findings, verdicts and shortfalls.
void us_conclude(UsArena *arena, UsResults *results);
bool us_property_fails(const UsResults *results, const UsPropertyResult *property);
UsExit us_exit_code(const UsResults *results);
bool us_has_option(const UsModelResult *model, const char *name);
bool us_have_same_options(const UsModelResult *a, const UsModelResult *b);
// Whether both have one subject, and `a` assumes nothing that `b` does not.
bool us_needs_no_more(const UsFinding *a, const UsFinding *b);
UsSubject *us_subject_named(UsArena *arena, UsPropertyResult *property,
                            const char *subject); // Adds it if new.

// namesakes.c

const char *us_model_title(const UsModelResult *model);
void us_give_titles(UsResults *results);
// Whether `a`, one of `as`, is the same model or scene as `b`, one of `bs`.
bool us_are_counterparts(const UsResults *as, const UsModelResult *a, const UsResults *bs,
                         const UsModelResult *b);

// known.c

// Marks as accepted what `known` also found, or found with fewer assumptions, and notes how far it
// got.
void us_accept_known(UsArena *arena, UsResults *results, const UsResults *known);
// A sentence, if the subject broke several times as often as in the baseline; else null.
const char *us_describe_rise(UsArena *arena, const UsModelResult *model, const UsSubject *subject);

// reach.c

UsReach us_measure_reach(const UsModelResult *model);
bool us_is_unreached(const UsCoverage *row);         // A network call or a control, in scope.
const char *us_why_unreached(const UsCoverage *row); // Null if nobody knows.

// shortfalls.c

void us_find_shortfalls(UsArena *arena, UsResults *results);
bool us_model_is_inconclusive(const UsResults *results, const UsModelResult *model);

// merge.c

// Adds `from`, which was read from `from_name`. It refuses seeds that `into` has already, and
// results from other options, programs or rules, or another version.
bool us_merge_results(UsArena *arena, UsResults *into, const UsResults *from, const char *from_name,
                      UsError *error);

// The shards that the first incomplete set lacks, as "2/4, 3/4"; null if none is incomplete.
const char *us_missing_shards(UsArena *arena, const UsModelResult *model);

// code.c

// The place to mark: the first that has a file. Null if none has.
const UsCodePlace *us_main_place(const UsFinding *finding);
UsShare us_lines_run(const UsListing *listing); // Of those that ran or never did.
// A file whose text differs between the two is dropped, since no one text fits its marks.
void us_merge_listings(UsArena *arena, UsListings *into, const UsListings *from);

// witnesses.c

// Gives each finding a path in `folder`, which must exist, and the text to be saved there.
void us_place_witnesses(UsArena *arena, UsResults *results, const char *folder);

// A scenario's text, made fit to be saved in any folder of this machine. `scene` may be null or "".
const char *us_with_real_scene(UsArena *arena, const char *scenario, const char *scene);

// How results.json spells each UsLineMark.
#define US_LINE_MARK_CHARS ".-?+"

// write.c, read.c. A scene's path is stored as seen from `folder`, where results.json lives.

const char *us_results_json(UsArena *arena, const UsResults *results, const char *folder);
bool us_read_results(UsArena *arena, const char *path, UsResults *results, UsError *error);

#endif
