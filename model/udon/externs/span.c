// TimeSpan and Stopwatch. A stopwatch reads the simulated clock, which stands still within an
// event.
#include "model/udon/externs/calendar.h"

#include <math.h>

static const int64_t units[] = {UDON_DAY, UDON_HOUR, UDON_MINUTE, UDON_SECOND, UDON_MILLISECOND};

static UdonValue span(int64_t ticks) {
    return udon_bits(UDON_TIME_SPAN, (uint64_t)ticks, 0);
}

static UdonValue from_ticks(UdonCall *call) {
    return span(call->args[0].integer);
}

static UdonValue create(UdonCall *call) {
    int64_t milliseconds = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        milliseconds += call->args[i].integer * (units[i + (call->count == 3)] / UDON_MILLISECOND);
    }
    const int64_t limit = INT64_MAX / UDON_MILLISECOND;
    return span(udon_within(call, milliseconds, -limit, limit) * UDON_MILLISECOND);
}

static UdonValue from_units(UdonCall *call) {
    const int64_t scale = units[call->variant] / UDON_MILLISECOND;
    const double milliseconds =
        call->args[0].real * (double)scale + copysign(0.5, call->args[0].real);
    if (isnan(milliseconds)) {
        udon_throw_bad_argument(call, "a time span cannot be NaN");
    }
    if (fabs(milliseconds) > 922337203685477.0) {
        udon_throw_overflow(call);
    }
    return span((int64_t)milliseconds * UDON_MILLISECOND);
}

static UdonValue field(UdonCall *call) {
    const int64_t ticks = call->args[0].integer;
    return udon_int((call->variant == 0 ? ticks : ticks % units[call->variant - 1]) /
                    units[call->variant]);
}

static UdonValue total(UdonCall *call) {
    const double in_units = (double)call->args[0].integer * (1 / (double)units[call->variant]);
    return udon_double(call->variant == 4
                           ? fmax(fmin(in_units, 922337203685477.0), -922337203685477.0)
                           : in_units);
}

static UdonValue ticks(UdonCall *call) {
    return udon_integer(UDON_INT64,
                        call->count > 0 ? call->args[0].integer : units[call->variant % 5]);
}

static UdonValue constant(UdonCall *call) {
    return span(call->variant == 0 ? 0 : call->variant == 1 ? INT64_MIN : INT64_MAX);
}

static UdonValue sum(UdonCall *call, int64_t a, int64_t b, bool subtract) {
    int64_t result;
    if (subtract ? __builtin_sub_overflow(a, b, &result) : __builtin_add_overflow(a, b, &result)) {
        udon_throw_overflow(call);
    }
    return span(result);
}

static UdonValue add(UdonCall *call) {
    return sum(call, call->args[0].integer, call->args[1].integer, call->variant >= 2);
}

static UdonValue with_sign(UdonCall *call) {
    const int64_t x = call->args[0].integer;
    return sum(call, 0, x, call->variant < 2 || (call->variant == 2 && x < 0));
}

static UdonValue new_stopwatch(UdonCall *call) {
    UdonStopwatch *watch = US_NEW(udon_arena(call), UdonStopwatch, 1);
    watch->running = call->variant == 1;
    watch->started_ticks = watch->running ? udon_utc_ticks(call) : 0;
    return udon_pointer(UDON_STOPWATCH, watch);
}

static int64_t elapsed(UdonCall *call) {
    const UdonStopwatch *watch = call->args[0].stopwatch;
    return watch->elapsed_ticks +
           (watch->running ? udon_utc_ticks(call) - watch->started_ticks : 0);
}

static UdonValue operate(UdonCall *call) {
    *call->args[0].stopwatch =
        (UdonStopwatch){.running = call->variant % 2 == 1,
                        .started_ticks = udon_utc_ticks(call),
                        .elapsed_ticks = call->variant < 2 ? elapsed(call) : 0};
    return udon_null();
}

static UdonValue read_stopwatch(UdonCall *call) {
    const int64_t time = elapsed(call);
    const UdonValue readings[] = {span(time), udon_integer(UDON_INT64, time),
                                  udon_integer(UDON_INT64, time / UDON_MILLISECOND),
                                  udon_bool(call->args[0].stopwatch->running)};
    return readings[call->variant];
}

static UdonValue timestamp(UdonCall *call) {
    return udon_integer(UDON_INT64, call->variant == 0 ? udon_utc_ticks(call) : UDON_SECOND);
}

bool udon_span_family(UdonExtern *external) {
    static const UdonMethod spans[] = {
        {"ctor FromTicks", "l", from_ticks},
        {"ctor", "iii?ii", create},
        {"FromDays FromHours FromMinutes FromSeconds FromMilliseconds", "d", from_units},
        {"get_Days get_Hours get_Minutes get_Seconds get_Milliseconds", ".", field},
        {"get_TotalDays get_TotalHours get_TotalMinutes get_TotalSeconds get_TotalMilliseconds",
         ".", total},
        {"get_Ticks", ".", ticks},
        {"get_TicksPerDay get_TicksPerHour get_TicksPerMinute get_TicksPerSecond "
         "get_TicksPerMillisecond",
         "", ticks},
        {"get_Zero get_MinValue get_MaxValue", "", constant},
        {"Add op_Addition Subtract op_Subtraction", ".u|uu", add},
        {"Negate op_UnaryNegation Duration op_UnaryPlus", ".|u", with_sign},
    };
    static const UdonMethod watches[] = {
        {"ctor StartNew", "", new_stopwatch},
        {"Stop Start Reset Restart", ".", operate},
        {"get_Elapsed get_ElapsedTicks get_ElapsedMilliseconds get_IsRunning", ".", read_stopwatch},
        {"GetTimestamp get_Frequency", "", timestamp},
    };
    const UdonKind kind = external->owner->kind;
    return kind == UDON_TIME_SPAN ? UDON_BIND(external, spans)
                                  : kind == UDON_STOPWATCH && UDON_BIND(external, watches);
}
