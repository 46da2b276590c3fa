// When synced fields are sent. A copy is marked; its send falls due after the sync delay; it may
// then be held by an open ownership request, or wait for the byte budget; and only as it leaves are
// the fields read. A mark that is dropped on the way leaves the copy stranded.
#include "sim/platform/platform.h"

static UsMessage due_send(const Copy *copy) {
    return (UsMessage){.kind = US_DUE_SEND, .target = copy->self.index, .detail = copy->mark};
}

void us_mark_if_owner(Copy *copy) {
    UsClient *client = copy->self.client;
    Sim *sim = client->sim;
    if (copy->mark == 0 && copy->script->sync != US_SYNC_NONE && us_is_owner(&copy->self)) {
        copy->mark = ++client->mark_count;
        const UsTime due = sim->now + sim->settings[US_SYNC_DELAY];
        us_set_alarm(client, us_later(due, copy->next_continuous_at), due_send(copy));
    }
}

void us_request_serialization(UsBehaviour *self) {
    us_observe_copy(copy_of(self), &(UsObservation){.kind = US_SEEN_SEND_REQUESTED});
    us_mark_if_owner(copy_of(self));
}

void us_set_field(UsBehaviour *self, uint32_t field, UsValue value) {
    Copy *copy = copy_of(self);
    if (copy->script->sync == US_SYNC_CONTINUOUS && !us_value_equal(copy->fields[field], value)) {
        us_mark_if_owner(copy);
    }
    copy->fields[field] = value;
}

void us_mark_continuous(UsClient *client, uint32_t object) {
    const CopySpan copies = copies_on(client, object);
    for (Copy *copy = copies.first; copy < copies.end; copy++) {
        if (copy->script->sync == US_SYNC_CONTINUOUS) {
            us_mark_if_owner(copy);
        }
    }
}

static void drop_mark(Copy *copy) {
    copy->mark = 0;
    copy->held = false;
    copy->stranded = true;
    us_observe_copy(copy, &(UsObservation){.kind = US_SEEN_MARK_DROPPED});
}

void us_drop_marks(UsClient *client, uint32_t object) {
    const CopySpan copies = copies_on(client, object);
    for (Copy *copy = copies.first; copy < copies.end; copy++) {
        if (copy->mark != 0) {
            drop_mark(copy);
        }
    }
}

void us_flush(UsClient *client, uint32_t object) {
    const CopySpan copies = copies_on(client, object);
    for (Copy *copy = copies.first; copy < copies.end; copy++) {
        if (copy->script->sync == US_SYNC_CONTINUOUS) {
            us_export_fields(copy); // A change made earlier in this very call marks it.
        }
        if (copy->mark != 0 && !copy->sending) {
            us_serialize(copy);
        }
    }
}

// Whether the send is still wanted and free to go. An open request holds it, or drops it.
static bool clears_requests(UsClient *client, const UsMessage *send) {
    Copy *copy = &client->copies[send->target];
    if (copy->mark != send->detail) {
        return false;
    }
    if (client->beliefs[copy->self.object].open_requests == 0) {
        return true;
    }
    if (assumes(client->sim, US_EARLY_WRITE_DROPPED)) {
        drop_mark(copy);
    } else {
        copy->held = true;
        us_observe_copy(copy, &(UsObservation){.kind = US_SEEN_SEND_HELD});
    }
    return false;
}

void us_on_send_due(UsClient *client, const UsMessage *message) {
    if (clears_requests(client, message)) {
        us_queue_for_budget(client, message);
    }
}

void us_send_if_still_due(UsClient *client, const UsMessage *due_send) {
    if (clears_requests(client, due_send)) {
        us_serialize(&client->copies[due_send->target]);
    }
}

void us_release_held_sends(CopySpan copies) {
    for (Copy *copy = copies.first; copy < copies.end; copy++) {
        UsClient *client = copy->self.client;
        if (copy->held && client->beliefs[copy->self.object].open_requests == 0) {
            const UsMessage send = due_send(copy);
            copy->held = false;
            us_queue_for_budget(client, &send);
        }
    }
}
