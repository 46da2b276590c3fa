// A run put into words: a list of steps, each one thing that the platform did on a client or the
// server, with all that nested in it.
#ifndef REPORTS_TRACE_TRACE_H
#define REPORTS_TRACE_TRACE_H

#include <udonsim/run.h>

enum {
    US_SERVER_LANE = US_PLAYERS_MAX // Any other lane is a seat.
};

typedef struct UsTraceLine {
    UsSeen kind;
    uint32_t depth;  // Calls open around it.
    bool is_failure; // A violation, or an `expect` that was not met.
    const char *text;
} UsTraceLine;

typedef struct UsStep {
    UsTime time;
    uint32_t lane;
    US_LIST(UsTraceLine) lines;
    UsStateRows changes; // The rows of this client's state that are now different.
    bool is_routine;     // A timer or a frame.
} UsStep;

typedef struct UsTrace {
    UsArena *arena;
    US_LIST(UsStep) steps;
    bool is_cut_short; // The run had more lines than a trace keeps.

    // While recording.
    bool step_is_open;
    uint32_t depth;
    uint64_t line_count;
    UsStateRows states[US_PLAYERS_MAX];
} UsTrace;

// Run a scenario with this watcher, in the trace's own arena.
UsWatcher us_trace_watcher(UsTrace *trace);

// wording.c. Null for an observation that a reader need not see.
const char *us_describe(const UsJudge *judge, const UsObservation *seen);

#endif
