// What a client sends passes up to three gates, each a token bucket with a queue in front:
//
//   event -> its method's rate -> 100 events a second -> byte budget -> link
//                                  due packet or PlayerData ----^
//
// Each method has its own first gate, which is how one method's events pass another's. A large
// event goes through as pieces of 1024 bytes, of which only the last carries it.
#include "sim/platform/platform.h"

enum {
    PIECE_SIZE = 1024,
    MICRO = 1000000
};

int64_t us_debt_at(const Bucket *bucket, UsTime now, int64_t rate) {
    const int64_t refilled = (now - bucket->refilled_at) * rate;
    return bucket->debt_micro > refilled ? bucket->debt_micro - refilled : 0;
}

// How long until the bucket, one second deep, holds `needed_micro`.
static UsTime time_until(Bucket *bucket, UsTime now, int64_t rate, int64_t needed_micro) {
    bucket->debt_micro = us_debt_at(bucket, now, rate);
    bucket->refilled_at = now;
    const int64_t lacking = bucket->debt_micro + needed_micro - rate * MICRO;
    return lacking > 0 ? (lacking + rate - 1) / rate : 0;
}

// Whether the first in line may pass now. If it must wait, `alarm` goes off when it may.
static bool may_pass(UsClient *client, Gate *gate, int64_t rate, int64_t needed_micro,
                     UsMessage alarm) {
    if (fifo_length(&gate->waiting) == 0 || gate->alarm_set) {
        return false;
    }
    const UsTime wait = time_until(&gate->bucket, client->sim->now, rate, needed_micro);
    if (wait > 0) {
        gate->alarm_set = true;
        us_set_alarm(client, client->sim->now + wait, alarm);
    }
    return wait == 0;
}

// Most messages find a gate open with nobody in line. Asking refills its bucket, as may_pass()
// does.
static bool may_skip_queue(const UsClient *client, Gate *gate, int64_t rate, int64_t needed_micro) {
    return fifo_length(&gate->waiting) == 0 && !gate->alarm_set &&
           time_until(&gate->bucket, client->sim->now, rate, needed_micro) == 0;
}

static UsTime time_until_budget(UsClient *client) {
    return time_until(&client->budget_gate.bucket, client->sim->now, US_BYTES_PER_SECOND, 1);
}

void us_spend_budget(UsClient *client, uint64_t size) {
    time_until_budget(client);
    const uint64_t charged = client->sim->fault == FAULT_BYTES_HALF_CHARGED ? size / 2 : size;
    client->budget_gate.bucket.debt_micro += (int64_t)charged * MICRO;
}

bool us_is_clogged(UsClient *client) {
    return time_until_budget(client) > 0;
}

// While it waits, a piece keeps its size in `other`; all but the last have no serial.
static void send_piece(UsClient *client, UsMessage piece) {
    us_spend_budget(client, piece.other);
    client->queued_events--;
    if (piece.serial != 0) {
        piece.other = US_NOBODY;
        us_measure_traffic(client, &piece);
        us_send_up(client, piece);
    }
}

static void leave_budget_gate(UsClient *client, const UsMessage *message) {
    if (message->kind == US_UP_EVENT) {
        send_piece(client, *message);
    } else if (message->kind == US_DUE_DATA) {
        us_send_player_data(client);
    } else {
        us_send_if_still_due(client, message);
    }
}

static void pass_budget_gate(UsClient *client) {
    Gate *gate = &client->budget_gate;
    while (may_pass(client, gate, US_BYTES_PER_SECOND, 1, (UsMessage){.kind = US_DUE_BUDGET})) {
        const UsMessage next = fifo_take(&gate->waiting);
        leave_budget_gate(client, &next);
    }
}

void us_queue_for_budget(UsClient *client, const UsMessage *due_send) {
    if (may_skip_queue(client, &client->budget_gate, US_BYTES_PER_SECOND, 1)) {
        leave_budget_gate(client, due_send);
    } else {
        fifo_add(client->sim->arena, &client->budget_gate.waiting, due_send);
        pass_budget_gate(client);
    }
}

static int64_t shared_rate(const UsClient *client) {
    return (int64_t)US_EVENTS_PER_SECOND << (client->sim->fault == FAULT_SHARED_RATE_DOUBLED);
}

static void leave_shared_gate(UsClient *client, const UsMessage *piece) {
    client->shared_gate.bucket.debt_micro += MICRO;
    us_queue_for_budget(client, piece);
}

