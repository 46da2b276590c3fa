// A client's side of ownership: making requests, answering asks, and hearing verdicts. The
// server's side is arbiter.c. Only a believed owner can hold a mark.
#include "sim/platform/platform.h"

UsPlayer us_owner(const UsClient *client, uint32_t object) {
    return object < client->sim->layout->object_count ? client->beliefs[object].owner
                                                      : client->master;
}

bool us_is_owner(const UsBehaviour *self) {
    return believes_it_owns(self->client, self->object);
}

static void believe(UsClient *client, uint32_t object, UsPlayer owner, bool with_callback) {
    if (client->beliefs[object].owner == owner) {
        return;
    }
    client->beliefs[object].owner = owner;
    tell_news(client);
    us_observe_client(client,
                      &(UsObservation){.kind = US_SEEN_BELIEF, .target = object, .other = owner});
    if (owner != client->player) {
        us_drop_marks(client, object);
    }
    if (with_callback) {
        us_run_callbacks(behaviours_on(client, object), US_ON_OWNERSHIP_TRANSFERRED, owner);
    }
}

// Where a script vets claims, only the owner may name another player.
static bool may_request(UsClient *client, uint32_t object, UsPlayer player) {
    const bool is_meddling = player != client->player && !believes_it_owns(client, object);
    return !(is_meddling && us_vets_claims(client->sim->layout, object)) &&
           us_run_ownership_request(behaviours_on(client, object), client->player, player);
}

void us_set_owner(UsClient *client, uint32_t object, UsPlayer player) {
    Belief *belief = &client->beliefs[object];
    us_observe_client(
        client, &(UsObservation){.kind = US_SEEN_SET_OWNER, .target = object, .other = player});
    if (belief->owner == player || player == US_NOBODY ||
        client->sim->layout->objects[object].is_player_object ||
        !may_request(client, object, player)) {
        return;
    }
    if (belief->owner == client->player && belief->open_requests == 0) {
        us_flush(client, object);
    }
    belief->open_requests++;
    us_send_up(client, (UsMessage){.kind = US_UP_REQUEST,
                                   .target = object,
                                   .subject = player,
                                   .other = belief->owner});
    if (!assumes(client->sim, US_SET_OWNER_CONFIRMED)) {
        believe(client, object, player, true);
    }
}

void us_on_ask(UsClient *client, const UsMessage *message) {
    UsMessage answer_due = *message;
    answer_due.kind = US_DUE_ANSWER;
    client->beliefs[message->target].unanswered_ask = message->detail;
    us_set_alarm(client, client->sim->now + client->sim->settings[US_ACK_DELAY], answer_due);
}

void us_on_answer_due(UsClient *client, const UsMessage *message) {
    const uint32_t object = message->target;
    Belief *belief = &client->beliefs[object];
    if (belief->unanswered_ask != message->detail) {
        return;
    }
    belief->unanswered_ask = 0;
    const bool approves =
        us_run_ownership_request(behaviours_on(client, object), message->sender, message->subject);
    const bool yields = approves && belief->open_requests == 0;
    if (yields) {
        us_flush(client, object);
    }
    us_send_up(client, (UsMessage){.kind = US_UP_ANSWER,
                                   .target = object,
                                   .subject = message->subject,
                                   .detail = message->detail,
                                   .extra = approves});
    if (yields) {
        believe(client, object, message->subject, true);
    }
    us_check_theft(client, object);
}

void us_hear_of_owner(UsClient *client, uint32_t object, UsPlayer owner, uint32_t term,
                      bool with_callback) {
    Belief *belief = &client->beliefs[object];
    belief->term = term;
    if (belief->open_requests == 0 || assumes(client->sim, US_SET_OWNER_CONFIRMED)) {
        believe(client, object, owner, with_callback);
    }
    if (belief->open_requests == 0) {
        us_mark_continuous(client, object); // A new owner owes everyone its state.
    }
    us_check_theft(client, object);
}

void us_on_verdict(UsClient *client, const UsMessage *message) {
    Belief *belief = &client->beliefs[message->target];
    belief->unanswered_ask = 0;
    belief->open_requests -= message->sender == client->player;
    us_hear_of_owner(client, message->target, message->subject, message->detail, true);
    if (!client->in_backlog) {
        us_release_held_sends(behaviours_on(client, message->target));
    }
}
