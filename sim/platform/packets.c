// A packet's journey: read from its sender's fields, judged and stored by the server, and written
// into every other copy. It holds all of a behaviour's fields, then a pickup's position if any.
#include "sim/platform/platform.h"

#include <string.h>

enum {
    CONTINUOUS_SIZE_MAX = 200,
    MANUAL_SIZE_MAX = 280496
};

void us_export_fields(SimBehaviour *behaviour) {
    if (behaviour->script->export_fields != NULL) {
        behaviour->script->export_fields(&behaviour->self);
    }
}

static UsMessage read_fields(SimBehaviour *behaviour) {
    UsClient *client = behaviour->self.client;
    UsArena *arena = client->sim->arena;
    const uint32_t field_count = behaviour->script->field_count;
    const uint32_t count = field_count + us_carries_position(behaviour);
    us_export_fields(behaviour);
    UsValue *values = us_alloc_raw(arena, count * sizeof(UsValue));
    memcpy(values, behaviour->fields, field_count * sizeof(UsValue));
    if (count > field_count) {
        values[field_count] = us_vector3(arena, us_pickup_position(client, behaviour->self.object));
    }
    return (UsMessage){.kind = US_UP_PACKET,
                       .sender = client->player,
                       .target = behaviour->self.index,
                       .detail = client->beliefs[behaviour->self.object].term,
                       .count = count,
                       .values = values};
}

// Returns why the packet cannot be sent, or null.
static const char *measure(const SimBehaviour *behaviour, const UsMessage *packet, uint64_t *size) {
    *size = 0;
    for (uint32_t i = 0; i < packet->count; i++) {
        if (packet->values[i].is_array && packet->values[i].data == NULL) {
            return "a synced array is null";
        }
        *size += us_value_field_size(packet->values[i]);
    }
    if (behaviour->script->sync == US_SYNC_CONTINUOUS && *size > CONTINUOUS_SIZE_MAX) {
        return "the fields are over the 200 bytes of continuous sync";
    }
    return *size > MANUAL_SIZE_MAX ? "the fields are over the 280496 bytes of manual sync" : NULL;
}

static void send_packet(SimBehaviour *behaviour, UsMessage packet, uint64_t size) {
    UsClient *client = behaviour->self.client;
    packet.serial = ++client->sim->last_serial;
    behaviour->stranded = false;
    client->packets_sent++;
    us_observe_behaviour(behaviour, &(UsObservation){.kind = US_SEEN_PACKET_SENT,
                                                     .number = (int64_t)size,
                                                     .serial = packet.serial,
                                                     .values = packet.values,
                                                     .value_count = packet.count});
    us_spend_budget(client, size);
    us_measure_traffic(client, &packet);
    us_send_up(client, packet);
}

// The mark is used up only once the fields are read, so what OnPreSerialization writes or requests
// joins this send instead of causing another.
void us_serialize(SimBehaviour *behaviour) {
    Sim *sim = behaviour->self.client->sim;
    behaviour->sending = true;
    us_run_callback(behaviour, US_ON_PRE_SERIALIZATION, US_NOBODY);
    const UsMessage packet = read_fields(behaviour);
    behaviour->sending = false;
    behaviour->mark = 0;
    behaviour->held = false;
    if (behaviour->script->sync == US_SYNC_CONTINUOUS) {
        behaviour->next_continuous_at = sim->now + sim->settings[US_CONTINUOUS_PERIOD];
    }
    uint64_t size = 0;
    if (behaviour->only_polls) {
        us_run_post_serialization(behaviour, true, size);
        return;
    }
    const char *failure = measure(behaviour, &packet, &size);
    if (failure != NULL) {
        us_fail_send(behaviour, failure);
    } else {
        send_packet(behaviour, packet, size);
    }
    us_run_post_serialization(behaviour, failure == NULL, size);
}

