#include "cli/timekeeper.h"

#include <stdlib.h>

#define POLL_PERIOD (5 * US_MS)
#define ABANDON_AFTER_INTERRUPT (1000 * US_MS)
#define GIVE_UP_AFTER_INTERRUPT (1700 * US_MS)

void us_lock_timekeeper(Timekeeper *keeper) {
    while (atomic_exchange(&keeper->is_locked, true)) {
        us_sleep_us(US_MS);
    }
}

void us_unlock_timekeeper(Timekeeper *keeper) {
    keeper->is_locked = false;
}

static bool is_past(int64_t deadline_us, int64_t after_interrupt_us) {
    return (deadline_us != 0 && us_wall_clock_us() >= deadline_us) ||
           us_time_since_interrupt_us() >= after_interrupt_us;
}

void us_allow_runs_until(Timekeeper *keeper, int64_t abandon_at_us) {
    us_lock_timekeeper(keeper);
    keeper->abandon_at_us = abandon_at_us;
    if (!is_past(abandon_at_us, ABANDON_AFTER_INTERRUPT)) {
        us_resume_runs();
    }
    us_unlock_timekeeper(keeper);
}

void us_give_up_at(Timekeeper *keeper, int64_t give_up_at_us) {
    us_lock_timekeeper(keeper);
    keeper->give_up_at_us = give_up_at_us;
    us_unlock_timekeeper(keeper);
}

// Returns whether there is still something to watch.
static bool look(Timekeeper *keeper) {
    us_lock_timekeeper(keeper);
    const bool is_done = keeper->is_done;
    if (!is_done && is_past(keeper->give_up_at_us, GIVE_UP_AFTER_INTERRUPT)) {
        _Exit((int)keeper->give_up(keeper->context));
    }
    if (!is_done && is_past(keeper->abandon_at_us, ABANDON_AFTER_INTERRUPT)) {
        us_abandon_runs();
    }
    us_unlock_timekeeper(keeper);
    return !is_done;
}

static void work_or_watch(void *context, uint32_t thread) {
    Timekeeper *keeper = context;
    if (thread == 0) {
        keeper->work(keeper->context);
        us_lock_timekeeper(keeper);
        keeper->is_done = true;
        us_unlock_timekeeper(keeper);
    }
    while (look(keeper)) {
        us_sleep_us(POLL_PERIOD);
    }
}

void us_keep_time(Timekeeper *keeper) {
    us_run_threads(2, work_or_watch, keeper);
    us_resume_runs();
}
