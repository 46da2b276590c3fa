// What a player can do to a Process.
#include "model/process/behaviour.h"
#include "model/process/hardened/hardened.h"
#include "model/process/vocabulary.h"

const char *const process_hook_words[] = {"started", "stopped",  "completed", "cleanup",
                                          "update",  "takeover", "announced", NULL};

static void call_with(UsClient *client, ProcessMethod method, UsValue argument) {
    us_call(us_behaviour(client, 0), method, &argument, 1);
}

static void start(UsClient *client, const UsArg *args) {
    call_with(client, PROCESS_START, us_bool(args[0].given));
}

static void stop(UsClient *client, const UsArg *args) {
    (void)args;
    us_call(us_behaviour(client, 0), PROCESS_STOP, NULL, 0);
}

static void complete(UsClient *client, const UsArg *args) {
    (void)args;
    us_call(us_behaviour(client, 0), PROCESS_COMPLETE, NULL, 0);
}

static void hand_to(UsClient *client, UsPlayer player) {
    call_with(client, PROCESS_SET_OWNER, us_int((int32_t)us_player_id(client, player)));
}

static void claim(UsClient *client, const UsArg *args) {
    (void)args;
    hand_to(client, us_local_player(client));
}

static void give(UsClient *client, const UsArg *args) {
    hand_to(client, us_player_in_seat(client, (uint32_t)args[0].number));
}

static const char *give_obstacle(UsClient *client, const UsArg *args) {
    const bool is_known = us_player_in_seat(client, (uint32_t)args[0].number) != US_NOBODY;
    return is_known ? NULL : "they know of no such player in the instance";
}

static void send_to_owner(UsClient *client, ProcessMethod method, UsValue argument) {
    UsBehaviour *self = us_behaviour(client, 0);
    if (self->settings[PROCESS_HARDENED] != 0) {
        process_ask_once(self, method, argument);
    } else {
        us_send_event(self, US_TO_OWNER, method, &argument, 1);
    }
}

static void request_start(UsClient *client, const UsArg *args) {
    send_to_owner(client, PROCESS_REQUEST_START, us_bool(args[0].given));
}

static void request_stop(UsClient *client, const UsArg *args) {
    send_to_owner(client, PROCESS_REQUEST_STOP, us_int((int32_t)args[0].number));
}

static void request_complete(UsClient *client, const UsArg *args) {
    send_to_owner(client, PROCESS_REQUEST_COMPLETE, us_int((int32_t)args[0].number));
}

static void announce(UsClient *client, const UsArg *args) {
    (void)args;
    us_send_event(us_behaviour(client, 0), US_TO_ALL, PROCESS_ANNOUNCED, NULL, 0);
}

static void arm_reaction(UsClient *client, const UsArg *args) {
    ProcessState *state = us_behaviour(client, 0)->state;
    US_PUSH(us_arena(client), state->armed[args[0].number], args[1].data);
}

#define UPDATES                                                                                    \
    { "updates", .type = US_PARAM_FLAG }
#define RUN_NUMBER                                                                                 \
    { "N", US_PARAM_INT, .drawn_max = 3 }

const UsAction process_actions[PROCESS_ACTION_COUNT] = {
    {"start", {UPDATES}, start, .about = "StartProcess", .weight = 12, .essential = true},
    {"stop", .perform = stop, .about = "StopProcess", .weight = 7},
    {"complete", .perform = complete, .about = "CompleteProcess", .weight = 5},
    {"claim", .perform = claim, .about = "SetProcessOwner, for oneself", .weight = 5},
    {"give",
     {{"PLAYER", .type = US_PARAM_PLAYER}},
     give,
     give_obstacle,
     .about = "SetProcessOwner, for a player whom the caller knows of",
     .weight = 4},
    {"request-start",
     {UPDATES},
     request_start,
     .about = "Send RequestStartProcess to the owner directly",
     .weight = 1},
    {"request-stop",
     {RUN_NUMBER},
     request_stop,
     .about = "Send RequestStopProcess to the owner directly",
     .weight = 2},
    {"request-complete",
     {RUN_NUMBER},
     request_complete,
     .about = "Send RequestCompleteProcess to the owner directly",
     .weight = 1},
    {"announce", .perform = announce, .about = "Send the subclass's event Announced to all",
     .weight = 1},
    {"on",
     {{"HOOK", US_PARAM_CHOICE, .words = process_hook_words}, {"ACTION", .type = US_PARAM_ACTION}},
     arm_reaction,
     .about = "Perform the action once, inside this player's next such hook",
     .weight = 8},
};
