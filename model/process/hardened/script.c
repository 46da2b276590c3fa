// The hardened Process's callbacks and tables, and the chores that every client does each second.
#include "model/process/hardened/hardened.h"

#define CHORES_PERIOD US_SECOND

enum {
    ROLL_RATE = 100
};

static void repeat_while_idle(UsBehaviour *self) {
    HardenedProcess *state = self->state;
    if (state->control.is_held && !sees_a_run(self) && !lacks(self, WITHOUT_IDLE_REPEAT) &&
        us_now(self->client) >= state->idle_repeat_due) {
        state->idle_repeat_due = us_now(self->client) + PROCESS_HEARTBEAT_PERIOD;
        us_request_serialization(self);
    }
}

static void do_chores(UsBehaviour *self, const UsCall *call) {
    process_repeat_wishes(self);
    process_repeat_roll(self);
    repeat_while_idle(self);
    us_call_delayed(self, call->method, CHORES_PERIOD);
}

// Whoever owns the object from the start has opened the instance, and has no rival.
static void start(UsBehaviour *self) {
    HardenedProcess *state = self->state;
    state->control.is_held = us_is_owner(self);
    process_restart_roll(self);
    us_call_delayed(self, PROCESS_DO_CHORES, CHORES_PERIOD);
}

static void update(UsBehaviour *self) {
    process_seek_control(self);
    process_prepare_commit(self);
}

static void on_player_left(UsBehaviour *self, UsPlayer player) {
    (void)player;
    process_restart_roll(self);
    process_follow_charge(self);
}

static void on_ownership_transferred(UsBehaviour *self, UsPlayer owner) {
    (void)owner;
    process_give_up_control(self);
    process_follow_charge(self);
}

static void on_player_suspend_changed(UsBehaviour *self, UsPlayer player) {
    if (player == us_local_player(self->client)) {
        process_doubt_news(self);
    } else {
        process_restart_roll(self);
    }
}

static const UsField fields[] = {
    [PROCESS_RUNNING] = {"running", {.type = US_BOOL}},
    [PROCESS_WANTS_UPDATE] = {"wants-update", {.type = US_BOOL}},
    [PROCESS_RUN] = {"run", {.type = US_INT32}},
    [PROCESS_TOKEN] = {"token", {.type = US_INT32}},
    [PROCESS_CHANGED_AT] = {"changed-at", {.type = US_INT64}},
    [PROCESS_HANDED_AT] = {"handed-at", {.type = US_INT64}},
};

static const UsMethod methods[PROCESS_HARDENED_METHOD_COUNT] = {
    [PROCESS_START] = {"StartProcess", .run = process_wish_for_start},
    [PROCESS_STOP] = {"StopProcess", .run = process_wish_for_end},
    [PROCESS_COMPLETE] = {"CompleteProcess", .run = process_wish_for_end},
    [PROCESS_SET_OWNER] = {"SetProcessOwner", .run = process_wish_for_handoff},
    [PROCESS_REQUEST_START] = {"RequestStartProcess", .run = process_grant_request},
    [PROCESS_REQUEST_STOP] = {"RequestStopProcess", .run = process_grant_request},
    [PROCESS_REQUEST_COMPLETE] = {"RequestCompleteProcess", .run = process_grant_request},
    [PROCESS_TICK] = {"Tick", .run = process_tick},
    PROCESS_SUBCLASS_METHODS,
    [PROCESS_ASK] = {"Ask", process_hear_wish, .rate = US_DEFAULT_RATE},
    [PROCESS_CALL_ROLL] = {"CallRoll", process_hear_roll, .rate = ROLL_RATE},
    [PROCESS_ANSWER_ROLL] = {"AnswerRoll", process_hear_answer, .rate = ROLL_RATE},
    [PROCESS_DO_CHORES] = {"DoChores", .run = do_chores},
};

const UsScript process_hardened_script = {
    .name = "HardenedProcess",
    .sync = US_SYNC_MANUAL,
    .fields = fields,
    .field_count = US_COUNT(fields),
    .methods = methods,
    .method_count = US_COUNT(methods),
    .state_size = sizeof(HardenedProcess),
    .hash_state = process_hash_hardened,
    .start = start,
    .update = update,
    .on_player_left = on_player_left,
    .on_ownership_transferred = on_ownership_transferred,
    .on_player_suspend_changed = on_player_suspend_changed,
    .on_pre_serialization = process_commit,
    .on_post_serialization = process_finish_commit,
    .on_deserialization = process_follow_charge,
};
