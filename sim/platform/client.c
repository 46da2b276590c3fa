// The questions that a script can put to its own client, and its log.
#include "sim/platform/platform.h"

UsBehaviour *us_behaviour(UsClient *client, uint32_t index) {
    return &client->behaviours[index].self;
}

void *us_client_state(const UsClient *client) {
    return client->state;
}

UsArena *us_arena(const UsClient *client) {
    return client->sim->arena;
}

UsTime us_now(const UsClient *client) {
    return client->sim->now;
}

UsTime us_frame_period(const UsClient *client) {
    return client->sim->settings[US_FRAME];
}

uint32_t us_assumed(const UsClient *client, UsAssumptionId assumption) {
    return assumed_value(client->sim, assumption);
}

uint32_t us_unique_number(UsClient *client) {
    return ++client->sim->last_unique;
}

void us_count_probe(UsClient *client, uint32_t probe) {
    client->sim->judge.probes[probe]++;
}

uint64_t *us_edges(const UsClient *client) {
    return client->sim->judge.edges;
}

void us_count_work(UsClient *client, uint64_t instructions) {
    client->sim->judge.work += instructions;
}

void us_log_warning(UsBehaviour *self, const char *text) {
    self->client->warnings++;
    us_observe_behaviour(sim_behaviour(self),
                         &(UsObservation){.kind = US_SEEN_WARNING, .text = text});
}

void us_log_error(UsBehaviour *self, const char *text) {
    self->client->errors++;
    us_observe_behaviour(sim_behaviour(self),
                         &(UsObservation){.kind = US_SEEN_ERROR, .text = text});
}

void us_show(UsBehaviour *self, uint32_t what, const char *label, const UsValue *values,
             uint32_t value_count) {
    us_observe_behaviour(sim_behaviour(self), &(UsObservation){.kind = US_SEEN_SHOW,
                                                               .what = what,
                                                               .text = label,
                                                               .values = values,
                                                               .value_count = value_count});
}

bool us_is_locating(const UsClient *client) {
    return client->sim->judge.locates;
}

// What the checker allocates for it is not charged to the run, which must go as it does unlocated.
void us_show_code(UsBehaviour *self, const void *code) {
    Sim *sim = self->client->sim;
    const size_t bytes_handed = sim->arena->bytes_handed;
    const UsObservation seen = {.time = sim->now,
                                .kind = US_SEEN_CODE,
                                .player = self->client->player,
                                .target = self->index,
                                .owner = us_owner(self->client, self->object),
                                .code = code};
    tell_checker(sim, seen.kind, &seen);
    sim->arena->bytes_handed = bytes_handed;
}

bool us_is_watched(const UsClient *client) {
    return client->sim->watcher != NULL;
}

// A play's watcher may have gone since the script asked.
static void tell_if_watched(const UsBehaviour *self, UsObservation seen) {
    if (us_is_watched(self->client)) {
        seen.player = self->client->player;
        seen.target = self->index;
        us_tell_watcher(self->client->sim, &seen);
    }
}

void us_tell_run(UsBehaviour *self, const char *object, const char *event, bool is_frame) {
    const UsValue name = us_string(object);
    tell_if_watched(self, (UsObservation){.kind = US_SEEN_RUN,
                                          .number = is_frame,
                                          .text = event,
                                          .values = &name,
                                          .value_count = 1});
}

void us_tell_return(UsBehaviour *self) {
    tell_if_watched(self, (UsObservation){.kind = US_SEEN_RETURN});
}

void us_perform(UsClient *client, const UsAct *act) {
    const UsAction *action = us_action(client->sim->judge.model, act->action);
    if (action->obstacle == NULL || action->obstacle(client, act->args) == NULL) {
        action->perform(client, act->args);
    }
}

UsPlayer us_local_player(const UsClient *client) {
    return client->player;
}

UsPlayer us_master(const UsClient *client) {
    return client->master;
}

bool us_is_leaving(const UsClient *client) {
    return client->is_leaving;
}

UsPlayer us_player_in_seat(const UsClient *client, uint32_t seat) {
    return seat < client->sim->seat_count ? client->acquaintances[seat].player : US_NOBODY;
}

bool us_player_is_valid(const UsClient *client, UsPlayer player) {
    return player != US_NOBODY && us_player_in_seat(client, us_seat(player)) == player;
}

bool us_player_is_suspended(const UsClient *client, UsPlayer player) {
    return us_player_is_valid(client, player) && client->acquaintances[us_seat(player)].suspended;
}

uint32_t us_player_id(const UsClient *client, UsPlayer player) {
    return client_of(client->sim, player)->membership.id;
}

UsPlayer us_player_by_id(const UsClient *client, uint32_t id) {
    for (uint32_t seat = 0; seat < client->sim->seat_count; seat++) {
        const UsPlayer player = client->acquaintances[seat].player;
        if (player != US_NOBODY && us_player_id(client, player) == id) {
            return player;
        }
    }
    return US_NOBODY;
}

const char *us_player_name(const UsClient *client, UsPlayer player) {
    return us_name(&client->sim->judge, player);
}

uint32_t us_list_players(const UsClient *client, UsPlayer players[US_PLAYERS_MAX]) {
    uint32_t count = 0;
    for (uint32_t seat = 0; seat < client->sim->seat_count; seat++) {
        const UsPlayer player = client->acquaintances[seat].player;
        if (player == US_NOBODY) {
            continue;
        }
        uint32_t place = count++;
        while (place > 0 &&
               us_player_id(client, players[place - 1]) > us_player_id(client, player)) {
            players[place] = players[place - 1];
            place--;
        }
        players[place] = player;
    }
    return count;
}
