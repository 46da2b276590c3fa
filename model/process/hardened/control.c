// Who may start and end runs. Believing oneself the owner is not enough: a claim shows at once, and
// a sleeper loses the object unasked. So an owner first calls the roll, and so does the heir of a
// sleeper before it claims. Everyone answers but a player who takes itself for the owner, and so of
// two rivals at most one hears from all.
//
// It is decided in Update, which a waking client runs only once it has read all its messages.
#include "model/process/hardened/hardened.h"

// How long it waits in place of an answer that only a sleeper could give.
#define ROUND_TRIP_MAX (8 * US_SECOND)
// An heir waits this long, since a sleep shorter than a frame does not show in process_commit().
#define GRACE US_SECOND

static Control *control_of(const UsBehaviour *self) {
    return &((HardenedProcess *)self->state)->control;
}

void process_restart_roll(UsBehaviour *self) {
    control_of(self)->roll = 0;
    control_of(self)->has_claimed = false;
    us_request_update(self);
}

void process_give_up_control(UsBehaviour *self) {
    control_of(self)->is_held = false;
    process_restart_roll(self);
}

void process_doubt_news(UsBehaviour *self) {
    control_of(self)->news_is_stale_until = us_now(self->client) + ROUND_TRIP_MAX;
    process_give_up_control(self);
}

// The awake player with the lowest id, while the owner sleeps.
static bool is_heir(const UsBehaviour *self) {
    const UsClient *client = self->client;
    if (!us_player_is_suspended(client, us_owner(client, self->object)) ||
        lacks(self, WITHOUT_HEIR)) {
        return false;
    }
    UsPlayer players[US_PLAYERS_MAX];
    us_list_players(client, players);
    const UsPlayer *first_awake = players;
    while (us_player_is_suspended(client, *first_awake)) {
        first_awake++;
    }
    return *first_awake == us_local_player(client);
}

static bool needs_roll(const UsBehaviour *self) {
    const Control *control = control_of(self);
    return us_is_owner(self) ? !control->is_held : !control->has_claimed && is_heir(self);
}

static bool has_answered(const Control *control, UsPlayer player) {
    for (uint32_t i = 0; i < control->answered.count; i++) {
        if (control->answered.items[i] == player) {
            return true;
        }
    }
    return false;
}

static bool roll_is_complete(const UsBehaviour *self) {
    const UsClient *client = self->client;
    const Control *control = control_of(self);
    UsPlayer players[US_PLAYERS_MAX];
    bool is_complete = us_now(client) >= control->news_is_stale_until &&
                       (us_is_owner(self) || us_now(client) - control->roll_called_at >= GRACE);
    for (uint32_t i = us_list_players(client, players); is_complete && i-- > 0;) {
        is_complete = players[i] == us_local_player(client) ||
                      (us_player_is_suspended(client, players[i]) &&
                       us_now(client) >= control->contested_until) ||
                      has_answered(control, players[i]);
    }
    return is_complete;
}

void process_repeat_roll(UsBehaviour *self) {
    const UsValue roll = us_int(control_of(self)->roll);
    if (roll.integer != 0 && needs_roll(self)) {
        us_send_event(self, US_TO_OTHERS, PROCESS_CALL_ROLL, &roll, 1);
        us_request_update(self);
    }
}

void process_seek_control(UsBehaviour *self) {
    Control *control = control_of(self);
    if (!needs_roll(self)) {
        return;
    }
    if (control->roll == 0 && !lacks(self, WITHOUT_ROLL_CALL)) {
        control->roll = (int32_t)us_unique_number(self->client);
        control->answered.count = 0;
        control->roll_called_at = us_now(self->client);
        process_repeat_roll(self);
    }
    if (!roll_is_complete(self) && !lacks(self, WITHOUT_ROLL_CALL)) {
        return;
    }
    control->roll = 0;
    if (us_is_owner(self)) {
        control->is_held = true;
    } else {
        control->has_claimed = true;
        us_set_owner(self->client, self->object, us_local_player(self->client));
    }
}

void process_hear_roll(UsBehaviour *self, const UsCall *call) {
    if (!us_is_owner(self)) {
        us_send_event(self, US_TO_OTHERS, PROCESS_ANSWER_ROLL, call->args, 1);
    } else {
        control_of(self)->contested_until = us_now(self->client) + ROUND_TRIP_MAX;
    }
}

void process_hear_answer(UsBehaviour *self, const UsCall *call) {
    Control *control = control_of(self);
    if (call->args[0].integer == control->roll) {
        US_PUSH(us_arena(self->client), control->answered, us_calling_player(self->client));
        control->news_is_stale_until = 0;
        us_request_update(self);
    }
}
