// DateTime and DateTimeOffset, with UTC as every client's local time.
#include "model/udon/externs/calendar.h"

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
        udon_unsupported(call, "the host has no clock");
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

static UdonValue now(UdonCall *call) {
    const int64_t ticks = udon_utc_ticks(call);
    return own(call, call->variant == 2 ? ticks - ticks % UDON_DAY : ticks,
               call->variant == 0 ? UDON_UTC : UDON_LOCAL);
}

static UdonValue limit(UdonCall *call) {
    return own(call, call->variant * UDON_TICKS_MAX, UDON_UNSPECIFIED);
}

static UdonValue field(UdonCall *call) {
    const int64_t ticks = udon_clock_ticks(call, call->args[0]);
    const UdonDate date = udon_date_of(ticks);
    const int64_t days = ticks / UDON_DAY;
    const int64_t fields[] = {date.year,
                              date.month,
                              date.day,
                              days - days_before_year(date.year) + 1,
                              ticks / UDON_HOUR % 24,
                              ticks / UDON_MINUTE % 60,
                              ticks / UDON_SECOND % 60,
                              ticks / UDON_MILLISECOND % 1000,
                              (days + 1) % 7,
                              call->args[0].time.zone};
    return udon_enum(call->external->result, fields[call->variant]);
}

static UdonValue count(UdonCall *call) {
    const int64_t ticks = udon_clock_ticks(call, call->args[0]);
    const UdonTime time = call->args[0].time;
    const int64_t binary_kinds[] = {0, INT64_C(1) << 62, INT64_MIN};
    const int64_t counts[] = {ticks,
                              time.ticks,
                              time.ticks / UDON_SECOND - UNIX_EPOCH / UDON_SECOND,
                              time.ticks / UDON_MILLISECOND - UNIX_EPOCH / UDON_MILLISECOND,
                              ticks | binary_kinds[(uint64_t)time.zone % 3],
                              time.ticks - FILE_EPOCH,
                              time.ticks - FILE_EPOCH};
    return udon_integer(UDON_INT64, call->variant < 5
                                        ? counts[call->variant]
                                        : udon_within(call, counts[call->variant], 0, INT64_MAX));
}

static UdonValue from_count(UdonCall *call) {
    static const int64_t scales[][2] = {{UDON_SECOND, UNIX_EPOCH},
                                        {UDON_MILLISECOND, UNIX_EPOCH},
                                        {1, FILE_EPOCH},
                                        {1, FILE_EPOCH}};
    const int64_t unit = scales[call->variant][0];
    const int64_t epoch = scales[call->variant][1];
    const int64_t units = udon_within(call, call->args[0].integer, unit == 1 ? 0 : -epoch / unit,
                                      (UDON_TICKS_MAX - epoch) / unit);
    return own(call, epoch + units * unit, call->variant == 2 ? UDON_UTC : UDON_LOCAL);
}

static UdonValue from_binary(UdonCall *call) {
    const uint64_t kind = call->args[0].bits[0] >> 62;
    const int64_t ticks = call->args[0].integer & (INT64_MAX >> 1);
    if (ticks > UDON_TICKS_MAX && kind >= UDON_LOCAL) {
        udon_unsupported(call, "a local time before the year 1 depends on the time zone");
    }
    if (ticks > UDON_TICKS_MAX) {
        udon_throw_bad_argument(call, "these are not the bits of a date");
    }
    return own(call, ticks, kind > UDON_LOCAL ? UDON_LOCAL : (int64_t)kind);
}

static UdonValue engine(UdonCall *call) {
    const UdonTime time = call->args[0].time;
    const int64_t ticks = udon_clock_ticks(call, call->args[0]);
    const int64_t kind = udon_owner_kind(call) == UDON_DATE_TIME ? time.zone : UDON_UNSPECIFIED;
    switch (call->variant) {
    case 0: return date_of_kind(call, UDON_DATE_TIME, ticks - ticks % UDON_DAY, kind);
    case 1: return date_of_kind(call, UDON_DATE_TIME, ticks, kind);
    case 2:
    case 3: return date_of_kind(call, UDON_DATE_TIME, time.ticks, call->variant - 1);
    case 4:
    case 5: return own(call, time.ticks, call->variant - 3);
    default:
        return udon_bits(UDON_TIME_SPAN,
                         (uint64_t)(call->variant == 6 ? ticks % UDON_DAY : time.zone), 0);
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
    return moved(call, call->variant < 2 ? -ticks : ticks);
}

static UdonValue add_units(UdonCall *call) {
    static const double milliseconds[] = {1, 1e3, 6e4, 36e5, 864e5};
    const double amount = call->args[1].real * milliseconds[call->variant];
    if (!(fabs(amount) < 4e14)) {
        udon_throw_out_of_range(call);
    }
    return moved(call, (int64_t)(amount + copysign(0.5, amount)) * UDON_MILLISECOND);
}

static UdonValue add_months(UdonCall *call) {
    const int64_t ticks = udon_clock_ticks(call, call->args[0]);
    UdonDate date = udon_date_of(ticks);
    const int64_t months = udon_within(call,
                                       date.year * 12 + date.month - 1 +
                                           call->args[1].integer * (call->variant == 0 ? 1 : 12),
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

static UdonValue to_text(UdonCall *call) {
    static const char *const formats[] = {"d", "D", "t", "T"};
    return udon_from_utf8(udon_arena(call),
                          udon_format(call, call->args[0], formats[call->variant]));
}

bool udon_date_family(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"ctor op_Implicit", "l?e|lu|w?u|iii?iiiie|iiiiiie|iiiiiiu|iiiiiiiu", create},
        {"get_UtcNow get_Now get_Today", "", now},
        {"get_MinValue get_MaxValue", "", limit},
        {"get_Year get_Month get_Day get_DayOfYear get_Hour get_Minute get_Second get_Millisecond "
         "get_DayOfWeek get_Kind",
         ".>o", field},
        {"get_Ticks get_UtcTicks ToUnixTimeSeconds ToUnixTimeMilliseconds ToBinary ToFileTime "
         "ToFileTimeUtc",
         ".", count},
        {"FromUnixTimeSeconds FromUnixTimeMilliseconds FromFileTimeUtc FromFileTime", "l",
         from_count},
        {"FromBinary", "l", from_binary},
        {"get_Date get_DateTime get_UtcDateTime get_LocalDateTime ToUniversalTime ToLocalTime "
         "get_TimeOfDay get_Offset",
         ".", engine},
        {"SpecifyKind ToOffset", "@e|.u", with_zone},
        {"Subtract op_Subtraction Add op_Addition AddTicks", ".u|@u|.l", add_ticks},
        {"AddMilliseconds AddSeconds AddMinutes AddHours AddDays", ".d", add_units},
        {"AddMonths AddYears", ".i", add_months},
        {"Subtract op_Subtraction", ".@|@@", difference},
        {"DaysInMonth IsLeapYear", "i?i", month_length},
        {"ToShortDateString ToLongDateString ToShortTimeString ToLongTimeString", ".", to_text},
    };
    const UdonKind kind = external->owner->kind;
    return (kind == UDON_DATE_TIME || kind == UDON_DATE_TIME_OFFSET) &&
           strstr(external->signature, "Calendar") == NULL && UDON_BIND(external, methods);
}
