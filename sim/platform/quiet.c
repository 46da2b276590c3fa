// The end of a run: wait until nothing has disturbed it for `settle`, stop the timers, and let the
// links drain.
#include "sim/platform/platform.h"

enum {
    SETTLES_BEFORE_CUT_OFF = 10
};

// A short `settle` must not cut off what is merely still on its way.
#define DRAIN_TIME_MIN (150 * US_SECOND)
#define LULL (3 * US_SECOND)

static bool has_unnoticed_departure(const Sim *sim) {
    for (uint32_t i = 0; i < sim->server.members.count; i++) {
        if (sim->server.members.items[i]->presence == US_BY_ABSENT) {
            return true;
        }
    }
    return false;
}

// Those disturbances whose end is not known in advance.
static bool is_disturbed(const Sim *sim) {
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        const UsClient *client = sim->seats[seat].client;
        if (client->presence == US_BY_AWAKE && client->queued_events > 0) {
            return true;
        }
    }
    for (uint32_t i = 0; sim->server.members.count > 0 && i < sim->layout->object_count; i++) {
        if (sim->server.records[i].open_ask != 0 && !us_waits_on_sleeper(sim, i)) {
            return true;
        }
    }
    return has_unnoticed_departure(sim);
}

static bool has_unsent_business(const UsClient *client) {
    const BehaviourSpan behaviours = all_behaviours(client);
    for (const SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end;
         behaviour++) {
        if (has_unsent_data(behaviour) ||
            client->beliefs[behaviour->self.object].open_requests > 0) {
            return true;
        }
    }
    return false;
}

bool us_network_is_idle(const Sim *sim) {
    if (sim->messages_on_links > 0 || has_unnoticed_departure(sim)) {
        return false;
    }
    for (uint32_t i = 0; i < sim->server.members.count; i++) {
        const UsClient *member = sim->server.members.items[i];
        if (!is_started(member) || has_unsent_business(member)) {
            return false;
        }
    }
    return true;
}

// When a run ends must not depend on which idle frames were skipped, so frames do not count.
static UsTime next_chance_of_calm(Sim *sim) {
    UsTime next = US_NEVER;
    for (UsQueueWalk walk = us_queue_walk(&sim->queue); us_queue_step(&sim->queue, &walk);) {
        if (sim->waiting.items[walk.entry.slot].kind != US_DUE_FRAME) {
            next = us_earlier(next, walk.entry.time);
        }
    }
    return next;
}

// A game may hand an object on for ever, as a turn timer does between idle players. It is not
// stuck if it rests in between, and can be judged then.
static bool wait_for_lull(Sim *sim) {
    const UsTime end = sim->now + 3 * LULL;
    while (sim->judge.model->is_authors_world && sim->now < end && !sim->cut_off) {
        if (sim->now >= sim->disturbed_until + LULL && !is_disturbed(sim)) {
            return true;
        }
        us_run_until(sim, sim->now + LULL / 10);
        if (is_disturbed(sim)) {
            disturb_until(sim, sim->now);
        }
    }
    return false;
}

static bool wait_for_quiet(Sim *sim, UsTime last_line_at) {
    const UsTime settle = sim->settings[US_SETTLE];
    const UsTime cut_off_at =
        last_line_at + (settle > 0 ? SETTLES_BEFORE_CUT_OFF * settle : DRAIN_TIME_MIN);
    while (sim->disturbed_until < cut_off_at && !sim->cut_off) {
        const UsTime quiet_at = us_later(sim->disturbed_until + settle, sim->now);
        us_run_until(sim, sim->now < cut_off_at ? us_earlier(quiet_at, cut_off_at) : quiet_at);
        if (is_disturbed(sim)) {
            disturb_until(sim, us_earlier(next_chance_of_calm(sim), cut_off_at));
        } else if (sim->now >= sim->disturbed_until + settle) {
            return true;
        }
    }
    us_run_until(sim, cut_off_at);
    return wait_for_lull(sim);
}

static bool stops_with_timers(const Sim *sim, const UsMessage *message) {
    const bool is_stale_crash =
        message->kind == US_UP_CRASH && !client_of(sim, message->client)->membership.present;
    return message->kind == US_DUE_TIMER || message->kind == US_DUE_FRAME ||
           message->kind == US_DUE_REMOVAL || is_stale_crash;
}

static void stop_timers(Sim *sim) {
    for (UsQueueWalk walk = us_queue_walk(&sim->queue); us_queue_step(&sim->queue, &walk);) {
        if (stops_with_timers(sim, &sim->waiting.items[walk.entry.slot])) {
            us_queue_cancel(&sim->queue, walk.entry.slot);
        }
    }
    sim->timers_stopped = true;
    us_observe(sim, &(UsObservation){.kind = US_SEEN_TIMERS_STOPPED});
}

static UsTime last_pending_time(Sim *sim) {
    UsTime last = sim->now;
    for (UsQueueWalk walk = us_queue_walk(&sim->queue); us_queue_step(&sim->queue, &walk);) {
        last = us_later(last, walk.entry.time);
    }
    return last;
}

// Only what is caused from now on can keep the links busy for ever, however late the rest is due.
static bool drain(Sim *sim) {
    const UsTime cut_off_at =
        last_pending_time(sim) +
        us_later(SETTLES_BEFORE_CUT_OFF * sim->settings[US_SETTLE], DRAIN_TIME_MIN);
    while (us_queue_next_time(&sim->queue) <= cut_off_at && !sim->cut_off) {
        us_run_until(sim, us_queue_next_time(&sim->queue));
    }
    return sim->queue.count == 0;
}

void us_settle(Sim *sim, UsTime last_line_at) {
    us_glimpse_while_settling(sim);
    bool quiet = wait_for_quiet(sim, last_line_at);
    if (quiet && us_run_on(sim)) {
        quiet = wait_for_quiet(sim, sim->now);
    }
    if (quiet) {
        stop_timers(sim);
        quiet = drain(sim);
    }
    if (!sim->cut_off) {
        US_CHECK(&sim->judge, us_core_property(sim->judge.model, US_GOES_QUIET), quiet,
                 "The network should have gone quiet by now, but messages are still on their way "
                 "or waiting to be sent.");
        us_show_new_violations(sim, US_NOBODY);
    }
    sim->cut_off |= !quiet;
}
