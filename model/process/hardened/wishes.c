// From a public call to its effect. The caller keeps its wish and sends it each second; the owner
// collects wishes, and grants them as its next packet leaves. Nothing is acknowledged: a wish is
// harmless to grant twice, and its caller can tell from the synced fields when it is over.
#include "model/process/hardened/hardened.h"

#include <assert.h>

static void send_wish(UsBehaviour *self, const Wish *wish) {
    const UsValue args[] = {us_int((int32_t)wish->method), wish->argument,
                            time_value(wish->asked_at), us_int(wish->ticket)};
    us_send_event(self, US_TO_OWNER, PROCESS_ASK, args, US_COUNT(args));
}

static Wish new_wish(const UsBehaviour *self, ProcessMethod method, UsValue argument) {
    return (Wish){method, argument, us_now(self->client), (int32_t)us_unique_number(self->client)};
}

void process_ask_once(UsBehaviour *self, ProcessMethod method, UsValue argument) {
    const Wish wish = new_wish(self, method, argument);
    send_wish(self, &wish);
}

static void make_wish(UsBehaviour *self, WishKind kind, ProcessMethod method, UsValue argument) {
    HardenedProcess *state = self->state;
    state->wishes[kind] = new_wish(self, method, argument);
    send_wish(self, &state->wishes[kind]);
}

// A hook may restart the run within a commit, as in the original.
void process_wish_for_start(UsBehaviour *self, const UsCall *call) {
    const HardenedProcess *state = self->state;
    if (sees_a_run(self)) {
        us_log_warning(self, "already running");
    } else if (state->is_committing) {
        process_begin_run(self, call->args[0]);
    } else {
        make_wish(self, WISH_TO_START, PROCESS_REQUEST_START, call->args[0]);
    }
}

// But no end nests in another: it waits for the next commit.
void process_wish_for_end(UsBehaviour *self, const UsCall *call) {
    const HardenedProcess *state = self->state;
    const bool completed = call->method == PROCESS_COMPLETE;
    if (!sees_a_run(self)) {
        us_log_warning(self, "not running");
    } else if (state->is_committing && lacks(self, WITHOUT_QUEUED_END)) {
        process_end_run(self, completed);
    } else {
        make_wish(self, WISH_TO_END, completed ? PROCESS_REQUEST_COMPLETE : PROCESS_REQUEST_STOP,
                  self->fields[PROCESS_RUN]);
    }
}

// Nobody if that player has left or sleeps.
static UsPlayer recipient(const UsBehaviour *self, UsValue id) {
    const UsPlayer player = us_player_by_id(self->client, (uint32_t)id.integer);
    return us_player_is_suspended(self->client, player) ? US_NOBODY : player;
}

void process_wish_for_handoff(UsBehaviour *self, const UsCall *call) {
    if (lacks(self, WITHOUT_ASKED_HANDOFF)) {
        us_set_owner(self->client, self->object, recipient(self, call->args[0]));
    } else {
        make_wish(self, WISH_TO_HAND_OVER, PROCESS_SET_OWNER, call->args[0]);
    }
}

static bool is_over(const UsBehaviour *self, const Wish *wish) {
    const UsValue *fields = self->fields;
    switch (wish->method) {
    case PROCESS_REQUEST_START: return fields[PROCESS_CHANGED_AT].integer > wish->asked_at;
    case PROCESS_SET_OWNER:
        return fields[PROCESS_HANDED_AT].integer > wish->asked_at ||
               recipient(self, wish->argument) == US_NOBODY;
    default: return !sees_a_run(self) || fields[PROCESS_RUN].integer != wish->argument.integer;
    }
}

void process_repeat_wishes(UsBehaviour *self) {
    HardenedProcess *state = self->state;
    for (Wish *wish = state->wishes; wish < state->wishes + WISH_KIND_COUNT; wish++) {
        if (wish->ticket == 0 || is_over(self, wish) || lacks(self, WITHOUT_RETRY)) {
            wish->ticket = 0;
        } else if (wish->method != PROCESS_REQUEST_START || !sees_a_run(self)) {
            send_wish(self, wish); // A run that one sees may be over already, so a start is kept.
        }
    }
}

static void put_to_process(UsBehaviour *self, const Wish *wish) {
    us_call(self, wish->method, (const UsValue[]){wish->argument, us_int(wish->ticket)}, 2);
}

void process_hear_wish(UsBehaviour *self, const UsCall *call) {
    HardenedProcess *state = self->state;
    const UsValue *args = call->args;
    const Wish wish = {(ProcessMethod)args[0].integer, args[1], args[2].integer,
                       (int32_t)args[3].integer};
    if (!us_is_owner(self)) {
        if (wish.method != PROCESS_SET_OWNER) {
            put_to_process(self, &wish); // To be rejected.
        }
        return;
    }
    for (uint32_t i = 0; i < state->inbox.count; i++) {
        if (state->inbox.items[i].ticket == wish.ticket) {
            return;
        }
    }
    US_PUSH(us_arena(self->client), state->inbox, wish);
    us_request_update(self);
}

// An outdated end is left for the request's own check of the run number.
static void grant(UsBehaviour *self, const Wish *wish) {
    HardenedProcess *state = self->state;
    if (wish->method == PROCESS_SET_OWNER) {
        if (!is_over(self, wish)) {
            us_set_field(self, PROCESS_HANDED_AT, time_value(us_now(self->client)));
            state->next_owner = recipient(self, wish->argument);
        }
    } else if (wish->method != PROCESS_REQUEST_START || !is_over(self, wish) ||
               lacks(self, WITHOUT_ASKED_AT)) {
        put_to_process(self, wish);
    }
}

// A wish of this very instant waits, so that the change that grants it is later than the asking.
static void grant_wishes(UsBehaviour *self) {
    HardenedProcess *state = self->state;
    uint32_t kept = 0;
    assert(us_is_owner(self) && state->control.is_held && !state->is_committing);
    state->is_committing = true;
    for (uint32_t i = 0; i < state->inbox.count; i++) {
        const Wish wish = state->inbox.items[i];
        if (wish.asked_at < us_now(self->client)) {
            grant(self, &wish);
        } else {
            state->inbox.items[kept++] = wish;
        }
    }
    state->inbox.count = kept;
    state->is_committing = false;
}

void process_prepare_commit(UsBehaviour *self) {
    HardenedProcess *state = self->state;
    state->last_frame_at = us_now(self->client);
    if (!us_is_owner(self)) {
        state->inbox.count = 0;
    } else if (state->control.is_held && state->inbox.count > 0) {
        if (lacks(self, WITHOUT_COMMIT)) {
            grant_wishes(self);
        }
        us_request_serialization(self);
        us_request_update(self);
    }
}

// A send that fell due during a sleep goes out before the client is told that it slept. The gap
// since the last frame gives that away.
void process_commit(UsBehaviour *self) {
    const HardenedProcess *state = self->state;
    if (state->control.is_held && !state->is_committing &&
        us_now(self->client) - state->last_frame_at <= us_frame_length(self->client)) {
        grant_wishes(self);
    }
}

void process_finish_commit(UsBehaviour *self, bool success, uint64_t byte_count) {
    (void)success;
    (void)byte_count;
    HardenedProcess *state = self->state;
    const UsPlayer next_owner = state->next_owner;
    state->next_owner = US_NOBODY;
    if (next_owner != US_NOBODY && next_owner != us_local_player(self->client)) {
        process_give_up_control(self);
        us_set_owner(self->client, self->object, next_owner);
    }
}
