// The platform's part of a state's hash (state_hash.h): the server, every client, the links, and
// each waiting event in the order in which it will happen. Every member of state.h is either hashed
// here or listed below, and a test holds this file to that.
//
// The same for a whole search: arena, scenario, startup, layout, settings, assumed, seat_count,
// watcher, observers, jitter_key, frames_back_off, fault, script, sim.
// Counted, and read only by outcomes, rules and the guard against floods: events,
// events_before_now, digest, assumed_since, started_at, warnings, errors, packets_sent,
// packets_received.
// Set afresh by every line, or idle between steps: last_frame_at, lag_was_felt, call_depth,
// calling_player, sending, in_backlog, data_is_restoring, observing_arena, timers_stopped.
// Only spares a draft a second run: has_lags.
// Follow from the queue: frame_due_at, frame_slot, frame_scheduled.
// Only in a run that us_can_hash_state() turns down: frames (latest_at, length, next_at, roused_at,
// count, actions_heard), action_count, held_timers, traffic, state, endless_place,
// is_rule_dropped.
#include "sim/platform/platform.h"

#include <udonsim/state_hash.h>

#include <assert.h>

bool us_can_hash_state(const Sim *sim) {
    const UsLayout *layout = sim->layout;
    bool can = sim->judge.model->hash_checker != NULL && sim->scenario->rules.count == 0 &&
               !sim->frames_back_off && layout->new_client_state == NULL &&
               !layout->measures_traffic;
    for (uint32_t i = 0; i < layout->behaviour_count; i++) {
        const UsScript *script = layout->behaviours[i].script;
        can &= script->hash_state != NULL || script->state_size == 0;
    }
    return can;
}

static void hash_store(UsStateHash *hash, const DataStore *store) {
    us_hash_number(hash, store != NULL ? store->count : UINT64_MAX);
    for (uint32_t i = 0; store != NULL && i < store->count; i++) {
        us_hash_text(hash, store->items[i].key);
        us_hash_value(hash, store->items[i].value);
    }
}

static void hash_beliefs(UsStateHash *hash, const Sim *sim, const Belief *beliefs,
                         const Acquaintance *acquaintances) {
    for (uint32_t object = 0; object < sim->layout->object_count; object++) {
        us_hash_pair(hash, beliefs[object].owner, beliefs[object].term);
        us_hash_pair(hash, beliefs[object].open_requests, beliefs[object].unanswered_ask);
    }
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        us_hash_pair(hash, acquaintances[seat].player, acquaintances[seat].suspended);
        hash_store(hash, acquaintances[seat].data);
    }
}

static void hash_payload(UsStateHash *hash, const Sim *sim, const UsMessage *message) {
    const Welcome *welcome = message->payload;
    const Inherited *inherited = message->payload;
    switch (message->kind) {
    case US_DOWN_WELCOME: hash_beliefs(hash, sim, welcome->beliefs, welcome->acquaintances); break;
    case US_DOWN_LEFT:
        for (uint32_t i = 0; i < message->count; i++) {
            us_hash_pair(hash, inherited[i].object, inherited[i].term);
        }
        break;
    case US_UP_DATA:
    case US_DOWN_DATA:
    case US_DOWN_RESTORED: hash_store(hash, message->payload); break;
    case US_UP_EVENT:
    case US_DOWN_EVENT:
    case US_UP_PACKET:
    case US_DOWN_PACKET:
        for (uint32_t i = 0; i < message->count; i++) {
            us_hash_value(hash, message->values[i]);
        }
        break;
    default: assert(message->payload == NULL);
    }
}

static void hash_message(UsStateHash *hash, const Sim *sim, const UsMessage *message) {
    us_hash_pair(hash, message->kind, message->client);
    us_hash_pair(hash, message->sender, message->subject);
    us_hash_pair(hash, message->other, message->target);
    us_hash_pair(hash, message->detail, message->extra);
    us_hash_pair(hash, message->serial, message->count);
    us_hash_number(hash, message->place);
    hash_payload(hash, sim, message);
}

