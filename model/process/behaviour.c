// The Process class, step for step and flaws included. Nothing guards against a hook calling back
// in, so after every hook the state is whatever the hook left.
#include "model/process/behaviour.h"

static bool is_running(const UsBehaviour *self) {
    return self->fields[PROCESS_RUNNING].integer != 0;
}

static bool drives_a_run(const UsBehaviour *self) {
    return is_running(self) && us_is_owner(self);
}

static bool has_takeover_fix(const UsBehaviour *self) {
    return self->settings[PROCESS_TAKEOVER_FIX] != 0;
}

static void arm_loop(UsBehaviour *self) {
    ProcessState *state = self->state;
    if (!state->loop_on) {
        state->loop_on = true;
        state->tick_due = us_now(self->client);
        state->resync_due = us_now(self->client) + PROCESS_HEARTBEAT_PERIOD;
        us_call_delayed(self, PROCESS_TICK, 0);
    }
}

static void begin_run(UsBehaviour *self, UsValue wants_update) {
    ProcessState *state = self->state;
    us_set_field(self, PROCESS_RUNNING, us_bool(true));
    us_set_field(self, PROCESS_WANTS_UPDATE, wants_update);
    us_set_field(self, PROCESS_RUN, us_int((int32_t)self->fields[PROCESS_RUN].integer + 1));
    state->latch = true;
    us_call(self, PROCESS_STARTED, NULL, 0);
    us_request_serialization(self);
    arm_loop(self);
}

static void end_run(UsBehaviour *self, bool completed) {
    ProcessState *state = self->state;
    us_set_field(self, PROCESS_RUNNING, us_bool(false));
    us_call(self, completed ? PROCESS_COMPLETED : PROCESS_STOPPED, NULL, 0);
    if (!is_running(self) || self->mutant == CLEANUP_ALWAYS) {
        const UsValue argument = us_bool(completed);
        us_set_field(self, PROCESS_WANTS_UPDATE, us_bool(false));
        state->loop_on = false;
        if (self->mutant != LATCH_KEPT_BY_CLEANUP) {
            state->latch = false;
        }
        if (self->mutant != CLEANUP_NEVER) {
            us_call(self, PROCESS_CLEANUP, &argument, 1);
        }
    }
    us_request_serialization(self);
}

static void take_over_if_due(UsBehaviour *self) {
    ProcessState *state = self->state;
    if (drives_a_run(self) && (!state->latch || self->mutant == NO_LATCH)) {
        state->latch = true;
        us_call(self, PROCESS_TAKEOVER, NULL, 0);
        arm_loop(self);
    }
}

static void start_process(UsBehaviour *self, const UsCall *call) {
    if (is_running(self)) {
        us_log_warning(self, "already running");
    } else if (!us_is_owner(self)) {
        us_send_event(self, US_TO_OWNER, PROCESS_REQUEST_START, call->args, 1);
    } else {
        begin_run(self, call->args[0]);
    }
}

static void end_process(UsBehaviour *self, const UsCall *call) {
    const bool completed = call->method == PROCESS_COMPLETE;
    if (!is_running(self)) {
        us_log_warning(self, "not running");
    } else if (!us_is_owner(self)) {
        us_send_event(self, US_TO_OWNER,
                      completed ? PROCESS_REQUEST_COMPLETE : PROCESS_REQUEST_STOP,
                      &self->fields[PROCESS_RUN], 1);
    } else {
        end_run(self, completed);
    }
}

static void set_process_owner(UsBehaviour *self, const UsCall *call) {
    const UsPlayer player = us_player_by_id(self->client, (uint32_t)call->args[0].integer);
    us_set_owner(self->client, self->object, player);
}

static void reject(UsBehaviour *self, const char *reason) {
    ProcessState *state = self->state;
    state->rejected++;
    us_log_warning(self, reason);
}

static void request_start(UsBehaviour *self, const UsCall *call) {
    if (!us_is_owner(self) || is_running(self)) {
        reject(self, "request rejected: not the owner, or already running");
    } else {
        begin_run(self, call->args[0]);
    }
}

static bool names_this_run(const UsBehaviour *self, int64_t number) {
    const int64_t run = self->fields[PROCESS_RUN].integer;
    return number == run || self->mutant == NO_RUN_CHECK ||
           (self->mutant == RUN_CHECK_AT_LEAST && number > run);
}

static void request_end(UsBehaviour *self, const UsCall *call) {
    ProcessState *state = self->state;
    if (!us_is_owner(self) && self->mutant != NO_OWNER_CHECK) {
        reject(self, "request rejected: not the owner");
    } else if (!is_running(self)) {
        reject(self, "request rejected: not running");
    } else if (!names_this_run(self, call->args[0].integer)) {
        state->rejected_stale++;
        reject(self, "request rejected: it is for another run");
    } else {
        end_run(self, call->method == PROCESS_REQUEST_COMPLETE);
    }
}

