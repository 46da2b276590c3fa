// System.Diagnostics.Stopwatch, which reads the simulated clock.
#include "model/udon/externs/dotnet/calendar.h"

typedef enum Operation {
    STOP,
    START,
    RESET,
    RESTART
} Operation;

static UdonValue new_stopwatch(UdonCall *call) {
    UdonStopwatch *watch = US_NEW(udon_arena(call), UdonStopwatch, 1);
    watch->running = call->variant == START;
    watch->started_ticks = watch->running ? udon_utc_ticks(call) : 0;
    return udon_pointer(UDON_STOPWATCH, watch);
}

static int64_t elapsed(UdonCall *call) {
    const UdonStopwatch *watch = call->args[0].stopwatch;
    return watch->elapsed_ticks +
           (watch->running ? udon_utc_ticks(call) - watch->started_ticks : 0);
}

static UdonValue operate(UdonCall *call) {
    *call->args[0].stopwatch = (UdonStopwatch){
        .running = call->variant == START || call->variant == RESTART,
        .started_ticks = udon_utc_ticks(call),
        .elapsed_ticks = call->variant == STOP || call->variant == START ? elapsed(call) : 0};
    return udon_null();
}

typedef enum Reading {
    ELAPSED,
    TICKS,
    MILLISECONDS,
    IS_RUNNING
} Reading;

static UdonValue read_stopwatch(UdonCall *call) {
    const int64_t time = elapsed(call);
    const UdonValue readings[] = {
        [ELAPSED] = udon_bits(UDON_TIME_SPAN, (uint64_t)time, 0),
        [TICKS] = udon_integer(UDON_INT64, time),
        [MILLISECONDS] = udon_integer(UDON_INT64, time / UDON_MILLISECOND),
        [IS_RUNNING] = udon_bool(call->args[0].stopwatch->running),
    };
    return readings[call->variant];
}

typedef enum Clock {
    NOW,
    FREQUENCY
} Clock;

static UdonValue timestamp(UdonCall *call) {
    return udon_integer(UDON_INT64, call->variant == NOW ? udon_utc_ticks(call) : UDON_SECOND);
}

static const UdonCaveat stands_still = {UDON_APPROXIMATE, NULL,
                                        .text = "the clock stands still within an event"};

static const UdonRow rows[] = {
    {"ctor", "", .run = new_stopwatch, .variant = STOP},
    {"StartNew", "", .run = new_stopwatch, .variant = START, .effects = UDON_POLLS},
    {"Stop", ".", .run = operate, .variant = STOP,
     .effects = UDON_READS | UDON_WRITES | UDON_POLLS},
    {"Start", ".", .run = operate, .variant = START,
     .effects = UDON_READS | UDON_WRITES | UDON_POLLS},
    {"Reset", ".", .run = operate, .variant = RESET,
     .effects = UDON_READS | UDON_WRITES | UDON_POLLS},
    {"Restart", ".", .run = operate, .variant = RESTART,
     .effects = UDON_READS | UDON_WRITES | UDON_POLLS},
    {"get_Elapsed", ".", .run = read_stopwatch, .variant = ELAPSED,
     .effects = UDON_READS | UDON_POLLS, .caveat = &stands_still},
    {"get_ElapsedTicks", ".", .run = read_stopwatch, .variant = TICKS,
     .effects = UDON_READS | UDON_POLLS, .caveat = &stands_still},
    {"get_ElapsedMilliseconds", ".", .run = read_stopwatch, .variant = MILLISECONDS,
     .effects = UDON_READS | UDON_POLLS, .caveat = &stands_still},
    {"get_IsRunning", ".", .run = read_stopwatch, .variant = IS_RUNNING, .effects = UDON_READS},
    {"GetTimestamp", "", .run = timestamp, .variant = NOW, .effects = UDON_POLLS,
     .caveat = &stands_still},
    {"get_Frequency", "", .run = timestamp, .variant = FREQUENCY},
};

const UdonTable udon_stopwatch_tables[] = {
    {"SystemDiagnosticsStopwatch", UDON_ROWS(rows)},
    {0},
};
