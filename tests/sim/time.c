// The queue, links, delayed events and frames.
#include "tests/sim/probe.h"

#include "sim/kernel/queue.h"

Test(queue, pops_by_time_and_then_in_the_order_pushed) {
    static uint32_t pushed_as[5000]; // By slot.
    UsQueue queue = {.arena = &test_arena};
    UsRandom random = {1};
    UsTime last_time = 0;
    uint32_t last = 0;
    uint32_t popped = 0;
    for (uint32_t item = 1; item <= 5000 || queue.count > 0; item++) {
        if (item <= 5000) {
            pushed_as[us_queue_push(&queue, last_time + us_random_below(&random, 20))] = item;
        }
        if (item > 5000 || us_random_one_in(&random, 2)) {
            const UsQueueEntry next = us_queue_pop(&queue);
            cr_assert(next.time > last_time ||
                      (next.time == last_time && pushed_as[next.slot] > last));
            last_time = next.time;
            last = pushed_as[next.slot];
            popped++;
        }
    }
    cr_expect_eq(popped, 5000);
    cr_expect_eq(us_queue_next_time(&queue), US_NEVER);
}

static void expect_moves_and_cancels(uint32_t later_entries) {
    UsQueue queue = {.arena = &test_arena};
    for (uint32_t i = 0; i < later_entries; i++) {
        us_queue_push(&queue, 100);
    }
    const uint32_t moved = us_queue_push(&queue, 30);
    const uint32_t cancelled = us_queue_push(&queue, 15);
    const uint32_t kept = us_queue_push(&queue, 20);
    const uint32_t first = us_queue_push(&queue, 10);
    cr_expect_eq(us_queue_pop(&queue).slot, first);
    us_queue_cancel(&queue, cancelled);
    us_queue_move(&queue, moved, 20);
    cr_expect_eq(us_queue_push(&queue, 40), cancelled);
    cr_expect_eq(us_queue_pop(&queue).slot, moved);
    cr_expect_eq(us_queue_pop(&queue).slot, kept);
    cr_expect_eq(us_queue_pop(&queue).time, 40);
    cr_expect_eq(queue.count, later_entries);
}

// Cancels the odd entries, and moves each even one ahead of those that were visited before it.
static void expect_a_walk_to_visit_each_once(uint32_t count) {
    uint32_t visits[100] = {0};
    UsQueue queue = {.arena = &test_arena};
    for (uint32_t i = 0; i <= count; i++) {
        us_queue_push(&queue, 1000 + i);
    }
    us_queue_pop(&queue);
    for (UsQueueWalk walk = us_queue_walk(&queue); us_queue_step(&queue, &walk);) {
        const UsQueueEntry entry = walk.entry;
        cr_assert_eq(entry.time, 1000 + entry.slot);
        visits[entry.slot]++;
        if (entry.slot % 2 == 1) {
            us_queue_cancel(&queue, entry.slot);
        } else {
            us_queue_move(&queue, entry.slot, 500 - entry.slot);
        }
    }
    for (uint32_t slot = 0; slot <= count; slot++) {
        cr_expect_eq(visits[slot], slot > 0, "slot %u", slot);
    }
    UsQueueEntry entry;
    cr_expect_not(us_queue_pop_until(&queue, 499 - count, &entry));
    for (uint32_t slot = count; slot > 0; slot -= 2) {
        cr_assert(us_queue_pop_until(&queue, 500 - slot, &entry) && entry.slot == slot);
    }
    cr_expect_not(us_queue_pop_until(&queue, US_NEVER, &entry));
}

Test(queue, a_walk_visits_each_entry_once_as_they_are_cancelled_and_moved) {
    expect_a_walk_to_visit_each_once(20);
    expect_a_walk_to_visit_each_once(90);
}

Test(queue, moves_and_cancels_entries_and_reuses_their_slots) {
    for (uint32_t later = 0; later < 3 * US_QUEUE_ROW_MAX; later++) { // As a row, and as a tree.
        expect_moves_and_cancels(later);
    }
}

Test(time, an_instant_runs_events_as_scheduled_then_the_frame_then_lines) {
    expect_calls("players A B\n"
                 "0.9s    A send A others\n"
                 "0.9s    B after 100ms Tick\n"
                 "0.99s   B updates 1\n"
                 "0.99s   B after 0s Quick\n"
                 "1s      B send B self\n",
                 "B", "A B Tick Quick Update", "1s Tick, 1s A, 1s Quick, 1s Update, 1s B");
}

Test(links, lags_add_to_the_latency_and_each_line_replaces_the_last) {
    expect_calls("players A B\n"
                 "set latency 100ms\n"
                 "1s  A send B others\n"
                 "2s  A lag up 300ms\n"
                 "2s  A send B others\n"
                 "3s  B lag down 50ms\n"
                 "3s  A send B others\n"
                 "4s  A lag 10ms\n"
                 "4s  A send B others\n"
                 "5s  A note end\n",
                 "B", "B", "1.2s B, 2.5s B, 3.55s B, 4.26s B");
}

Test(links, nothing_overtakes_a_lagged_message) {
    expect_calls("players A B\n"
                 "1s    A lag up 1s\n"
                 "1s    A send A others\n"
                 "1.1s  A lag up 0s\n"
                 "1.1s  A send B others\n",
                 "B", "A B", "2.1s A, 2.1s B");
}