static void hash_fifo(UsStateHash *hash, const Sim *sim, const Fifo *fifo) {
    const uint32_t length = fifo != NULL ? fifo_length(fifo) : 0;
    us_hash_number(hash, length);
    for (uint32_t i = 0; i < length; i++) {
        hash_message(hash, sim, fifo_first(fifo) + i);
    }
}

// Of a bucket's debt_micro and refilled_at, all that matters is what it lacks by now.
static void hash_gate(UsStateHash *hash, const Sim *sim, const Gate *gate, int64_t rate) {
    us_hash_number(hash,
                   (uint64_t)us_debt_at(&gate->bucket, sim->now, rate) << 1 | gate->alarm_set);
    hash_fifo(hash, sim, &gate->waiting);
}

static void hash_method_gates(UsStateHash *hash, const Sim *sim, const SimBehaviour *behaviour) {
    static const Gate unused;
    for (uint32_t method = 0; method < behaviour->script->method_count; method++) {
        const uint32_t rate = behaviour->script->methods[method].rate;
        if (rate > 0) {
            const Gate *gates = behaviour->method_gates;
            hash_gate(hash, sim, gates != NULL ? &gates[method] : &unused, rate);
        }
    }
}

static void hash_behaviour(UsStateHash *hash, const Sim *sim, const SimBehaviour *behaviour) {
    const UsScript *script = behaviour->script;
    US_HASH_FLAGS(hash, behaviour->self.halted, behaviour->held, behaviour->only_polls,
                  behaviour->stranded, behaviour->wants_update);
    us_hash_number(hash, behaviour->mark);
    us_hash_wait(hash, behaviour->next_continuous_at);
    for (uint32_t field = 0; field < script->field_count; field++) {
        us_hash_value(hash, behaviour->fields[field]);
    }
    hash_method_gates(hash, sim, behaviour);
    if (script->hash_state != NULL) {
        script->hash_state(&behaviour->self, hash);
    }
}

static void hash_membership(UsStateHash *hash, const Sim *sim, const Membership *membership) {
    US_HASH_FLAGS(hash, membership->present, membership->suspended, membership->restored,
                  membership->lacks_snapshot != NULL);
    us_hash_pair(hash, membership->id, membership->suspension_count);
    us_hash_number(hash, membership->present ? membership->heir_seat : US_PLAYERS_MAX);
    us_hash_wait(hash, membership->loaded_at);
    for (uint32_t i = 0; membership->lacks_snapshot != NULL && i < sim->layout->behaviour_count;
         i++) {
        us_hash_number(hash, membership->lacks_snapshot[i]);
    }
}

static void hash_pickups(UsStateHash *hash, const UsClient *client) {
    const Move *move = &client->move;
    US_HASH_FLAGS(hash, client->hand.holding, client->hand.in_use, move->under_way,
                  client->positions != NULL);
    us_hash_number(hash, client->hand.object);
    if (move->under_way) {
        us_hash_vector3(hash, move->from);
        us_hash_vector3(hash, move->to);
        us_hash_time(hash, move->began_at);
        us_hash_number(hash, (uint64_t)move->duration);
    }
    for (uint32_t i = 0; client->positions != NULL && i < client->sim->layout->object_count; i++) {
        us_hash_vector3(hash, client->positions[i]);
    }
}

static void hash_started_client(UsStateHash *hash, const UsClient *client) {
    const Sim *sim = client->sim;
    us_hash_pair(hash, client->master, client->mark_count);
    us_hash_pair(hash, client->first_updater, client->updaters_end);
    hash_beliefs(hash, sim, client->beliefs, client->acquaintances);
    hash_gate(hash, sim, &client->shared_gate, US_EVENTS_PER_SECOND);
    hash_gate(hash, sim, &client->budget_gate, US_BYTES_PER_SECOND);
    hash_fifo(hash, sim, &client->backlog);
    hash_fifo(hash, sim, &client->overdue);
    hash_store(hash, &client->data);
    hash_pickups(hash, client);
    for (uint32_t i = 0; i < sim->layout->behaviour_count; i++) {
        hash_behaviour(hash, sim, &client->behaviours[i]);
    }
}

