// A link is reliable and keeps its order: a message arrives after the latency, the lag and its
// jitter, but never before the one ahead of it.
#include "sim/platform/platform.h"

#include <assert.h>
#include <string.h>

#define CRASH_UNNOTICED_FOR (10 * US_SECOND)

// A hash rather than a stream of draws, so that traffic on one link does not move another's.
static UsTime jitter(const Sim *sim, uint32_t seat, Lane lane, uint64_t ordinal) {
    const UsTime jitter_max = sim->settings[US_JITTER];
    if (jitter_max == 0) {
        return 0;
    }
    const uint64_t message = (uint64_t)(seat * LANE_COUNT + lane + 1) << 40 | ordinal;
    const uint64_t hash = us_mix(sim->jitter_key ^ message);
    return (UsTime)((hash >> 32) * (uint64_t)(jitter_max + 1) >> 32);
}

static UsTime take_link(Sim *sim, uint32_t seat, Lane lane, UsTime lag) {
    Link *link = &sim->seats[seat].links[lane];
    const UsTime delay =
        sim->settings[US_LATENCY] + lag + jitter(sim, seat, lane, link->message_count++);
    const UsTime one_ahead = sim->fault == FAULT_LINK_REORDERS ? 0 : link->last_arrival;
    link->last_arrival = us_later(one_ahead, sim->now + delay);
    if (lag > 0) {
        disturb_until(sim, link->last_arrival);
        sim->lag_was_felt = true;
    }
    return link->last_arrival;
}

static void put_on_way(Sim *sim, UsPlayer from, UsTime arrival, const UsMessage *message) {
    if (us_message_disturbs(message->kind)) {
        disturb_until(sim, arrival);
    }
    if (sim->watcher != NULL) {
        us_tell_watcher(
            sim, &(UsObservation){
                     .kind = US_SEEN_SENT, .player = from, .number = arrival, .message = message});
    }
    us_audit_departure(sim, from, message);
    us_schedule(sim, arrival, message);
}

static UsTime take_uplink(UsClient *client) {
    const uint32_t seat = us_seat(client->player);
    return take_link(client->sim, seat, LANE_UP, client->sim->seats[seat].lags[US_LAG_UP]);
}

void us_send_up(UsClient *client, UsMessage message) {
    if (client->is_leaving) {
        return;
    }
    message.client = client->player;
    message.sender = client->player;
    message.place = ++client->sim->seats[us_seat(client->player)].links[LANE_UP].last_place;
    client->sim->messages_on_links++;
    put_on_way(client->sim, client->player, take_uplink(client), &message);
}

// Silence is not a message: it does not hold up a rejoin on the same link.
void us_send_crash(UsClient *client) {
    const UsMessage crash = {
        .kind = US_UP_CRASH, .client = client->player, .sender = client->player};
    put_on_way(client->sim, client->player, take_uplink(client) + CRASH_UNNOTICED_FOR, &crash);
}

void us_send_down(UsClient *client, UsMessage message) {
    Sim *sim = client->sim;
    const uint32_t seat = us_seat(client->player);
    const UsTime *lags = sim->seats[seat].lags;
    const bool apart = message.kind == US_DOWN_PACKET && assumes(sim, US_LANES_SEPARATE);
    const UsTime lag = lags[US_LAG_DOWN] + lags[apart ? US_LAG_PACKETS : US_LAG_EVENTS];
    const Lane lane = apart ? LANE_PACKETS : LANE_DOWN;
    message.client = client->player;
    message.place = ++sim->seats[seat].links[lane].last_place;
    client->events_to_lose +=
        sim->now < client->membership.loaded_at && us_is_lost_while_loading(sim, &message);
    sim->messages_on_links++;
    put_on_way(sim, US_NOBODY, take_link(sim, seat, lane, lag), &message);
}

// The list is made first, with no branch on who is left out, since that would be mispredicted.
void us_broadcast(Sim *sim, UsMessage message, UsPlayer except) {
    UsClient *hearers[US_PLAYERS_MAX];
    uint32_t count = 0;
    assert(sim->server.members.count <= US_PLAYERS_MAX);
    for (uint32_t i = 0; i < sim->server.members.count; i++) {
        hearers[count] = sim->server.members.items[i];
        count += hearers[count]->player != except;
    }
    for (uint32_t i = 0; i < count; i++) {
        us_send_down(hearers[i], message);
    }
}

void us_keep_packets_behind(UsClient *client) {
    Link *links = client->sim->seats[us_seat(client->player)].links;
    if (client->sim->fault != FAULT_PACKET_PASSES_WELCOME) {
        links[LANE_PACKETS].last_arrival =
            us_later(links[LANE_PACKETS].last_arrival, links[LANE_DOWN].last_arrival);
    }
}

void us_clear_lags(Sim *sim) {
    sim->has_lags = false;
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        memset(sim->seats[seat].lags, 0, sizeof sim->seats[seat].lags);
    }
}
