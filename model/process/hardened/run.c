// A run on its owner: the start, the end, the takeover and the tick loop. The latch is set exactly
// while the client owns a run that it has started or taken over, and a loop that is on always has a
// tick pending.
#include "model/process/hardened/hardened.h"

#include <assert.h>

static bool drives_a_run(const UsBehaviour *self) {
    return sees_a_run(self) && us_is_owner(self);
}

static void schedule_tick(UsBehaviour *self, UsTime delay) {
    HardenedProcess *state = self->state;
    state->pending_ticks++;
    us_call_delayed(self, PROCESS_TICK, delay);
}

static void arm_loop(UsBehaviour *self) {
    ProcessState *state = self->state;
    if (!state->loop_on) {
        state->loop_on = true;
        state->tick_due = us_now(self->client);
        state->resync_due = us_now(self->client) + PROCESS_HEARTBEAT_PERIOD;
        schedule_tick(self, 0);
    }
}

static void set_running(UsBehaviour *self, bool running) {
    us_set_field(self, PROCESS_RUNNING, us_bool(running));
    us_set_field(self, PROCESS_CHANGED_AT, time_value(us_now(self->client)));
}

void process_begin_run(UsBehaviour *self, UsValue wants_update) {
    ProcessState *state = self->state;
    set_running(self, true);
    us_set_field(self, PROCESS_WANTS_UPDATE, wants_update);
    us_set_field(self, PROCESS_RUN, us_int((int32_t)self->fields[PROCESS_RUN].integer + 1));
    state->latch = true;
    us_call(self, PROCESS_STARTED, NULL, 0);
    us_request_serialization(self);
    arm_loop(self);
}

void process_end_run(UsBehaviour *self, bool completed) {
    ProcessState *state = self->state;
    set_running(self, false);
    us_call(self, completed ? PROCESS_COMPLETED : PROCESS_STOPPED, NULL, 0);
    if (!sees_a_run(self)) {
        const UsValue argument = us_bool(completed);
        us_set_field(self, PROCESS_WANTS_UPDATE, us_bool(false));
        state->loop_on = false;
        state->latch = false;
        us_call(self, PROCESS_CLEANUP, &argument, 1);
    }
    us_request_serialization(self);
}

void process_grant_request(UsBehaviour *self, const UsCall *call) {
    ProcessState *state = self->state;
    const bool starts = call->method == PROCESS_REQUEST_START;
    const bool fits = us_is_owner(self) && sees_a_run(self) != starts;
    if (fits && starts) {
        process_begin_run(self, call->args[0]);
    } else if (fits && call->args[0].integer == self->fields[PROCESS_RUN].integer) {
        process_end_run(self, call->method == PROCESS_REQUEST_COMPLETE);
    } else {
        state->rejected++;
        state->rejected_stale += fits;
        us_log_warning(self, fits ? "request rejected: it is for another run"
                                  : "request rejected: not the owner, or in the wrong state");
    }
}

void process_follow_charge(UsBehaviour *self) {
    ProcessState *state = self->state;
    if (!drives_a_run(self)) {
        state->latch &= lacks(self, WITHOUT_LATCH_RELEASE);
    } else if (!state->latch) {
        state->latch = true;
        us_call(self, PROCESS_TAKEOVER, NULL, 0);
        if (!lacks(self, WITHOUT_TAKEOVER_SEND)) {
            us_request_serialization(self);
        }
        arm_loop(self);
    }
}

// If the loop has nothing left to drive, this also switches it off.
static bool loop_goes_on(UsBehaviour *self) {
    ProcessState *state = self->state;
    if (!drives_a_run(self)) {
        state->loop_on = false;
        state->latch = false;
    }
    return state->loop_on;
}

static void do_tick(UsBehaviour *self) {
    ProcessState *state = self->state;
    const UsTime now = us_now(self->client);
    if (self->fields[PROCESS_WANTS_UPDATE].integer != 0) {
        us_call(self, PROCESS_UPDATE, NULL, 0);
    }
    if (!loop_goes_on(self)) {
        return;
    }
    if (now >= state->resync_due) {
        us_request_serialization(self);
        state->resync_due = now + PROCESS_HEARTBEAT_PERIOD;
    }
    state->tick_due = now + PROCESS_TICK_PERIOD;
    schedule_tick(self, PROCESS_TICK_PERIOD);
}

// A tick before the deadline is of an older chain, unless it is the last: then it is just early.
void process_tick(UsBehaviour *self, const UsCall *call) {
    (void)call;
    HardenedProcess *state = self->state;
    const UsTime early_by = state->base.tick_due - us_now(self->client);
    assert(state->pending_ticks > 0);
    state->pending_ticks--;
    if (!state->base.loop_on) {
        us_log_warning(self, "a tick fired with the loop off");
    } else if (early_by <= 0 && loop_goes_on(self)) {
        do_tick(self);
    } else if (state->pending_ticks == 0 && !lacks(self, WITHOUT_TICK_RETRY) &&
               loop_goes_on(self)) {
        schedule_tick(self, early_by);
    }
}
