// The hold model, as both kernels run it: so many events are pending, and each schedules one more
// at a random delay. With the same delays and the same order of events they end on the same clock.
#ifndef BENCH_HOLD_H
#define BENCH_HOLD_H

#include <udonsim/random.h>

enum {
    HOLD_EVENTS = 2000000
};

static inline int64_t hold_delay(UsRandom *random) {
    return 1 + (int64_t)us_random_below(random, 1000000);
}

#endif
