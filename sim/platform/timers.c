// Delayed events. Each fires at its own time. But in Unity none can overtake the Updates that it
// waits for, so where frames back off, one whose frames have yet to come is held until they have.
//
// A timer's `extra` is how far it has slipped, its `count` the frames that it was given, and its
// `serial` the low bits of the frame count that it waits for.
#include "sim/platform/platform.h"

void us_call_after_frames(UsBehaviour *self, uint32_t method, UsTime delay, uint32_t frames) {
    UsClient *client = self->client;
    Sim *sim = client->sim;
    const UsTime wait = us_earlier(us_later(delay, sim->settings[US_FRAME]), 365 * US_DAY);
    us_observe_behaviour(
        sim_behaviour(self),
        &(UsObservation){.kind = US_SEEN_TIMER_SET, .what = method, .number = wait});
    if (!sim->timers_stopped) {
        const uint64_t frame =
            us_frames_back_off(client) ? us_frame_count(client) + (frames > 0 ? frames : 1) : 0;
        us_set_alarm(client, sim->now + wait,
                     (UsMessage){.kind = US_DUE_TIMER,
                                 .target = self->index,
                                 .detail = method,
                                 .serial = (uint32_t)frame,
                                 .count = frames});
    }
}

void us_call_delayed(UsBehaviour *self, uint32_t method, UsTime delay) {
    us_call_after_frames(self, method, delay, 0);
}

static void fire(UsClient *client, const UsMessage *timer) {
    us_run_method(&client->behaviours[timer->target], &(UsCall){.method = timer->detail},
                  timer->extra > 0 ? US_CAUSE_EARLY_TIMER : US_CAUSE_TIMER, US_NOBODY, 0);
}

static bool has_had_its_frames(UsClient *client, const UsMessage *timer) {
    return (uint32_t)us_frame_count(client) - timer->serial <= INT32_MAX;
}

// Those that go by the clock keep their order.
static bool waits_its_turn(const UsClient *client, const UsMessage *timer) {
    bool waits = false;
    for (uint32_t i = 0; timer->count == 0 && i < client->held_timers.count; i++) {
        waits |= client->held_timers.items[i].count == 0;
    }
    return waits;
}

void us_on_timer(UsClient *client, const UsMessage *message) {
    if (!us_frames_back_off(client) ||
        (has_had_its_frames(client, message) && !waits_its_turn(client, message))) {
        fire(client, message);
    } else {
        US_PUSH(client->sim->arena, client->held_timers, *message);
        us_want_frame(client);
    }
}

void us_fire_held_timers(UsClient *client) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < client->held_timers.count; i++) {
        const UsMessage timer = client->held_timers.items[i];
        if (has_had_its_frames(client, &timer)) {
            fire(client, &timer);
            us_end_step(client);
        } else {
            client->held_timers.items[kept++] = timer;
        }
    }
    client->held_timers.count = kept;
    client->wants_frame |= kept > 0;
}

void us_slip(UsClient *client, UsTime amount) {
    Sim *sim = client->sim;
    for (UsQueueWalk walk = us_queue_walk(&sim->queue); us_queue_step(&sim->queue, &walk);) {
        const UsTime due = walk.entry.time;
        UsMessage *timer = &sim->waiting.items[walk.entry.slot];
        if (timer->kind == US_DUE_TIMER && timer->client == client->player) {
            const UsTime room = us_earlier(sim->settings[US_FRAME] - timer->extra, due - sim->now);
            timer->extra += (uint32_t)us_earlier(amount, room);
            us_queue_move(&sim->queue, walk.entry.slot, due - us_earlier(amount, room));
        }
    }
}
