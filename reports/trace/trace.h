// A run put into words. A recorder turns observations into steps, each one thing that the platform
// did on a client or the server, with all that nested in it, and hands them on one at a time: to be
// printed and forgotten, or to be kept as a trace with the messages between them.
#ifndef REPORTS_TRACE_TRACE_H
#define REPORTS_TRACE_TRACE_H

#include <udonsim/run.h>

enum {
    US_SERVER_LANE = US_PLAYERS_MAX // Any other lane is a seat.
};

#define US_NO_OBJECT UINT32_MAX
#define US_UNPLACED_OBJECT (UINT32_MAX - 1) // One that a script has made.
#define US_NO_STEP UINT32_MAX

// How much a line tells, for a view that cannot show them all.
typedef enum UsWeight {
    US_DETAIL,
    US_NOTABLE,
    US_HOOK,
    US_SETBACK, // Something was lost, refused or held up.
    US_FAILURE  // A violation, or an `expect` that was not met.
} UsWeight;

typedef struct UsTraceLine {
    UsSeen kind;    // Every call is US_SEEN_ENTER.
    uint32_t depth; // Calls open around it.
    UsWeight weight;
    uint32_t object; // The one that it concerns, or US_NO_OBJECT.
    uint32_t shape;  // The same for lines that differ only in their values.
    bool is_idle;    // A call that did nothing which a trace can see.
    const char *text;
    const UsViolation *violation; // Null on any other line.
} UsTraceLine;

// One piece of a client's state that is now different: an owner, a synced field, or a row of the
// model's show_state().
typedef struct UsChange {
    uint32_t row;      // Its number, which is the same on every client.
    uint32_t object;   // Or US_NO_OBJECT.
    const char *label; // The object's name; null if there is no need of one.
    const char *name;
    bool is_owner;
    bool is_drawn;
    UsValue before; // US_NOTHING at first sight.
    UsValue value;
} UsChange;

typedef US_LIST(UsChange) UsChanges;

typedef struct UsStep {
    UsTime time;
    uint32_t lane;
    US_LIST(UsTraceLine) lines;
    UsChanges changes;   // In the order of their rows.
    bool is_routine;     // A timer, a frame, or a look for something to send.
    bool renews_itself;  // A timer that was set again.
    bool is_first_sight; // The client has just started, so `changes` is all of its state.
} UsStep;

// One message's way over one link.
typedef struct UsFlight {
    UsMessage message;
    uint32_t from_step;
    uint32_t to_step; // US_NO_STEP if nobody was there to see it arrive.
    uint32_t to_lane;
    UsTime arrival;
    UsFate fate;
} UsFlight;

typedef enum UsSpell {
    US_PRESENT, // Its end is also that of the others.
    US_SUSPENDED,
    US_QUEUEING, // Events wait for a rate limit.
    US_OWNING    // In the client's own belief.
} UsSpell;

// A spell begins or ends on a client.
typedef struct UsTurn {
    uint32_t step;
    UsSpell spell;
    uint32_t object; // For US_OWNING.
    bool begins;
} UsTurn;

// recorder.c

// A finished step, and what ties it to others. None of it outlasts the call that it is passed to,
// but for the names of changes.
typedef struct UsRecord {
    const UsModel *model;
    const UsLayout *layout;
    UsStep step;
    bool has_arrival; // A message began it,
    UsMessage arrival;
    UsFate fate;
    US_LIST(UsFlight) sent; // and these left in it. They and the turns have no step numbers yet.
    US_LIST(UsTurn) turns;
} UsRecord;

typedef struct UsRecordRequest {
    void (*take)(void *context, const UsRecord *record);
    void *context;
    bool is_full;      // Tell of calls that did nothing, and cut no value short.
    const char *focus; // A failure's words. A long packet shows the variables that they name.
    // If not null, the values of changes are made here, and last as long as it and the run's arena.
    UsArena *values;
    // The run's violations, of which a last step tells those that only an experiment can find. If
    // it is null, the experiments that the scenario `finds` are made.
    const UsViolations *violations;
} UsRecordRequest;

// Runs a scenario that has run before, in `arena`, and hands on each of its steps.
bool us_record_run(UsArena *arena, const UsScenario *scenario, UsRunOptions options,
                   const UsRecordRequest *request, UsOutcome *outcome, UsError *error);

// trace.c

typedef struct UsTrace {
    UsArena *arena;
    const UsModel *model; // These two are null if nothing happened.
    const UsLayout *layout;
    US_LIST(UsStep) steps;
    US_LIST(UsFlight) flights; // In the order sent.
    US_LIST(UsTurn) turns;
    bool is_cut_short; // The run was longer than a trace keeps, so it has only the later failures.
    US_LIST(uint32_t) airborne; // Into `flights`, while recording.
    uint64_t size;              // In lines and changes.
} UsTrace;

// Runs the scenario in the trace's arena, and keeps its steps. `focus` and `violations` are as in
// UsRecordRequest.
bool us_trace_run(UsTrace *trace, const UsScenario *scenario, UsRunOptions options,
                  const char *focus, const UsViolations *violations, UsOutcome *outcome,
                  UsError *error);

// ensemble.c

// The objects that a story is about. With none, it is about all of them but the engine's own.
typedef struct UsEnsemble {
    UsArena *arena;
    const UsLayout *layout;
    US_LIST(uint32_t) objects; // In the order added.
    bool *is_member;           // By object.
} UsEnsemble;

UsEnsemble us_new_ensemble(UsArena *arena, const UsLayout *layout);
void us_ensemble_add(UsEnsemble *ensemble, uint32_t object);
void us_ensemble_add_named(UsEnsemble *ensemble, const char *text);
// The objects that a player's action reached in this step. Any other step adds none.
void us_ensemble_add_reached(UsEnsemble *ensemble, const UsStep *step);
bool us_ensemble_concerns(const UsEnsemble *ensemble, uint32_t object);
// Where `text` has the name as a whole, and not as part of a longer path or word; or null.
const char *us_find_name(const char *text, const char *name);
bool us_names_variable(const char *text, const char *name); // Or an element of it.

// wording.c

typedef struct UsWording {
    bool is_full; // These two are as in UsRecordRequest.
    const char *focus;
} UsWording;

// These write in the judge's arena. Null for an observation that a reader need not see.
const char *us_describe(const UsJudge *judge, const UsObservation *seen);
const char *us_describe_as(const UsJudge *judge, const UsObservation *seen, UsWording wording);
const char *us_describe_release(const UsJudge *judge, const UsMessage *event);
// As us_text_add_value(), but a string that holds a JSON object is spared a second layer of quotes.
void us_text_add_state(UsText *text, UsValue value, uint32_t elements_max);
// `score = 3`, or for a few elements of an array, `seats[2] = 7, seats[5] = 0`.
void us_text_add_change(UsText *text, const UsChange *change, UsWording wording);

// weight.c

UsWeight us_weigh(const UsLayout *layout, const UsObservation *seen);
uint32_t us_object_seen(const UsLayout *layout, const UsObservation *seen);
uint32_t us_object_of_message(const UsLayout *layout, const UsMessage *message);
uint32_t us_shape_of(const UsObservation *seen);
// News that nobody waits for, and that a diagram can leave out.
bool us_is_small_talk(const UsMessage *message);

#endif
