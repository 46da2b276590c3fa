// The event queue against ns-3's, on the hold model.
#include "bench/bench.h"
#include "bench/hold.h"
#include "sim/kernel/queue.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct Hold {
    uint32_t pending;
    UsTime *final_clock;
} Hold;

static double read_kernel(Bench *bench, const void *subject) {
    const Hold *hold = subject;
    UsQueue queue = {.arena = &bench->arena};
    UsRandom delays = {0};
    UsTime now = 0;
    for (uint32_t i = 0; i < hold->pending; i++) {
        us_queue_push(&queue, hold_delay(&delays));
    }
    const double began_at = bench_cpu_s();
    for (uint32_t i = 0; i < HOLD_EVENTS; i++) {
        now = us_queue_pop(&queue).time;
        us_queue_push(&queue, now + hold_delay(&delays));
    }
    *hold->final_clock = now;
    return HOLD_EVENTS / (bench_cpu_s() - began_at);
}

static double read_peer(Bench *bench, const void *subject) {
    const Hold *hold = subject;
    const char *const arguments[] = {us_format(&bench->arena, "%" PRIu32, hold->pending), NULL};
    char *rest = NULL;
    const UsTime clock = strtoll(bench_run(bench, "ns3-hold", arguments).output, &rest, 10);
    if (hold->final_clock != NULL && clock != *hold->final_clock) {
        bench_fail("ns-3 ended at %" PRId64 " and the kernel at %" PRId64, clock,
                   *hold->final_clock);
    }
    return HOLD_EVENTS / strtod(rest, NULL);
}

Gauge bench_peer(void) {
    static const Hold hold = {.pending = 64};
    return (Gauge){read_peer, &hold};
}

void bench_kernel(Bench *bench) {
    static const uint32_t sizes[] = {64, 4096};
    UsArena *arena = &bench->arena;
    for (uint32_t i = 0; i < US_COUNT(sizes); i++) {
        UsTime final_clock = 0;
        const Hold hold = {sizes[i], &final_clock};
        const Pair rates =
            bench_compare(bench, (Gauge){read_kernel, &hold}, (Gauge){read_peer, &hold});
        const char *measure =
            us_format(arena, "Kernel against ns-3, %" PRIu32 " pending", sizes[i]);
        bench_add_ratio(bench, measure, rates);
    }
}