// Whether a former owner's packet has been passed by one from the present owner.
static bool is_overtaken(const Server *server, const Record *record, const UsMessage *packet) {
    const UsMessage *latest = &server->stored[packet->target];
    return packet->sender != record->owner && latest->sender == record->owner &&
           latest->detail == record->term;
}

static void relay_to_onlookers(const Server *server, UsPlayer owner, UsMessage packet) {
    packet.kind = US_DOWN_PACKET;
    for (uint32_t i = 0; i < server->members.count; i++) {
        UsClient *member = server->members.items[i];
        if (member->player != owner && member->player != packet.sender) {
            us_send_down(member, packet);
        }
    }
}

static void forget_lost_snapshots(const Server *server, uint32_t behaviour) {
    for (uint32_t i = 0; i < server->members.count; i++) {
        bool *lacks = server->members.items[i]->membership.lacks_snapshot;
        if (lacks != NULL) {
            lacks[behaviour] = false;
        }
    }
}

void us_on_packet_at_server(UsClient *client, const UsMessage *message) {
    Server *server = &client->sim->server;
    SimBehaviour *behaviour = &client->behaviours[message->target];
    const Record *record = &server->records[behaviour->self.object];
    if (assumes(client->sim, US_HANDOVER_OVERLAPPING) && is_overtaken(server, record, message)) {
        relay_to_onlookers(server, record->owner, *message);
        return;
    }
    if (record->owner != client->player || record->term != message->detail) {
        behaviour->stranded = true;
        us_observe_behaviour(
            behaviour, &(UsObservation){.kind = US_SEEN_PACKET_REFUSED, .serial = message->serial});
        return;
    }
    forget_lost_snapshots(server, message->target);
    server->stored[message->target] = *message;
    server->stored[message->target].kind = US_DOWN_PACKET;
    us_broadcast(client->sim, server->stored[message->target], client->player);
}

// Only what a script could ask for again is lost: manual fields, whose owner is awake to answer.
static bool loses_snapshot(const UsClient *joiner, uint32_t behaviour) {
    const Sim *sim = joiner->sim;
    const UsPlacement *placement = &sim->layout->behaviours[behaviour];
    const UsClient *owner = client_of(sim, sim->server.records[placement->object].owner);
    return assumes(sim, US_JOIN_SNAPSHOT_LOST) && placement->script->sync == US_SYNC_MANUAL &&
           owner != joiner && !owner->membership.suspended;
}

static void send_stored_packet(UsClient *joiner, uint32_t behaviour) {
    const Sim *sim = joiner->sim;
    Membership *membership = &joiner->membership;
    UsMessage packet = sim->server.stored[behaviour];
    if (loses_snapshot(joiner, behaviour)) {
        if (membership->lacks_snapshot == NULL) {
            membership->lacks_snapshot = US_NEW(sim->arena, bool, sim->layout->behaviour_count);
        }
        membership->lacks_snapshot[behaviour] = true;
        packet.extra = 1;
    }
    us_send_down(joiner, packet);
}

void us_replace_lost_snapshots(Sim *sim, uint32_t object) {
    const UsObject *row = &sim->layout->objects[object];
    for (uint32_t i = 0; i < sim->server.members.count; i++) {
        UsClient *member = sim->server.members.items[i];
        bool *lacks = member->membership.lacks_snapshot;
        for (uint32_t j = 0; lacks != NULL && j < row->behaviour_count; j++) {
            const uint32_t behaviour = row->first_behaviour + j;
            // A PlayerObject's packet goes with its player.
            if (lacks[behaviour] && sim->server.stored[behaviour].sender != US_NOBODY) {
                us_send_down(member, sim->server.stored[behaviour]);
            }
            lacks[behaviour] = false;
        }
    }
}

