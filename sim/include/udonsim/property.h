// Properties are declared up front, and judged by a checker that sees only observations.
#ifndef UDONSIM_PROPERTY_H
#define UDONSIM_PROPERTY_H

#include <udonsim/code.h>
#include <udonsim/observation.h>

typedef enum UsPropertyKind {
    US_ALWAYS,
    US_EVENTUALLY, // Judged among the awake clients once the run has settled.
    US_SOMETIMES   // A situation that a search must reach.
} UsPropertyKind;

typedef struct UsExperiment UsExperiment; // See experiment.h.

// How a scenario must end for an experiment to apply, so that a search can make such scenarios.
typedef enum UsOccasion {
    US_AFTER_ANYTHING,
    US_AFTER_A_MISHAP,   // A departure, or any one action.
    US_AFTER_A_RACE,     // Two players act within US_RACE_GAP_MAX.
    US_AFTER_A_DEPARTURE // Somebody leaves or crashes, or falls asleep.
} UsOccasion;

// A search makes no closer race than this, since players would hardly ever meet it.
#define US_RACE_GAP_MIN (20 * US_MS)
#define US_RACE_GAP_MAX (200 * US_MS)

typedef struct UsProperty {
    const char *name;
    UsPropertyKind kind;
    const char *sentence;
    // Why the real system breaks it. Declaring this makes it a known finding.
    const char *cause;
    UsSet known_under; // If not empty, it is known only with one of these assumptions.
    UsSet mended_by;   // With one of these settings on, it is not known and must hold.
    bool is_warning;   // Harmless in itself.
    uint32_t headline; // 1, 2, 3...: its place among those that a summary leads with.
    // Broken with one player and no action, it is more likely the simulator's doing than a bug.
    bool is_doubted_when_idle;
    const char *advice;   // What usually mends it, for the author of a world. May be null.
    const char *contrast; // How it differs from a property that it is mistaken for. May be null.

    // For one that no single run can show.
    void (*experiment)(UsExperiment *experiment);
    UsOccasion occasion;
    UsSet bearing;  // The assumptions that a search should try on it most.
    uint32_t share; // Of a search's work, in percent.
} UsProperty;

// Every model has these too, numbered on from its own.
typedef enum UsCoreProperty {
    US_PLATFORM_CONSISTENT,
    US_GOES_QUIET,
    US_NO_RUNAWAY,
    US_RULES_AGREE, // These four only where a scenario has rules.
    US_RULES_ALWAYS,
    US_RULES_EVENTUALLY,
    US_RULES_POSSIBLE,
    US_CORE_PROPERTY_COUNT
} UsCoreProperty;

// How the doubt begins of a failure that one idle player meets.
#define US_IDLE_DOUBT "It needs no action and no second player"

typedef struct UsViolation {
    uint32_t property;
    const char *subject; // Tells findings of one property apart, such as by variable; often "".
    UsTime time;
    const char *explanation;    // Null unless the run was asked to explain.
    const char *doubt;          // Why the checker doubts it, as a sentence; null if it does not.
    const char *warning;        // Why it is harmless, to follow "because"; null if it is not.
    const char *former_subject; // The subject that version 0.1.0 gave it; null if the same.
    bool stops_networked;       // It is a halt that stopped a networked behaviour.
    bool is_shown;              // A watcher has been told of it.
    // Its subject as told from compiled code alone, where the source gave a better; else null.
    const char *compiled_subject;
    // The variable that it is about, or null; and the index of the behaviour that has it.
    const char *variable;
    uint32_t behaviour;
    UsCodePlaces places; // Until us_locate(), only a halt has any.
} UsViolation;

typedef US_LIST(UsViolation) UsViolations;

typedef enum UsNoteKind {
    US_NOTE_UNRELIABLE, // The search itself cannot be relied on, which --known never accepts.
    US_NOTE_GAP,        // Something networked is absent, so the result is inconclusive.
    US_NOTE_STALE,      // A networked program is older than its source: inconclusive too.
    US_NOTE_ABSENT,     // Something that is not networked is absent.
    US_NOTE_WARNING,
    US_NOTE_STAND_IN, // The subject is a call that got a made-up answer.
    US_NOTE_APPROXIMATION,
    US_NOTE_REMARK,
    US_NOTE_KIND_COUNT
} UsNoteKind;

