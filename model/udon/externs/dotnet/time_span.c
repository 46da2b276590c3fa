// System.TimeSpan.
#include "model/udon/externs/dotnet/calendar.h"

#include <math.h>

// Largest first, so that each is a part of the one before.
typedef enum Unit {
    DAYS,
    HOURS,
    MINUTES,
    SECONDS,
    MILLISECONDS
} Unit;

static const int64_t units[] = {[DAYS] = UDON_DAY,
                                [HOURS] = UDON_HOUR,
                                [MINUTES] = UDON_MINUTE,
                                [SECONDS] = UDON_SECOND,
                                [MILLISECONDS] = UDON_MILLISECOND};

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
    return udon_int((call->variant == DAYS ? ticks : ticks % units[call->variant - 1]) /
                    units[call->variant]);
}

static UdonValue total(UdonCall *call) {
    const double in_units = (double)call->args[0].integer * (1 / (double)units[call->variant]);
    return udon_double(call->variant == MILLISECONDS
                           ? fmax(fmin(in_units, 922337203685477.0), -922337203685477.0)
                           : in_units);
}

static UdonValue ticks(UdonCall *call) {
    return udon_integer(UDON_INT64, call->count > 0 ? call->args[0].integer : units[call->variant]);
}

typedef enum Constant {
    ZERO,
    LEAST,
    GREATEST
} Constant;

static UdonValue constant(UdonCall *call) {
    return span(call->variant == ZERO ? 0 : call->variant == LEAST ? INT64_MIN : INT64_MAX);
}

static UdonValue sum(UdonCall *call, int64_t a, int64_t b, bool subtract) {
    int64_t result;
    if (subtract ? __builtin_sub_overflow(a, b, &result) : __builtin_add_overflow(a, b, &result)) {
        udon_throw_overflow(call);
    }
    return span(result);
}

static UdonValue add(UdonCall *call) {
    return sum(call, call->args[0].integer, call->args[1].integer, call->variant == UDON_BACKWARD);
}

typedef enum Sign {
    NEGATED,
    ABSOLUTE,
    UNCHANGED
} Sign;

static UdonValue with_sign(UdonCall *call) {
    const int64_t x = call->args[0].integer;
    return sum(call, 0, x, call->variant == NEGATED || (call->variant == ABSOLUTE && x < 0));
}

static const UdonRow rows[] = {
    {"ctor", "l", .run = from_ticks},
    {"FromTicks", "l", .run = from_ticks},
    {"ctor", "iii?ii", .run = create},
    {"FromDays", "d", .run = from_units, .variant = DAYS},
    {"FromHours", "d", .run = from_units, .variant = HOURS},
    {"FromMinutes", "d", .run = from_units, .variant = MINUTES},
    {"FromSeconds", "d", .run = from_units, .variant = SECONDS},
    {"FromMilliseconds", "d", .run = from_units, .variant = MILLISECONDS},
    {"get_Days", ".", .run = field, .variant = DAYS},
    {"get_Hours", ".", .run = field, .variant = HOURS},
    {"get_Minutes", ".", .run = field, .variant = MINUTES},
    {"get_Seconds", ".", .run = field, .variant = SECONDS},
    {"get_Milliseconds", ".", .run = field, .variant = MILLISECONDS},
    {"get_TotalDays", ".", .run = total, .variant = DAYS},
    {"get_TotalHours", ".", .run = total, .variant = HOURS},
    {"get_TotalMinutes", ".", .run = total, .variant = MINUTES},
    {"get_TotalSeconds", ".", .run = total, .variant = SECONDS},
    {"get_TotalMilliseconds", ".", .run = total, .variant = MILLISECONDS},
    {"get_Ticks", ".", .run = ticks},
    {"get_TicksPerDay", "", .run = ticks, .variant = DAYS},
    {"get_TicksPerHour", "", .run = ticks, .variant = HOURS},
    {"get_TicksPerMinute", "", .run = ticks, .variant = MINUTES},
    {"get_TicksPerSecond", "", .run = ticks, .variant = SECONDS},
    {"get_TicksPerMillisecond", "", .run = ticks, .variant = MILLISECONDS},
    {"get_Zero", "", .run = constant, .variant = ZERO},
    {"get_MinValue", "", .run = constant, .variant = LEAST},
    {"get_MaxValue", "", .run = constant, .variant = GREATEST},
    {"Add", ".u|uu", .run = add, .variant = UDON_FORWARD},
    {"op_Addition", ".u|uu", .run = add, .variant = UDON_FORWARD},
    {"Subtract", ".u|uu", .run = add, .variant = UDON_BACKWARD},
    {"op_Subtraction", ".u|uu", .run = add, .variant = UDON_BACKWARD},
    {"Negate", ".|u", .run = with_sign, .variant = NEGATED},
    {"op_UnaryNegation", ".|u", .run = with_sign, .variant = NEGATED},
    {"Duration", ".|u", .run = with_sign, .variant = ABSOLUTE},
    {"op_UnaryPlus", ".|u", .run = with_sign, .variant = UNCHANGED},
};

const UdonTable udon_time_span_tables[] = {
    {"SystemTimeSpan", UDON_ROWS(rows)},
    {0},
};
