// What DateTime, DateTimeOffset and TimeSpan share.
#ifndef MODEL_UDON_EXTERNS_DOTNET_CALENDAR_H
#define MODEL_UDON_EXTERNS_DOTNET_CALENDAR_H

#include "model/udon/externs/families.h"

#define UDON_MILLISECOND INT64_C(10000)
#define UDON_SECOND (1000 * UDON_MILLISECOND)
#define UDON_MINUTE (60 * UDON_SECOND)
#define UDON_HOUR (60 * UDON_MINUTE)
#define UDON_DAY (24 * UDON_HOUR)
#define UDON_TICKS_MAX (3652059 * UDON_DAY - 1)

// DateTimeKind.
enum {
    UDON_UNSPECIFIED,
    UDON_UTC,
    UDON_LOCAL
};

typedef struct UdonDate {
    int64_t year;
    int64_t month;
    int64_t day;
} UdonDate;

UdonDate udon_date_of(int64_t ticks);
int64_t udon_date_ticks(UdonDate date); // -1 if there is no such day.
// What the clocks show: a DateTimeOffset's ticks with its offset added.
int64_t udon_clock_ticks(UdonCall *call, UdonValue date);
int64_t udon_utc_ticks(UdonCall *call);
void udon_format_time(UdonCall *call, UsText *text, UdonValue time, const char *format);

#endif
