// DateTime and DateTimeOffset, with UTC as every client's local time.
#include "model/udon/externs/dotnet/calendar.h"

#include <math.h>

#define UNIX_EPOCH (719162 * UDON_DAY)
#define FILE_EPOCH (584388 * UDON_DAY)

static int64_t days_in_month(int64_t year, int64_t month) {
    const bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 ? 28 + leap : 30 + (month + month / 8) % 2;
}

static int64_t days_before_year(int64_t year) {
    return (year - 1) * 365 + (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
}

UdonDate udon_date_of(int64_t ticks) {
    UdonDate date = {ticks / UDON_DAY / 366 + 1, 1, 0};
    while (days_before_year(date.year + 1) <= ticks / UDON_DAY) {
        date.year++;
    }
    date.day = ticks / UDON_DAY - days_before_year(date.year) + 1;
    while (date.day > days_in_month(date.year, date.month)) {
        date.day -= days_in_month(date.year, date.month++);
    }
    return date;
}

int64_t udon_date_ticks(UdonDate date) {
    if (date.year < 1 || date.year > 9999 || date.month < 1 || date.month > 12 || date.day < 1 ||
        date.day > days_in_month(date.year, date.month)) {
        return -1;
    }
    int64_t days = days_before_year(date.year) + date.day - 1;
    while (--date.month > 0) {
        days += days_in_month(date.year, date.month);
    }
    return days * UDON_DAY;
}

int64_t udon_clock_ticks(UdonCall *call, UdonValue date) {
    const uint64_t offset = udon_kind(date) == UDON_DATE_TIME_OFFSET ? date.bits[1] : 0;
    udon_within(call, date.time.ticks, 0, UDON_TICKS_MAX);
    return udon_within(call, (int64_t)(date.bits[0] + offset), 0, UDON_TICKS_MAX);
}

int64_t udon_utc_ticks(UdonCall *call) {
    const UdonHost *host = call->machine->host;
    if (host == NULL || host->utc_ticks == NULL) {
        udon_cannot_answer(call, "the host has no clock");
    }
    return host->utc_ticks(call);
}

static UdonValue date_of_kind(UdonCall *call, UdonKind kind, int64_t ticks, int64_t zone) {
    const UdonValue date =
        udon_bits(kind, (uint64_t)udon_within(call, ticks, 0, UDON_TICKS_MAX), (uint64_t)zone);
    udon_clock_ticks(call, date);
    return date;
}

// As a DateTime of that kind, or a DateTimeOffset of zero.
static UdonValue own(UdonCall *call, int64_t ticks, int64_t kind) {
    return date_of_kind(call, udon_owner_kind(call), ticks,
                        udon_owner_kind(call) == UDON_DATE_TIME ? kind : 0);
}

static int64_t checked_zone(UdonCall *call, int64_t zone) {
    if (udon_owner_kind(call) == UDON_DATE_TIME ? zone < 0 || zone > UDON_LOCAL
                                                : zone % UDON_MINUTE != 0) {
        udon_throw_bad_argument(call, "the kind or offset is not valid");
    }
    return udon_within(call, zone, -14 * UDON_HOUR, 14 * UDON_HOUR);
}

static UdonValue create(UdonCall *call) {
    static const int64_t units[][2] = {
        {UDON_HOUR, 23}, {UDON_MINUTE, 59}, {UDON_SECOND, 59}, {UDON_MILLISECOND, 999}};
    const UdonValue *args = call->args;
    const bool has_zone =
        call->count > 1 && call->external->inputs[call->count - 1].type->kind != UDON_INT32;
    int64_t ticks =
        call->count < 3
            ? args[0].integer
            : udon_date_ticks((UdonDate){args[0].integer, args[1].integer, args[2].integer});
    udon_within(call, ticks, 0, UDON_TICKS_MAX);
    for (uint32_t i = 3; i < call->count - has_zone; i++) {
        ticks += units[i - 3][0] * udon_within(call, args[i].integer, 0, units[i - 3][1]);
    }
    const int64_t zone = has_zone ? checked_zone(call, args[call->count - 1].integer) : 0;
    const bool is_offset = udon_owner_kind(call) == UDON_DATE_TIME_OFFSET;
    if (is_offset && zone != 0 && args[0].time.zone != UDON_UNSPECIFIED) {
        udon_throw_bad_argument(call, "the offset is not that of the date's kind");
    }
    return date_of_kind(call, udon_owner_kind(call), is_offset ? ticks - zone : ticks, zone);
}

typedef enum Moment {
    UTC_NOW,
    LOCAL_NOW,
    TODAY
} Moment;

static UdonValue now(UdonCall *call) {
    const int64_t ticks = udon_utc_ticks(call);
    return own(call, call->variant == TODAY ? ticks - ticks % UDON_DAY : ticks,
               call->variant == UTC_NOW ? UDON_UTC : UDON_LOCAL);
}

typedef enum Limit {
    EARLIEST,
    LATEST
} Limit;

static UdonValue limit(UdonCall *call) {
    return own(call, call->variant == LATEST ? UDON_TICKS_MAX : 0, UDON_UNSPECIFIED);
}

typedef enum Field {
    YEAR,
    MONTH,
    DAY,
    DAY_OF_YEAR,
    HOUR,
    MINUTE,
    SECOND,
    MILLISECOND,
    DAY_OF_WEEK,
    KIND
} Field;

static UdonValue field(UdonCall *call) {
    const int64_t ticks = udon_clock_ticks(call, call->args[0]);
    const UdonDate date = udon_date_of(ticks);
    const int64_t days = ticks / UDON_DAY;
    const int64_t fields[] = {
        [YEAR] = date.year,
        [MONTH] = date.month,
        [DAY] = date.day,
        [DAY_OF_YEAR] = days - days_before_year(date.year) + 1,
        [HOUR] = ticks / UDON_HOUR % 24,
        [MINUTE] = ticks / UDON_MINUTE % 60,
        [SECOND] = ticks / UDON_SECOND % 60,
        [MILLISECOND] = ticks / UDON_MILLISECOND % 1000,
        [DAY_OF_WEEK] = (days + 1) % 7,
        [KIND] = call->args[0].time.zone,
    };
    return udon_enum(call->external->result, fields[call->variant]);
}

typedef enum Count {
    TICKS,
    UTC_TICKS,
    UNIX_SECONDS,
    UNIX_MILLISECONDS,
    BINARY,
    FILE_TIME,
    FILE_TIME_UTC
} Count;

static UdonValue count(UdonCall *call) {
    const int64_t ticks = udon_clock_ticks(call, call->args[0]);
    const UdonTime time = call->args[0].time;
    const int64_t binary_kinds[] = {0, INT64_C(1) << 62, INT64_MIN};
    const int64_t counts[] = {
        [TICKS] = ticks,
        [UTC_TICKS] = time.ticks,
        [UNIX_SECONDS] = time.ticks / UDON_SECOND - UNIX_EPOCH / UDON_SECOND,
        [UNIX_MILLISECONDS] = time.ticks / UDON_MILLISECOND - UNIX_EPOCH / UDON_MILLISECOND,
        [BINARY] = ticks | binary_kinds[(uint64_t)time.zone % 3],
        [FILE_TIME] = time.ticks - FILE_EPOCH,
        [FILE_TIME_UTC] = time.ticks - FILE_EPOCH,
    };
    return udon_integer(UDON_INT64, call->variant != FILE_TIME && call->variant != FILE_TIME_UTC
                                        ? counts[call->variant]
                                        : udon_within(call, counts[call->variant], 0, INT64_MAX));
}

static UdonValue from_count(UdonCall *call) {
    static const int64_t scales[][2] = {
        [UNIX_SECONDS] = {UDON_SECOND, UNIX_EPOCH},
        [UNIX_MILLISECONDS] = {UDON_MILLISECOND, UNIX_EPOCH},
        [FILE_TIME_UTC] = {1, FILE_EPOCH},
        [FILE_TIME] = {1, FILE_EPOCH},
    };
    const int64_t unit = scales[call->variant][0];
    const int64_t epoch = scales[call->variant][1];
    const int64_t units = udon_within(call, call->args[0].integer, unit == 1 ? 0 : -epoch / unit,
                                      (UDON_TICKS_MAX - epoch) / unit);
    return own(call, epoch + units * unit, call->variant == FILE_TIME_UTC ? UDON_UTC : UDON_LOCAL);
}

static UdonValue from_binary(UdonCall *call) {
    const uint64_t kind = call->args[0].bits[0] >> 62;
    const int64_t ticks = call->args[0].integer & (INT64_MAX >> 1);
    if (ticks > UDON_TICKS_MAX && kind >= UDON_LOCAL) {
        udon_cannot_answer(call, "a local time before the year 1 depends on the time zone");
    }
    if (ticks > UDON_TICKS_MAX) {
        udon_throw_bad_argument(call, "these are not the bits of a date");
    }
    return own(call, ticks, kind > UDON_LOCAL ? UDON_LOCAL : (int64_t)kind);
}

typedef enum View {
    DATE,
    DATE_TIME,
    UTC_DATE_TIME,
    LOCAL_DATE_TIME,
    IN_UTC,
    IN_LOCAL_TIME,
    TIME_OF_DAY,
    OFFSET
} View;

static UdonValue view(UdonCall *call) {
    const UdonTime time = call->args[0].time;
    const int64_t ticks = udon_clock_ticks(call, call->args[0]);
    const int64_t kind = udon_owner_kind(call) == UDON_DATE_TIME ? time.zone : UDON_UNSPECIFIED;
    switch (call->variant) {
    case DATE: return date_of_kind(call, UDON_DATE_TIME, ticks - ticks % UDON_DAY, kind);
    case DATE_TIME: return date_of_kind(call, UDON_DATE_TIME, ticks, kind);
    case UTC_DATE_TIME:
    case LOCAL_DATE_TIME:
        return date_of_kind(call, UDON_DATE_TIME, time.ticks,
                            call->variant == UTC_DATE_TIME ? UDON_UTC : UDON_LOCAL);
    case IN_UTC:
    case IN_LOCAL_TIME:
        return own(call, time.ticks, call->variant == IN_UTC ? UDON_UTC : UDON_LOCAL);
    default:
        return udon_bits(UDON_TIME_SPAN,
                         (uint64_t)(call->variant == TIME_OF_DAY ? ticks % UDON_DAY : time.zone),
                         0);
    }
}

static UdonValue with_zone(UdonCall *call) {
    return date_of_kind(call, udon_owner_kind(call), call->args[0].time.ticks,
                        checked_zone(call, call->args[1].integer));
}

static UdonValue moved(UdonCall *call, int64_t ticks) {
    udon_clock_ticks(call, call->args[0]);
    const UdonTime time = call->args[0].time;
    return date_of_kind(call, udon_owner_kind(call),
                        (int64_t)((uint64_t)time.ticks + (uint64_t)ticks), time.zone);
}

static UdonValue add_ticks(UdonCall *call) {
    const int64_t ticks = udon_within(call, call->args[1].integer, -UDON_TICKS_MAX, UDON_TICKS_MAX);
    return moved(call, call->variant == UDON_BACKWARD ? -ticks : ticks);
}

static UdonValue add_units(UdonCall *call) {
    static const double milliseconds[] = {
        [MILLISECOND] = 1, [SECOND] = 1e3, [MINUTE] = 6e4, [HOUR] = 36e5, [DAY] = 864e5,
    };
    const double amount = call->args[1].real * milliseconds[call->variant];
    if (!(fabs(amount) < 4e14)) {
        udon_throw_out_of_range(call);
    }
    return moved(call, (int64_t)(amount + copysign(0.5, amount)) * UDON_MILLISECOND);
}

static UdonValue add_months(UdonCall *call) {
    const int64_t ticks = udon_clock_ticks(call, call->args[0]);
    UdonDate date = udon_date_of(ticks);
    const int64_t months = udon_within(
        call,
        date.year * 12 + date.month - 1 + call->args[1].integer * (call->variant == MONTH ? 1 : 12),
        12, 9999 * 12 + 11);
    const int64_t last_day = days_in_month(months / 12, months % 12 + 1);
    date = (UdonDate){months / 12, months % 12 + 1, date.day < last_day ? date.day : last_day};
    return moved(call, udon_date_ticks(date) + ticks % UDON_DAY - ticks);
}

static UdonValue difference(UdonCall *call) {
    return udon_bits(UDON_TIME_SPAN, call->args[0].bits[0] - call->args[1].bits[0], 0);
}

static UdonValue month_length(UdonCall *call) {
    const int64_t days = days_in_month(udon_within(call, call->args[0].integer, 1, 9999),
                                       udon_within(call, udon_integer_or(call, 1, 2), 1, 12));
    return call->count == 2 ? udon_int(days) : udon_bool(days == 29);
}

typedef enum Style {
    SHORT_DATE,
    LONG_DATE,
    SHORT_TIME,
    LONG_TIME
} Style;

static UdonValue to_text(UdonCall *call) {
    static const char *const formats[] = {
        [SHORT_DATE] = "d",
        [LONG_DATE] = "D",
        [SHORT_TIME] = "t",
        [LONG_TIME] = "T",
    };
    return udon_from_utf8(udon_arena(call),
                          udon_format(call, call->args[0], formats[call->variant]));
}

static bool is_date(const UdonExtern *external) {
    const UdonKind kind = external->owner->kind;
    return (kind == UDON_DATE_TIME || kind == UDON_DATE_TIME_OFFSET) &&
           strstr(external->signature, "Calendar") == NULL;
}

static const UdonCaveat in_utc = {UDON_APPROXIMATE, NULL,
                                  .text = "every player's time zone is UTC"};

static const UdonRow rows[] = {
    {"ctor", "l?e|lu|w?u|iii?iiiie|iiiiiie|iiiiiiu|iiiiiiiu", .run = create},
    {"op_Implicit", "l?e|lu|w?u|iii?iiiie|iiiiiie|iiiiiiu|iiiiiiiu", .run = create},
    {"get_UtcNow", "", .run = now, .variant = UTC_NOW, .effects = UDON_POLLS},
    {"get_Now", "", .run = now, .variant = LOCAL_NOW, .effects = UDON_POLLS, .caveat = &in_utc},
    {"get_Today", "", .run = now, .variant = TODAY, .effects = UDON_POLLS, .caveat = &in_utc},
    {"get_MinValue", "", .run = limit, .variant = EARLIEST},
    {"get_MaxValue", "", .run = limit, .variant = LATEST},
    {"get_Year", ".>o", .run = field, .variant = YEAR},
    {"get_Month", ".>o", .run = field, .variant = MONTH},
    {"get_Day", ".>o", .run = field, .variant = DAY},
    {"get_DayOfYear", ".>o", .run = field, .variant = DAY_OF_YEAR},
    {"get_Hour", ".>o", .run = field, .variant = HOUR},
    {"get_Minute", ".>o", .run = field, .variant = MINUTE},
    {"get_Second", ".>o", .run = field, .variant = SECOND},
    {"get_Millisecond", ".>o", .run = field, .variant = MILLISECOND},
    {"get_DayOfWeek", ".>o", .run = field, .variant = DAY_OF_WEEK},
    {"get_Kind", ".>o", .run = field, .variant = KIND},
    {"get_Ticks", ".", .run = count, .variant = TICKS},
    {"get_UtcTicks", ".", .run = count, .variant = UTC_TICKS},
    {"ToUnixTimeSeconds", ".", .run = count, .variant = UNIX_SECONDS},
    {"ToUnixTimeMilliseconds", ".", .run = count, .variant = UNIX_MILLISECONDS},
    {"ToBinary", ".", .run = count, .variant = BINARY},
    {"ToFileTime", ".", .run = count, .variant = FILE_TIME, .caveat = &in_utc},
    {"ToFileTimeUtc", ".", .run = count, .variant = FILE_TIME_UTC},
    {"FromUnixTimeSeconds", "l", .run = from_count, .variant = UNIX_SECONDS},
    {"FromUnixTimeMilliseconds", "l", .run = from_count, .variant = UNIX_MILLISECONDS},
    {"FromFileTimeUtc", "l", .run = from_count, .variant = FILE_TIME_UTC},
    {"FromFileTime", "l", .run = from_count, .variant = FILE_TIME, .caveat = &in_utc},
    {"FromBinary", "l", .run = from_binary},
    {"get_Date", ".", .run = view, .variant = DATE},
    {"get_DateTime", ".", .run = view, .variant = DATE_TIME},
    {"get_UtcDateTime", ".", .run = view, .variant = UTC_DATE_TIME},
    {"get_LocalDateTime", ".", .run = view, .variant = LOCAL_DATE_TIME, .caveat = &in_utc},
    {"ToUniversalTime", ".", .run = view, .variant = IN_UTC, .caveat = &in_utc},
    {"ToLocalTime", ".", .run = view, .variant = IN_LOCAL_TIME, .caveat = &in_utc},
    {"get_TimeOfDay", ".", .run = view, .variant = TIME_OF_DAY},
    {"get_Offset", ".", .run = view, .variant = OFFSET},
    {"SpecifyKind", "@e|.u", .run = with_zone},
    {"ToOffset", "@e|.u", .run = with_zone},
    {"Subtract", ".u|@u|.l", .run = add_ticks, .variant = UDON_BACKWARD},
    {"op_Subtraction", ".u|@u|.l", .run = add_ticks, .variant = UDON_BACKWARD},
    {"Add", ".u|@u|.l", .run = add_ticks, .variant = UDON_FORWARD},
    {"op_Addition", ".u|@u|.l", .run = add_ticks, .variant = UDON_FORWARD},
    {"AddTicks", ".u|@u|.l", .run = add_ticks, .variant = UDON_FORWARD},
    {"AddMilliseconds", ".d", .run = add_units, .variant = MILLISECOND},
    {"AddSeconds", ".d", .run = add_units, .variant = SECOND},
    {"AddMinutes", ".d", .run = add_units, .variant = MINUTE},
    {"AddHours", ".d", .run = add_units, .variant = HOUR},
    {"AddDays", ".d", .run = add_units, .variant = DAY},
    {"AddMonths", ".i", .run = add_months, .variant = MONTH},
    {"AddYears", ".i", .run = add_months, .variant = YEAR},
    {"Subtract", ".@|@@", .run = difference},
    {"op_Subtraction", ".@|@@", .run = difference},
    {"DaysInMonth", "i?i", .run = month_length},
    {"IsLeapYear", "i?i", .run = month_length},
    {"ToShortDateString", ".", .run = to_text, .variant = SHORT_DATE},
    {"ToLongDateString", ".", .run = to_text, .variant = LONG_DATE},
    {"ToShortTimeString", ".", .run = to_text, .variant = SHORT_TIME},
    {"ToLongTimeString", ".", .run = to_text, .variant = LONG_TIME},
};

const UdonTable udon_date_time_tables[] = {
    {.covers = is_date, UDON_ROWS(rows)},
    {0},
};
