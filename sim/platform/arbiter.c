// The server's side of ownership. It takes each object's requests one at a time, in order of
// arrival, and ends every one with a verdict to everyone.
#include "sim/platform/platform.h"

void us_record_owner(Sim *sim, uint32_t object, UsPlayer owner) {
    Record *record = &sim->server.records[object];
    if (record->owner != owner) {
        record->owner = owner;
        record->term++;
        us_replace_lost_snapshots(sim, object);
        us_observe(sim, &(UsObservation){.kind = US_SEEN_RECORD, .target = object, .other = owner});
    }
}

static bool parties_are_present(const Sim *sim, const UsMessage *request) {
    return client_of(sim, request->sender)->membership.present &&
           client_of(sim, request->subject)->membership.present;
}

static void conclude(Sim *sim, uint32_t object, bool approved) {
    Record *record = &sim->server.records[object];
    if (record->requests == NULL || fifo_length(record->requests) == 0) {
        us_break_platform(sim, record->owner, "has an object on which a verdict has no request");
        return;
    }
    const UsMessage request = fifo_take(record->requests);
    const bool granted = approved && parties_are_present(sim, &request);
    record->open_ask = 0;
    if (granted) {
        us_record_owner(sim, object, request.subject);
    }
    us_broadcast(sim,
                 (UsMessage){.kind = US_DOWN_VERDICT,
                             .sender = request.sender,
                             .subject = record->owner,
                             .target = object,
                             .detail = record->term,
                             .extra = granted},
                 US_NOBODY);
}

static bool goes_unasked(const Sim *sim, const UsClient *owner, uint32_t object) {
    return (owner->membership.suspended && !assumes(sim, US_SLEEPER_CLAIM_WAITS)) ||
           (assumes(sim, US_HANDOVER_OVERLAPPING) && !us_vets_claims(sim->layout, object));
}

static void take_request(Sim *sim, uint32_t object) {
    Record *record = &sim->server.records[object];
    UsMessage request = *fifo_first(record->requests);
    UsClient *owner = client_of(sim, record->owner);
    if (!parties_are_present(sim, &request) ||
        (request.other != record->owner && assumes(sim, US_FIRST_CLAIM_WINS))) {
        conclude(sim, object, false);
    } else if (request.sender == record->owner || request.subject == record->owner ||
               goes_unasked(sim, owner, object)) {
        conclude(sim, object, true);
    } else {
        record->open_ask = ++sim->server.last_ask;
        request.kind = US_DOWN_ASK;
        request.detail = record->open_ask;
        us_send_down(owner, request);
    }
}

static void take_requests(Sim *sim, uint32_t object) {
    const Record *record = &sim->server.records[object];
    while (record->requests != NULL && fifo_length(record->requests) > 0 && record->open_ask == 0) {
        take_request(sim, object);
    }
}

void us_take_all_requests(Sim *sim) {
    for (uint32_t object = 0; object < sim->layout->object_count; object++) {
        take_requests(sim, object);
    }
}

void us_on_request(UsClient *client, const UsMessage *message) {
    Sim *sim = client->sim;
    Record *record = &sim->server.records[message->target];
    if (record->requests == NULL) {
        record->requests = US_NEW(sim->arena, Fifo, 1);
    }
    fifo_add(sim->arena, record->requests, message);
    take_requests(sim, message->target);
}

void us_on_answer(UsClient *client, const UsMessage *message) {
    Sim *sim = client->sim;
    const Record *record = &sim->server.records[message->target];
    if (record->open_ask == message->detail || sim->fault == FAULT_STALE_ANSWER_TAKEN) {
        conclude(sim, message->target, message->extra != 0 || sim->fault == FAULT_REFUSAL_IGNORED);
        take_requests(sim, message->target);
    }
}

void us_grant_asks_of(UsClient *owner) {
    Sim *sim = owner->sim;
    for (uint32_t object = 0; object < sim->layout->object_count; object++) {
        const Record *record = &sim->server.records[object];
        if (record->open_ask != 0 && record->owner == owner->player) {
            conclude(sim, object, true);
        }
    }
}

bool us_waits_on_sleeper(const Sim *sim, uint32_t object) {
    const Record *record = &sim->server.records[object];
    return record->open_ask != 0 && client_of(sim, record->owner)->membership.suspended;
}