// If the loop has nothing left to drive, this also switches it off.
static bool loop_goes_on(UsBehaviour *self) {
    ProcessState *state = self->state;
    if (self->mutant == EX_OWNER_TICKS ? is_running(self) : drives_a_run(self)) {
        return true;
    }
    state->loop_on = false;
    state->latch = false;
    return false;
}

// A tick cannot be cancelled, so the deadline is what kills a second chain. It kills an early tick
// too, and leaves no successor.
static void tick(UsBehaviour *self, const UsCall *call) {
    (void)call;
    ProcessState *state = self->state;
    const UsTime now = us_now(self->client);
    if (!state->loop_on) {
        us_log_warning(self, "a tick fired with the loop off");
        return;
    }
    if ((now < state->tick_due && self->mutant != NO_TICK_DEADLINE) || !loop_goes_on(self)) {
        return;
    }
    if (self->fields[PROCESS_WANTS_UPDATE].integer != 0) {
        us_call(self, PROCESS_UPDATE, NULL, 0);
    }
    if (!loop_goes_on(self)) {
        return;
    }
    if (now >= state->resync_due && self->mutant != NO_HEARTBEAT) {
        us_request_serialization(self);
        state->resync_due = now + PROCESS_HEARTBEAT_PERIOD;
    }
    state->tick_due = now + PROCESS_TICK_PERIOD;
    us_call_delayed(self, PROCESS_TICK, PROCESS_TICK_PERIOD);
}

static void release_latch_if_fixed(UsBehaviour *self) {
    ProcessState *state = self->state;
    if (has_takeover_fix(self) && !drives_a_run(self)) {
        state->latch = false;
    }
}

static void on_player_left(UsBehaviour *self, UsPlayer player) {
    (void)player;
    if (self->mutant != TAKEOVER_ON_TRANSFER_ONLY) {
        take_over_if_due(self);
    }
}

static void on_ownership_transferred(UsBehaviour *self, UsPlayer owner) {
    (void)owner;
    if (self->mutant != TAKEOVER_ON_LEFT_ONLY) {
        release_latch_if_fixed(self);
        take_over_if_due(self);
    }
}

static void on_player_suspend_changed(UsBehaviour *self, UsPlayer player) {
    if (us_player_is_suspended(self->client, player) && is_running(self) &&
        us_owner(self->client, self->object) == player && self->mutant != NO_SUSPENSION_CLAIM) {
        us_set_owner(self->client, self->object, us_local_player(self->client));
    }
}

static void on_deserialization(UsBehaviour *self) {
    release_latch_if_fixed(self);
    if (!drives_a_run(self)) {
        return;
    }
    if (has_takeover_fix(self)) {
        take_over_if_due(self);
    }
    if (self->mutant != NO_RESTART_ON_PACKET) {
        arm_loop(self);
    }
}

static const UsField fields[] = {
    [PROCESS_RUNNING] = {"running", {.type = US_BOOL}},
    [PROCESS_WANTS_UPDATE] = {"wants-update", {.type = US_BOOL}},
    [PROCESS_RUN] = {"run", {.type = US_INT32}},
    [PROCESS_TOKEN] = {"token", {.type = US_INT32}},
};

static const UsMethod methods[PROCESS_METHOD_COUNT] = {
    [PROCESS_START] = {"StartProcess", .run = start_process},
    [PROCESS_STOP] = {"StopProcess", .run = end_process},
    [PROCESS_COMPLETE] = {"CompleteProcess", .run = end_process},
    [PROCESS_SET_OWNER] = {"SetProcessOwner", .run = set_process_owner},
    [PROCESS_REQUEST_START] = {"RequestStartProcess", request_start, .rate = 1},
    [PROCESS_REQUEST_STOP] = {"RequestStopProcess", request_end, .rate = 1},
    [PROCESS_REQUEST_COMPLETE] = {"RequestCompleteProcess", request_end, .rate = 1},
    [PROCESS_TICK] = {"Tick", .run = tick},
    PROCESS_SUBCLASS_METHODS,
};

const UsScript process_script = {
    .name = "Process",
    .sync = US_SYNC_MANUAL,
    .fields = fields,
    .field_count = US_COUNT(fields),
    .methods = methods,
    .method_count = US_COUNT(methods),
    .state_size = sizeof(ProcessState),
    .hash_state = process_hash_state,
    .on_player_left = on_player_left,
    .on_ownership_transferred = on_ownership_transferred,
    .on_player_suspend_changed = on_player_suspend_changed,
    .on_deserialization = on_deserialization,
};
