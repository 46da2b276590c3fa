// Delayed events and frames. A frame is scheduled only while some awake client wants one.
#include "sim/platform/platform.h"

void us_call_delayed(UsBehaviour *self, uint32_t method, UsTime delay) {
    Sim *sim = self->client->sim;
    const UsTime wait = us_earlier(us_later(delay, sim->settings[US_FRAME]), 365 * US_DAY);
    us_observe_behaviour(
        sim_behaviour(self),
        &(UsObservation){.kind = US_SEEN_TIMER_SET, .what = method, .number = wait});
    if (!sim->timers_stopped) {
        us_set_alarm(self->client, sim->now + wait,
                     (UsMessage){.kind = US_DUE_TIMER, .target = self->index, .detail = method});
    }
}

// A timer's `extra` is how far it has slipped.
void us_on_timer(UsClient *client, const UsMessage *message) {
    us_run_method(&client->behaviours[message->target], &(UsCall){.method = message->detail},
                  message->extra > 0 ? US_CAUSE_EARLY_TIMER : US_CAUSE_TIMER, US_NOBODY, 0);
}

void us_slip(UsClient *client, UsTime amount) {
    Sim *sim = client->sim;
    for (uint32_t slot = 0; slot < sim->queue.slot_count; slot++) {
        const UsTime due = us_queue_time_in(&sim->queue, slot);
        UsMessage *timer = &sim->waiting.items[slot];
        if (due != US_NEVER && timer->kind == US_DUE_TIMER && timer->client == client->player) {
            const UsTime room = us_earlier(sim->settings[US_FRAME] - timer->extra, due - sim->now);
            timer->extra += (uint32_t)us_earlier(amount, room);
            us_queue_move(&sim->queue, slot, due - us_earlier(amount, room));
        }
    }
}

void us_want_frame(UsClient *client) {
    Sim *sim = client->sim;
    client->wants_frame = true;
    if (!sim->frame_scheduled && !sim->timers_stopped) {
        const UsTime period = sim->settings[US_FRAME];
        const UsTime earliest = us_later(sim->now, sim->last_frame_at + 1);
        sim->frame_scheduled = true;
        us_schedule_frame(sim, (earliest + period - 1) / period * period);
    }
}

void us_request_update(UsBehaviour *self) {
    sim_behaviour(self)->wants_update = true;
    us_want_frame(self->client);
}

static void run_client_frame(UsClient *client) {
    us_advance_move(client);
    client->wants_frame = client->move.under_way;
    const BehaviourSpan behaviours = all_behaviours(client);
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        if (behaviour->wants_update) {
            behaviour->wants_update = false;
            us_run_callback(behaviour, US_ON_UPDATE, US_NOBODY);
        }
    }
    us_tell_of_own_data(client);
    us_end_step(client);
}

void us_run_frame(Sim *sim) {
    sim->last_frame_at = sim->now;
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        UsClient *client = sim->seats[seat].client;
        if (client->presence == US_BY_AWAKE && client->wants_frame) {
            run_client_frame(client);
        }
    }
    // Only now, so that a wish made and met within this frame does not cause another.
    sim->frame_scheduled = false;
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        UsClient *client = sim->seats[seat].client;
        if (client->presence == US_BY_AWAKE && client->wants_frame) {
            us_want_frame(client);
        }
    }
}