static void hash_client(UsStateHash *hash, const UsClient *client) {
    us_hash_pair(hash, client->player, client->presence);
    us_hash_pair(hash, client->queued_events, client->events_to_lose);
    US_HASH_FLAGS(hash, client->behaviours != NULL, client->misses_next_packet, client->is_leaving,
                  client->wants_frame, client->data_restored, client->data_marked,
                  client->data_is_news);
    hash_membership(hash, client->sim, &client->membership);
    hash_store(hash, client->data_at_join);
    if (client->behaviours != NULL) {
        hash_started_client(hash, client);
    }
}

// A link's count decides only the jitter.
static void hash_seat(UsStateHash *hash, const Sim *sim, const Seat *seat) {
    us_hash_number(hash, seat->client->player);
    for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
        us_hash_wait(hash, seat->links[lane].last_arrival);
        us_hash_number(hash, seat->links[lane].last_place);
        if (sim->settings[US_JITTER] > 0) {
            us_hash_number(hash, seat->links[lane].message_count);
        }
    }
    for (uint32_t kind = 0; kind < US_LAG_KIND_COUNT; kind++) {
        us_hash_number(hash, (uint64_t)seat->lags[kind]);
    }
    hash_store(hash, seat->saved);
}

static void hash_server(UsStateHash *hash, const Sim *sim) {
    const Server *server = &sim->server;
    us_hash_pair(hash, server->master, server->members.count);
    us_hash_pair(hash, server->last_id, server->last_ask);
    us_hash_number(hash, server->id_offset);
    for (uint32_t i = 0; i < server->members.count; i++) {
        us_hash_number(hash, server->members.items[i]->player);
    }
    for (uint32_t object = 0; object < sim->layout->object_count; object++) {
        const Record *record = &server->records[object];
        us_hash_pair(hash, record->owner, record->term);
        us_hash_number(hash, record->open_ask);
        hash_fifo(hash, sim, record->requests);
    }
    for (uint32_t i = 0; i < sim->layout->behaviour_count; i++) {
        hash_message(hash, sim, &server->stored[i]);
    }
}

// By emptying a copy of the queue, so that the order is its own and slots do not matter.
static void hash_pending_events(UsStateHash *hash, const Sim *sim) {
    UsQueue queue = us_queue_copy_for_popping(&sim->queue);
    us_hash_number(hash, queue.count);
    while (queue.count > 0) {
        const UsQueueEntry entry = us_queue_pop(&queue);
        us_hash_time(hash, entry.time);
        hash_message(hash, sim, &sim->waiting.items[entry.slot]);
    }
}

// A run reports only the first failure of each kind, and a graver one replaces it.
static void hash_violations(UsStateHash *hash, const UsViolations *violations) {
    us_hash_number(hash, violations->count);
    for (uint32_t i = 0; i < violations->count; i++) {
        const UsViolation *violation = &violations->items[i];
        us_hash_number(hash, violation->property);
        US_HASH_FLAGS(hash, violation->doubt != NULL, violation->warning != NULL);
        us_hash_text(hash, violation->subject);
    }
}

void us_hash_sim(UsStateHash *hash, const Sim *sim) {
    assert(sim->call_depth == 0 && !sim->timers_stopped);
    us_hash_number(hash, (uint64_t)(sim->now % sim->settings[US_FRAME]));
    us_hash_wait(hash, sim->disturbed_until);
    us_hash_pair(hash, sim->last_serial, sim->last_unique);
    us_hash_pair(hash, sim->messages_on_links, sim->visits.count);
    US_HASH_FLAGS(hash, sim->cut_off, sim->judge.awaits_step_end);
    hash_server(hash, sim);
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        hash_seat(hash, sim, &sim->seats[seat]);
    }
    bool has_queued_events = false;
    for (uint32_t visit = 0; visit < sim->visits.count; visit++) {
        hash_client(hash, sim->visits.items[visit]);
        has_queued_events |= sim->visits.items[visit]->queued_events > 0;
    }
    hash_pending_events(hash, sim);
    us_hash_audit(hash, sim, has_queued_events); // The platform's own audit is a checker too.
    hash_violations(hash, &sim->judge.violations);
    sim->judge.model->hash_checker(sim->checker_state, hash);
}