static void send_unsent_snapshot(UsClient *joiner, uint32_t behaviour) {
    const Sim *sim = joiner->sim;
    const UsPlacement *placement = &sim->layout->behaviours[behaviour];
    UsClient *owner = client_of(sim, sim->server.records[placement->object].owner);
    if (placement->script->sync != US_SYNC_NONE && owner->behaviours != NULL) {
        UsMessage snapshot = read_fields(&owner->behaviours[behaviour]);
        snapshot.kind = US_DOWN_PACKET;
        us_send_down(joiner, snapshot);
    }
}

void us_send_stored_packets(UsClient *joiner) {
    const Sim *sim = joiner->sim;
    us_keep_packets_behind(joiner);
    const uint32_t count = sim->layout->behaviour_count;
    for (uint32_t turn = 0; turn < count; turn++) {
        const uint32_t i = assumes(sim, US_SNAPSHOT_ORDER_REVERSED) ? count - 1 - turn : turn;
        if (us_is_vacant_at_server(sim, sim->layout->behaviours[i].object)) {
            continue;
        }
        if (sim->server.stored[i].sender != US_NOBODY) {
            send_stored_packet(joiner, i);
        } else if (assumes(sim, US_UNSENT_SNAPSHOT_SENT)) {
            send_unsent_snapshot(joiner, i);
        }
    }
}

// An array that keeps its length is filled in place, so the variable itself does not change.
static bool is_refilled(UsValue old, UsValue value) {
    return old.is_array && old.data != NULL && value.data != NULL && old.count == value.count;
}

static void write_field(SimBehaviour *behaviour, uint32_t field, UsValue value) {
    const UsValue old = behaviour->fields[field];
    const bool is_same = us_value_equal(old, value);
    if (is_same && old.tag == value.tag) {
        return;
    }
    behaviour->fields[field] = value;
    if (behaviour->script->import_field != NULL) {
        behaviour->script->import_field(&behaviour->self, field);
    }
    if (!is_same && !is_refilled(old, value) && behaviour->script->on_field_changed != NULL) {
        us_run_field_changed(behaviour, field, old);
        us_export_fields(behaviour); // The callback may have written a field that is still to come.
    }
}

static void write_fields(SimBehaviour *behaviour, const UsValue *values) {
    const UsScript *script = behaviour->script;
    const bool notices_changes = script->import_field != NULL || script->on_field_changed != NULL;
    for (uint32_t i = 0; i < script->field_count; i++) {
        if (notices_changes) {
            write_field(behaviour, i, values[i]);
        } else {
            behaviour->fields[i] = values[i];
        }
    }
}

static void announce_packet(SimBehaviour *behaviour, const UsMessage *packet) {
    const UsClient *client = behaviour->self.client;
    const uint32_t object = behaviour->self.object;
    if (behaviour->script->expect_packet != NULL) {
        const bool is_from_storage = client->sim->layout->objects[object].is_persistent &&
                                     packet->sender != client->beliefs[object].owner;
        behaviour->script->expect_packet(&behaviour->self,
                                         (UsPacket){packet->values, is_from_storage});
    }
}

void us_on_packet(UsClient *client, const UsMessage *message) {
    SimBehaviour *behaviour = &client->behaviours[message->target];
    UsObservation seen = {.kind = US_SEEN_PACKET_SKIPPED,
                          .other = message->sender,
                          .serial = message->serial,
                          .values = message->values,
                          .value_count = message->count};
    if (has_unsent_data(behaviour) && !assumes(client->sim, US_LATE_PACKET_APPLIED)) {
        us_observe_behaviour(behaviour, &seen);
        return;
    }
    behaviour->stranded = false;
    client->packets_received++;
    us_measure_traffic(client, message);
    us_export_fields(behaviour);
    announce_packet(behaviour, message);
    write_fields(behaviour, message->values);
    if (message->count > behaviour->script->field_count) {
        us_take_position(client, behaviour->self.object, message->values[message->count - 1]);
    }
    seen.kind = US_SEEN_PACKET_APPLIED;
    us_observe_behaviour(behaviour, &seen);
    us_run_callback(behaviour, US_ON_DESERIALIZATION, US_NOBODY);
}
