// A run put into words: a list of steps, each one thing that the platform did on a client or the
// server, with all that nested in it; the messages between steps; and the changes in each client's
// standing.
#ifndef REPORTS_TRACE_TRACE_H
#define REPORTS_TRACE_TRACE_H

#include <udonsim/run.h>

enum {
    US_SERVER_LANE = US_PLAYERS_MAX // Any other lane is a seat.
};

#define US_NO_OBJECT UINT32_MAX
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
    UsSeen kind;
    uint32_t depth; // Calls open around it.
    UsWeight weight;
    uint32_t object; // The one that it concerns, or US_NO_OBJECT.
    const char *text;
    const UsViolation *violation; // Null on any other line.
} UsTraceLine;

typedef struct UsStep {
    UsTime time;
    uint32_t lane;
    US_LIST(UsTraceLine) lines;
    UsStateRows changes; // The rows of this client's state that are now different.
    bool is_routine;     // A timer or a frame.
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

typedef struct UsTrace {
    UsArena *arena;
    const UsModel *model; // These two are null if nothing happened.
    const UsLayout *layout;
    US_LIST(UsStep) steps;
    US_LIST(UsFlight) flights; // In the order sent.
    US_LIST(UsTurn) turns;
    bool is_cut_short; // The run had more lines than a trace keeps.

    // While recording.
    bool step_is_open;
    uint32_t depth;
    uint32_t last_called; // An object, to which a write of PlayerData is put down.
    uint64_t line_count;
    uint64_t rows_read;
    US_LIST(uint32_t) airborne; // Into `flights`.
    bool is_queueing[US_PLAYERS_MAX];
    UsStateRows states[US_PLAYERS_MAX];
} UsTrace;

// Run a scenario with this watcher, in the trace's own arena.
UsWatcher us_trace_watcher(UsTrace *trace);

// wording.c

// Null for an observation that a reader need not see.
const char *us_describe(const UsJudge *judge, const UsObservation *seen);
const char *us_describe_release(const UsJudge *judge, const UsMessage *event);
// As us_text_add_value(), but a string that holds a JSON object is spared a second layer of quotes.
void us_text_add_state(UsText *text, UsValue value, uint32_t elements_max);

// weight.c

UsWeight us_weigh(const UsLayout *layout, const UsObservation *seen);
uint32_t us_object_seen(const UsLayout *layout, const UsObservation *seen);
uint32_t us_object_of_message(const UsLayout *layout, const UsMessage *message);
// News that nobody waits for, and that a diagram can leave out.
bool us_is_small_talk(const UsMessage *message);

#endif