static void pass_shared_gate(UsClient *client) {
    Gate *gate = &client->shared_gate;
    const UsMessage alarm = {.kind = US_DUE_SHARED_TOKEN};
    while (may_pass(client, gate, shared_rate(client), MICRO, alarm)) {
        const UsMessage piece = fifo_take(&gate->waiting);
        leave_shared_gate(client, &piece);
    }
}

static int64_t method_rate(const SimBehaviour *behaviour, uint32_t method) {
    return (int64_t)behaviour->script->methods[method].rate
           << (behaviour->self.client->sim->fault == FAULT_METHOD_RATE_DOUBLED);
}

static void leave_method_gate(UsClient *client, Gate *gate, const UsMessage *piece) {
    gate->bucket.debt_micro += MICRO;
    if (may_skip_queue(client, &client->shared_gate, shared_rate(client), MICRO)) {
        leave_shared_gate(client, piece);
    } else {
        fifo_add(client->sim->arena, &client->shared_gate.waiting, piece);
        pass_shared_gate(client);
    }
}

static void pass_method_gate(SimBehaviour *behaviour, uint32_t method) {
    UsClient *client = behaviour->self.client;
    Gate *gate = &behaviour->method_gates[method];
    const UsMessage alarm = {
        .kind = US_DUE_METHOD_TOKEN, .target = behaviour->self.index, .detail = method};
    while (may_pass(client, gate, method_rate(behaviour, method), MICRO, alarm)) {
        const UsMessage piece = fifo_take(&gate->waiting);
        leave_method_gate(client, gate, &piece);
    }
}

// Passing a gate can run a script, so all pieces are in line before the first of them goes.
static void queue_pieces(SimBehaviour *behaviour, const UsMessage *event, uint64_t size) {
    UsClient *client = behaviour->self.client;
    for (bool is_last = false; !is_last; size -= PIECE_SIZE) {
        is_last = size <= PIECE_SIZE;
        UsMessage piece = *event;
        piece.other = is_last ? (uint32_t)size : PIECE_SIZE;
        piece.serial = is_last ? event->serial : 0;
        fifo_add(client->sim->arena, &behaviour->method_gates[event->detail].waiting, &piece);
        client->queued_events++;
    }
    pass_method_gate(behaviour, event->detail);
}

void us_queue_event(SimBehaviour *behaviour, const UsMessage *event, uint64_t size) {
    UsClient *client = behaviour->self.client;
    if (behaviour->method_gates == NULL) {
        behaviour->method_gates = US_NEW(client->sim->arena, Gate, behaviour->script->method_count);
    }
    Gate *gate = &behaviour->method_gates[event->detail];
    const uint32_t queued_before = client->queued_events;
    if (size <= PIECE_SIZE &&
        may_skip_queue(client, gate, method_rate(behaviour, event->detail), MICRO)) {
        UsMessage piece = *event;
        piece.other = (uint32_t)size;
        client->queued_events++;
        leave_method_gate(client, gate, &piece);
    } else {
        queue_pieces(behaviour, event, size);
    }
    if (client->queued_events > queued_before) {
        us_observe_behaviour(behaviour, &(UsObservation){.kind = US_SEEN_EVENT_QUEUED,
                                                         .what = event->detail,
                                                         .serial = event->serial});
    }
}

static void reopen(UsClient *client, Gate *gate) {
    gate->alarm_set = false;
    if (client->queued_events > 0) {
        disturb_until(client->sim, client->sim->now);
    }
}

void us_on_method_token(UsClient *client, const UsMessage *message) {
    SimBehaviour *behaviour = &client->behaviours[message->target];
    reopen(client, &behaviour->method_gates[message->detail]);
    pass_method_gate(behaviour, message->detail);
}

void us_on_shared_token(UsClient *client, const UsMessage *message) {
    (void)message;
    reopen(client, &client->shared_gate);
    pass_shared_gate(client);
}

void us_on_budget(UsClient *client, const UsMessage *message) {
    (void)message;
    reopen(client, &client->budget_gate);
    pass_budget_gate(client);
}

uint32_t us_queued_events(const UsBehaviour *self, uint32_t method) {
    const Gate *gates = self->client->behaviours[self->index].method_gates;
    return gates != NULL ? fifo_length(&gates[method].waiting) : 0;
}

uint32_t us_all_queued_events(const UsClient *client) {
    return client->queued_events;
}