// What a reader should know about how far the result reaches.
typedef struct UsNote {
    UsNoteKind kind;
    const char *subject;
    const char *text;
    const char *key; // What identifies it from one check to the next, such as a GUID; may be null.
    uint32_t count;  // How many behaviours or objects it covers; 0 if that has no meaning.
    UsStrings objects; // Their paths, in a model's own notes. A tally and results do not keep them.
} UsNote;

static inline const char *us_note_key(const UsNote *note) {
    return note->key != NULL ? note->key : note->subject;
}

typedef US_LIST(UsNote) UsNotes;

// Where a checker hands in its judgements on one run.
typedef struct UsJudge {
    const UsModel *model;
    const UsConfig *config;
    const UsLayout *layout;
    UsArena *arena;
    const char *const *names; // By seat.
    uint32_t seat_count;      // No seat is this high. It may include some that nobody takes.
    UsTime now;
    bool explains;
    bool locates;
    void *checker_state;
    bool awaits_step_end;
    uint32_t *checks;      // For each property, the occasions on which it applied.
    uint32_t *probes;      // For each of the model's probes, how often it was reached.
    uint32_t *rule_checks; // The same as `checks`, for each of the scenario's rules.
    uint64_t *edges;       // The model's `edge_words` words of bits; null unless they are tracked.
    uint64_t work;         // Instructions that the model has counted.
    UsViolations violations; // The first of each property and subject.
    UsNotes notes;
    UsStrings stand_ins; // The calls that got a stand-in in this run, each once.
} UsJudge;

typedef enum UsGlimpse {
    US_GLIMPSE_SETTLING, // Once, a while after the last line.
    US_GLIMPSE_QUIET     // When the run would end, and then every second that it goes on.
} UsGlimpse;

typedef void UsObserver(void *state, const UsObservation *seen);

typedef struct UsChecker {
    void *(*begin)(UsJudge *judge); // Returns its state for one run, from the judge's arena.
    UsObserver *observe;            // Null in a model that has `observers`.
} UsChecker;

UsJudge us_new_judge(UsArena *arena, const UsModel *model, const UsConfig *config,
                     const char *const *names, uint32_t seat_count);

// The sentence says what was expected. It is formatted only if the judge explains. Returns the
// violation, valid until the next is added; or null if the run has one of that key already.
UsViolation *us_violate(UsJudge *judge, uint32_t property, const char *subject, const char *format,
                        ...) US_PRINTF(4);
// The same for one that may have a `doubt` or a `warning`. A graver failure of the same property
// and subject, later in the run, takes its place.
UsViolation *us_report(UsJudge *judge, UsViolation violation, const char *format, ...) US_PRINTF(3);
// The same, given just the doubt.
UsViolation *us_doubt(UsJudge *judge, uint32_t property, const char *subject, const char *doubt,
                      const char *format, ...) US_PRINTF(5);

// Counts one occasion on which the property applied, and breaks it unless it `holds`.
#define US_CHECK(judge, property, holds, ...)                                                      \
    ((judge)->checks[property]++,                                                                  \
     (holds) ? (void)0 : (void)us_violate((judge), (property), "", __VA_ARGS__))

// For a `sometimes` property.
static inline void us_reach_if(UsJudge *judge, uint32_t property, bool reached) {
    judge->checks[property] += reached;
}

static inline void us_await_step_end(UsJudge *judge) {
    judge->awaits_step_end = true;
}

static inline const char *us_name(const UsJudge *judge, UsPlayer player) {
    return player == US_NOBODY ? "nobody" : judge->names[us_seat(player)];
}

// Keeps the first note of each kind and key.
void us_note(UsJudge *judge, UsNote note);
// The order in which notes are listed: by kind, then the largest first.
int us_compare_notes(const UsNote *a, const UsNote *b);
// Says that the call got a made-up answer. The name must last as long as the judge's arena.
void us_note_stand_in(UsJudge *judge, const char *call);

// Null if it was not broken. A null subject matches any.
const UsViolation *us_find_violation(const UsViolations *violations, uint32_t property,
                                     const char *subject);
// Whether the model declares that the real system breaks it under these conditions.
bool us_is_known(const UsProperty *property, const UsConfig *config);

#endif
