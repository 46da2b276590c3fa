// A client's life, and its news of other players. The server's side is roster.c.
#include "sim/platform/platform.h"

UsClient *us_new_client(Sim *sim, uint32_t seat) {
    UsClient *client = US_NEW(sim->arena, UsClient, 1);
    US_PUSH(sim->arena, sim->visits, client);
    client->sim = sim;
    client->player = sim->visits.count << SEAT_BITS | seat;
    client->presence = US_BY_JOINER;
    client->membership.heir_seat = US_PLAYERS_MAX;
    sim->seats[seat].client = client;
    return client;
}

void us_make_behaviour(UsClient *client, uint32_t index) {
    Sim *sim = client->sim;
    const UsPlacement *placement = &sim->layout->behaviours[index];
    const UsScript *script = placement->script;
    UsValue *fields = us_alloc_raw(sim->arena, script->field_count * sizeof(UsValue));
    for (uint32_t i = 0; i < script->field_count; i++) {
        fields[i] = script->fields[i].initial;
    }
    client->behaviours[index] =
        (SimBehaviour){.self = {.client = client,
                                .state = us_alloc(sim->arena, script->state_size),
                                .fields = fields,
                                .data = placement->data,
                                .index = index,
                                .object = placement->object,
                                .mutant = sim->judge.config->mutant,
                                .settings = sim->settings + US_PLATFORM_SETTING_COUNT},
                       .script = script,
                       .fields = fields};
}

static void load_world(UsClient *client, const UsMessage *message) {
    Sim *sim = client->sim;
    const UsLayout *layout = sim->layout;
    const Welcome *welcome = message->payload;
    client->presence = US_BY_AWAKE;
    client->master = message->other;
    client->beliefs = us_copy(sim->arena, welcome->beliefs, layout->object_count * sizeof(Belief));
    client->acquaintances =
        us_copy(sim->arena, welcome->acquaintances, sim->seat_count * sizeof(Acquaintance));
    client->behaviours = us_alloc_raw(sim->arena, layout->behaviour_count * sizeof(SimBehaviour));
    for (uint32_t i = 0; i < layout->behaviour_count; i++) {
        us_make_behaviour(client, i);
        us_poll_if_owner(&client->behaviours[i]);
    }
    if (layout->new_client_state != NULL) {
        client->state = layout->new_client_state(client, layout->data);
    }
}

static bool any_script_greets(const UsLayout *layout) {
    for (uint32_t i = 0; i < layout->behaviour_count; i++) {
        if (layout->behaviours[i].script->on_player_joined != NULL) {
            return true;
        }
    }
    return false;
}

static void greet_everyone(UsClient *client) {
    UsPlayer players[US_PLAYERS_MAX];
    const uint32_t count = us_list_players(client, players);
    for (uint32_t i = 0; i < count; i++) {
        us_run_callbacks(all_behaviours(client), US_ON_PLAYER_JOINED, players[i]);
    }
}

void us_on_welcome(UsClient *client, const UsMessage *message) {
    const UsActs *startup = client->sim->startup;
    client->started_at = client->sim->now;
    load_world(client, message);
    us_observe_client(client, &(UsObservation){.kind = US_SEEN_STARTED, .other = client->master});
    us_run_callbacks(all_behaviours(client), US_ON_START, US_NOBODY);
    for (uint32_t i = 0; i < startup->count; i++) {
        us_perform(client, &startup->items[i]);
    }
    if (any_script_greets(client->sim->layout)) {
        greet_everyone(client);
    }
    if (client->master == client->player) {
        us_run_callbacks(all_behaviours(client), US_ON_MASTER_TRANSFERRED, client->master);
    }
    us_await_restore(client);
}

void us_seat_first_players(Sim *sim, uint32_t count) {
    UsClient *stand_in = US_NEW(sim->arena, UsClient, 1);
    stand_in->presence = US_BY_ABSENT;
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        sim->seats[seat].client = stand_in;
    }
    for (uint32_t seat = 0; seat < count; seat++) {
        us_admit(us_new_client(sim, seat));
    }
    const UsMessage welcome = us_welcome(sim);
    for (uint32_t seat = 0; seat < count; seat++) {
        us_on_welcome(sim->seats[seat].client, &welcome);
        us_end_step(sim->seats[seat].client);
    }
}

static void run_last_callbacks(UsClient *client) {
    client->is_leaving = true;
    us_run_callbacks(all_behaviours(client), US_ON_PLAYER_LEFT, client->player);
}

void us_depart(UsClient *client, UsDeparture how, uint32_t heir_seat) {
    const bool was_awake = client->presence == US_BY_AWAKE;
    client->presence = US_BY_ABSENT;
    client->membership.heir_seat = heir_seat;
    us_observe_client(client, &(UsObservation){.kind = US_SEEN_GONE, .what = how});
    if (how == US_LEFT) {
        us_send_up(client, (UsMessage){.kind = US_UP_LEAVE});
    } else if (how == US_CRASHED) {
        us_send_crash(client);
    }
    if (how == US_LEFT && was_awake && client->sim->layout->tells_leaver) {
        run_last_callbacks(client);
    }
}

void us_on_joined(UsClient *client, const UsMessage *message) {
    tell_news(client);
    client->acquaintances[us_seat(message->subject)] = (Acquaintance){.player = message->subject};
    us_renew_player_objects(client, message->subject);
    us_run_callbacks(all_behaviours(client), US_ON_PLAYER_JOINED, message->subject);
}

static void adopt_heir(UsClient *client, const UsMessage *news, bool with_callbacks) {
    const Inherited *objects = news->payload;
    for (uint32_t i = 0; i < news->count; i++) {
        us_hear_of_owner(client, objects[i].object, news->other, objects[i].term, with_callbacks);
    }
}

void us_on_left(UsClient *client, const UsMessage *message) {
    tell_news(client);
    const UsLeaveOrder order =
        message->count > 0 ? assumed_value(client->sim, US_LEAVE_ORDER) : US_TRANSFER_FIRST;
    if (client->master != message->other) {
        client->master = message->other;
        us_run_callbacks(all_behaviours(client), US_ON_MASTER_TRANSFERRED, client->master);
    }
    if (order != US_LEFT_FIRST) {
        adopt_heir(client, message, order == US_TRANSFER_FIRST);
    }
    us_run_callbacks(all_behaviours(client), US_ON_PLAYER_LEFT, message->subject);
    client->acquaintances[us_seat(message->subject)] = (Acquaintance){0};
    if (order == US_LEFT_FIRST) {
        adopt_heir(client, message, true);
    }
}

void us_on_suspend_changed(UsClient *client, const UsMessage *message) {
    client->acquaintances[us_seat(message->subject)].suspended = message->extra != 0;
    us_run_callbacks(all_behaviours(client), US_ON_PLAYER_SUSPEND_CHANGED, message->subject);
}
