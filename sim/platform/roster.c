// The server's side of players: who is present, who sleeps, who is master, and who inherits.
#include "sim/platform/platform.h"

#include <string.h>

static void open_instance(Sim *sim, UsPlayer master) {
    Server *server = &sim->server;
    server->master = master;
    server->last_id = server->id_offset;
    server->records = US_NEW(sim->arena, Record, sim->layout->object_count);
    const UsMessage *saved = server->stored;
    server->stored = US_NEW(sim->arena, UsMessage, sim->layout->behaviour_count);
    for (uint32_t i = 0; saved != NULL && i < sim->layout->behaviour_count; i++) {
        if (sim->layout->objects[sim->layout->behaviours[i].object].is_persistent) {
            server->stored[i] = saved[i];
        }
    }
    for (uint32_t object = 0; object < sim->layout->object_count; object++) {
        server->records[object].owner = master;
    }
    us_observe(sim, &(UsObservation){.kind = US_SEEN_NEW_INSTANCE, .other = master});
}

void us_admit(UsClient *client) {
    Sim *sim = client->sim;
    if (sim->server.members.count == 0) {
        open_instance(sim, client->player);
    }
    client->membership.present = true;
    client->membership.id = ++sim->server.last_id;
    client->data_at_join = sim->seats[us_seat(client->player)].saved;
    US_PUSH(sim->arena, sim->server.members, client);
    us_hand_out_player_objects(client);
}

UsMessage us_welcome(Sim *sim) {
    const Server *server = &sim->server;
    Acquaintance *acquaintances = US_NEW(sim->arena, Acquaintance, sim->seat_count);
    for (uint32_t i = 0; i < server->members.count; i++) {
        const UsClient *member = server->members.items[i];
        acquaintances[us_seat(member->player)] =
            (Acquaintance){.player = member->player, .suspended = member->membership.suspended};
    }
    Belief *beliefs = us_alloc_raw(sim->arena, sim->layout->object_count * sizeof(Belief));
    for (uint32_t object = 0; object < sim->layout->object_count; object++) {
        const Record *record = &server->records[object];
        beliefs[object] = (Belief){.owner = record->owner, .term = record->term};
    }
    const Welcome welcome = {acquaintances, beliefs};
    return (UsMessage){.kind = US_DOWN_WELCOME,
                       .other = server->master,
                       .payload = us_copy(sim->arena, &welcome, sizeof welcome)};
}

static UsPlayer choose_master(const Sim *sim, uint32_t heir_seat) {
    const UsClient *best = NULL;
    uint32_t best_rank = 0;
    for (uint32_t i = 0; i < sim->server.members.count; i++) {
        const UsClient *member = sim->server.members.items[i];
        const bool eligible =
            !member->membership.suspended || assumes(sim, US_SLEEPING_HEIR_ALLOWED);
        const uint32_t rank = 1U + 2U * eligible + (us_seat(member->player) == heir_seat);
        if (rank > best_rank) {
            best = member;
            best_rank = rank;
        }
    }
    return best != NULL ? best->player : US_NOBODY;
}

static void strike_off(Server *server, UsClient *leaver) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < server->members.count; i++) {
        if (server->members.items[i] != leaver) {
            server->members.items[kept++] = server->members.items[i];
        }
    }
    server->members.count = kept;
    leaver->membership.present = false;
}

// Passes the leaver's objects to the master, and returns the news of it.
static UsMessage bequeath(Sim *sim, UsPlayer leaver) {
    US_LIST(Inherited) objects = {0};
    for (uint32_t object = 0; object < sim->layout->object_count; object++) {
        if (sim->server.records[object].owner == leaver &&
            !sim->layout->objects[object].is_player_object) {
            us_record_owner(sim, object, sim->server.master);
            US_PUSH(sim->arena, objects, ((Inherited){object, sim->server.records[object].term}));
        }
    }
    return (UsMessage){.kind = US_DOWN_LEFT,
                       .sender = leaver,
                       .subject = leaver,
                       .other = sim->server.master,
                       .count = objects.count,
                       .payload = objects.items};
}

static void remove_member(UsClient *leaver) {
    Sim *sim = leaver->sim;
    disturb_until(sim, sim->now);
    strike_off(&sim->server, leaver);
    if (sim->server.members.count == 0) {
        return; // The next joiner opens a new instance.
    }
    us_grant_asks_of(leaver);
    if (sim->server.master == leaver->player) {
        sim->server.master = choose_master(sim, leaver->membership.heir_seat);
    }
    us_broadcast(sim, bequeath(sim, leaver->player), US_NOBODY);
    us_take_all_requests(sim);
}

void us_on_leave(UsClient *client, const UsMessage *message) {
    (void)message;
    remove_member(client);
}

// A name that is still present belongs to a crashed client, which the server now gives up on.
static void remove_namesake(const UsClient *joiner) {
    const Server *server = &joiner->sim->server;
    for (uint32_t i = 0; i < server->members.count; i++) {
        if (us_seat(server->members.items[i]->player) == us_seat(joiner->player)) {
            remove_member(server->members.items[i]);
            return;
        }
    }
}

void us_on_join(UsClient *client, const UsMessage *message) {
    Sim *sim = client->sim;
    remove_namesake(client);
    us_admit(client);
    us_broadcast(
        sim,
        (UsMessage){.kind = US_DOWN_JOINED, .sender = message->sender, .subject = message->sender},
        client->player);
    us_restore_player_objects(client);
    us_send_down(client, us_welcome(sim));
    // Word that it has started could be back by then, at the earliest.
    const UsTime starts_at = sim->seats[us_seat(client->player)].links[LANE_DOWN].last_arrival;
    client->membership.loaded_at = starts_at + sim->settings[US_LATENCY] + 1;
    us_send_stored_packets(client);
    us_send_restored_players(client);
}

static void announce_suspension(UsClient *client) {
    us_broadcast(client->sim,
                 (UsMessage){.kind = US_DOWN_SUSPEND_CHANGED,
                             .sender = client->player,
                             .subject = client->player,
                             .extra = client->membership.suspended},
                 client->player);
}

void us_on_suspend(UsClient *client, const UsMessage *message) {
    (void)message;
    Sim *sim = client->sim;
    client->membership.suspended = true;
    if (!assumes(sim, US_SLEEPER_CLAIM_WAITS)) {
        us_grant_asks_of(client);
    }
    for (uint32_t i = 0; assumes(sim, US_JOIN_SNAPSHOT_LOST) && i < sim->layout->object_count;
         i++) {
        if (sim->server.records[i].owner == client->player) {
            us_replace_lost_snapshots(sim, i);
        }
    }
    announce_suspension(client);
    us_take_all_requests(sim);
    us_set_alarm(
        client, sim->now + US_SLEEPER_REMOVED_AFTER,
        (UsMessage){.kind = US_DUE_REMOVAL, .detail = ++client->membership.suspension_count});
}

void us_on_wake(UsClient *client, const UsMessage *message) {
    (void)message;
    client->membership.suspended = false;
    announce_suspension(client);
}

void us_on_removal(UsClient *client, const UsMessage *message) {
    const Membership *membership = &client->membership;
    if (membership->present && membership->suspended &&
        membership->suspension_count == message->detail) {
        if (client->presence != US_BY_ABSENT) {
            us_depart(client, US_REMOVED, US_PLAYERS_MAX);
        }
        remove_member(client);
    }
}
