// Simulated time is a count of microseconds since the run began.
#ifndef UDONSIM_TIME_H
#define UDONSIM_TIME_H

#include <stdint.h>

typedef int64_t UsTime;

#define US_MS INT64_C(1000)
#define US_SECOND INT64_C(1000000)
#define US_DAY (86400 * US_SECOND)
// Later than any run lasts, with room left to add a duration to it.
#define US_NEVER (INT64_MAX / 2)

static inline UsTime us_later(UsTime a, UsTime b) {
    return a > b ? a : b;
}

static inline UsTime us_earlier(UsTime a, UsTime b) {
    return a < b ? a : b;
}

#endif