Test(links, lags_end_with_the_last_action) {
    expect_calls("players A B\n"
                 "1s  A lag up 1s\n"
                 "1s  B lag down 5s\n"
                 "1s  A send A others\n"
                 "9s  expect A queued = 0\n",
                 "B", "A", "2.1s A");
}

Test(links, separate_lanes_let_packets_and_events_pass_each_other) {
    expect_calls("players A B\n"
                 "assume lanes separate\n"
                 "1s    B lag packets 1s\n"
                 "1s    A write box 1\n"
                 "1.1s  A send A others\n"
                 "3s    B lag packets 0s\n"
                 "3s    B lag events 1s\n"
                 "3s    B lag down 100ms\n"
                 "3s    A send B others\n"
                 "3s    A write box 2\n"
                 "5s    A note end\n",
                 "B", "A B OnDeserialization",
                 "1.2s A, 2.12s OnDeserialization, 3.22s OnDeserialization, 4.2s B");
}

typedef struct Arrivals {
    uint32_t last_serial;
    UsTime delay_min;
    UsTime delay_max;
} Arrivals;

static void time_arrival(void *context, const UsJudge *judge, UsClient *client,
                         const UsObservation *seen) {
    (void)judge;
    (void)client;
    Arrivals *arrivals = context;
    if (seen->kind == US_SEEN_ENTER && seen->number == US_CAUSE_NETWORK) {
        cr_expect_eq(seen->serial, ++arrivals->last_serial);
        arrivals->delay_min = us_earlier(arrivals->delay_min, seen->time % US_SECOND);
        arrivals->delay_max = us_later(arrivals->delay_max, seen->time % US_SECOND);
    }
}

static uint64_t run_with_jitter(uint32_t seed) {
    UsText body = {.arena = &test_arena};
    us_text_format(&body, "players A B\nset jitter 200ms\nset jitter-seed %u\n", seed);
    for (uint32_t second = 0; second < 100; second++) {
        us_text_format(&body, "%us A send B others times 2\n", second);
    }
    const UsScenario scenario = parse(&probe_model, "t", with_header(&probe_model, body.chars));
    Arrivals arrivals = {.delay_min = US_NEVER};
    UsOutcome outcome;
    UsError error;
    cr_assert(us_run(&test_arena, &scenario,
                     (UsRunOptions){.watcher = &(UsWatcher){time_arrival, &arrivals}}, &outcome,
                     &error));
    cr_expect_eq(arrivals.last_serial, 200);
    cr_expect(arrivals.delay_min >= 100 * US_MS && arrivals.delay_min < 200 * US_MS);
    cr_expect(arrivals.delay_max > 400 * US_MS && arrivals.delay_max <= 500 * US_MS);
    return outcome.digest;
}

Test(links, jitter_is_bounded_keeps_order_and_follows_its_seed) {
    cr_expect_eq(run_with_jitter(1), run_with_jitter(1));
    cr_expect_neq(run_with_jitter(1), run_with_jitter(2));
}

Test(timers, wait_at_least_a_frame) {
    expect_calls("players A\n"
                 "set frame 25ms\n"
                 "1s  A after 1ms Tick\n"
                 "2s  A after 26ms Tick\n",
                 "A", "Tick", "1.025s Tick, 2.026s Tick");
}

Test(timers, slip_by_at_most_a_frame_in_all_and_never_into_the_past) {
    expect_calls("players A B\n"
                 "assume timer-clock drifting\n"
                 "1s      A after 1s Tick\n"
                 "1s      B after 1s Tick\n"
                 "1.1s    A slip 7ms\n"
                 "1.2s    A slip 7ms\n"
                 "3s      A after 1s Tick\n"
                 "3.998s  A slip 7ms\n",
                 NULL, "Tick", "1.99s A Tick, 2s B Tick, 3.998s A Tick");
}

Test(frames, fall_on_multiples_of_the_period_and_only_when_wanted) {
    expect_calls("players A B\n"
                 "set frame 30ms\n"
                 "1s  A updates 3\n"
                 "3s  A updates 1\n",
                 NULL, "Update", "1.02s A Update, 1.05s A Update, 1.08s A Update, 3.03s A Update");
    cr_expect_eq(play("players A\n86400s A updates 1\n").events, 1);
}

Test(frames, pass_a_sleeper_by) {
    expect_calls("players A\n"
                 "1s      A updates 2\n"
                 "1.015s  A suspend\n"
                 "2s      A wake\n",
                 "A", "Update", "1.01s Update, 2.01s Update");
}

Test(halting, stops_one_behaviour_on_one_client_but_not_its_fields) {
    expect_calls("players A B\n"
                 "1s  A refuse box\n"
                 "1s  A after 1s Tick\n"
                 "1s  A halt box\n"
                 "1s  A write box 1\n"
                 "1s  B send B all\n"
                 "2s  expect B value box = 1\n"
                 "2s  B claim box\n"
                 "2s  B write box 2\n"
                 "3s  expect A owner box = B\n"
                 "3s  expect A value box = 2\n"
                 "3s  expect A halted box = true\n"
                 "3s  expect A halted dial = false\n"
                 "3s  expect A errors = 0\n"
                 "3s  expect B halted = false\n",
                 "A", "B Tick OnPreSerialization OnOwnershipRequest OnDeserialization", "");
}
