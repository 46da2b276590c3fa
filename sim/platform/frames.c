// Frames. Each client has a timetable of them, on multiples of `frame`. Under `idle-frame` the gaps
// grow from the moment at which the client was last roused, by an action of its player or by the
// first message after anyone's action. Further messages leave it alone, so that a heartbeat cannot
// keep the rate up.
//
// A frame is put in the queue only while some awake client wants one, but the timetable never
// depends on that: a frame that nobody wanted is counted as if it had run.
#include "sim/platform/platform.h"

#include <assert.h>

static UsTime longest_gap(const Sim *sim) {
    const UsTime period = sim->settings[US_FRAME];
    const UsTime idle = sim->settings[US_IDLE_FRAME];
    return idle > period ? idle / period * period : period;
}

// Each gap is half of the time since the client was roused.
static const Timetable *timetable_of(UsClient *client) {
    const Sim *sim = client->sim;
    Timetable *frames = &client->frames;
    const UsTime through = us_later(sim->now - 1, sim->last_frame_at);
    while (frames->next_at <= through) {
        const UsTime period = sim->settings[US_FRAME];
        const UsTime longest = longest_gap(sim);
        const UsTime calm = frames->next_at - frames->roused_at;
        const bool is_steady = longest == period || calm >= 2 * longest;
        const UsTime gap = is_steady ? longest : us_later(calm / 2 / period * period, period);
        const int64_t more = is_steady ? (through - frames->next_at) / gap : 0;
        frames->length = more > 0 ? gap : us_later(frames->next_at - frames->latest_at, period);
        frames->latest_at = frames->next_at + more * gap;
        frames->next_at = frames->latest_at + gap;
        frames->count += 1 + (uint64_t)more;
    }
    assert(frames->latest_at <= sim->now && sim->now <= frames->next_at);
    return frames;
}

uint64_t us_frame_count(UsClient *client) {
    return timetable_of(client)->count;
}

UsTime us_frame_length(UsClient *client) {
    return us_later(timetable_of(client)->length, client->sim->settings[US_FRAME]);
}

bool us_frames_back_off(const UsClient *client) {
    return client->sim->frames_back_off;
}

void us_want_frame(UsClient *client) {
    Sim *sim = client->sim;
    client->wants_frame = true;
    if (sim->timers_stopped || (sim->frame_scheduled && !us_frames_back_off(client))) {
        return;
    }
    const UsTime next_at = timetable_of(client)->next_at;
    if (sim->frame_scheduled && next_at < sim->frame_due_at) {
        us_queue_cancel(&sim->queue, sim->frame_slot);
        sim->frame_scheduled = false;
    }
    if (!sim->frame_scheduled) {
        sim->frame_scheduled = true;
        sim->frame_due_at = next_at;
        sim->frame_slot = us_schedule_frame(sim, next_at);
    }
}

static void rouse(UsClient *client) {
    const Sim *sim = client->sim;
    const UsTime period = sim->settings[US_FRAME];
    const UsTime earliest = us_later(sim->now, sim->last_frame_at + 1);
    timetable_of(client);
    client->frames.next_at = client->frames.roused_at = (earliest + period - 1) / period * period;
    if (client->wants_frame) {
        us_want_frame(client);
    }
}

void us_rouse_for_action(UsClient *client) {
    client->sim->action_count++;
    if (us_frames_back_off(client)) {
        rouse(client);
    }
}

void us_rouse_for_message(UsClient *client) {
    if (us_frames_back_off(client) && client->frames.actions_heard != client->sim->action_count) {
        client->frames.actions_heard = client->sim->action_count;
        rouse(client);
    }
}

void us_request_update(UsBehaviour *self) {
    UsClient *client = self->client;
    if (client->updaters_end == 0 || self->index < client->first_updater) {
        client->first_updater = self->index;
    }
    if (self->index >= client->updaters_end) {
        client->updaters_end = self->index + 1;
    }
    sim_behaviour(self)->wants_update = true;
    us_want_frame(client);
}

// An engine's frames are not observed, so that it may skip those in which nothing would happen.
static void run_update(SimBehaviour *behaviour) {
    if (behaviour->script->is_engine && behaviour->script->update != NULL) {
        behaviour->script->update(&behaviour->self);
    } else {
        us_run_callback(behaviour, US_ON_UPDATE, US_NOBODY);
    }
}

static void run_client_frame(UsClient *client) {
    us_advance_move(client);
    client->wants_frame = client->move.under_way;
    for (uint32_t i = client->first_updater; i < client->updaters_end; i++) {
        SimBehaviour *behaviour = &client->behaviours[i];
        if (behaviour->wants_update) {
            behaviour->wants_update = false;
            run_update(behaviour);
        }
    }
    us_tell_of_own_data(client);
    us_end_step(client);
    us_fire_held_timers(client);
}

void us_run_frame(Sim *sim) {
    sim->last_frame_at = sim->now;
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        UsClient *client = sim->seats[seat].client;
        if (client->presence == US_BY_AWAKE && client->wants_frame &&
            (!us_frames_back_off(client) || timetable_of(client)->latest_at == sim->now)) {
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
