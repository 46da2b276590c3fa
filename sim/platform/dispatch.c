// The event loop. The queue orders the waiting messages, and one table says where each kind
// of message is bound and what handles it there.
#include "sim/platform/platform.h"

enum {
    // Past any of these the scripts are feeding on themselves, and the run is cut off.
    EVENTS_IN_ONE_INSTANT_MAX = 2000000,
    PENDING_EVENTS_MAX = 1000000,
    EVENTS_MAX = 200000000
};

typedef enum Route {
    TO_SERVER,
    TO_CLIENT,
    CLIENT_ALARM,
    PLATFORM_ALARM
} Route;

typedef struct MessageRow {
    Route route;
    bool disturbs; // While it is on its link, the run cannot settle.
    Handler *handle;
} MessageRow;

static const MessageRow rows[US_MESSAGE_KIND_COUNT] = {
    [US_UP_JOIN] = {TO_SERVER, true, us_on_join},
    [US_UP_LEAVE] = {TO_SERVER, true, us_on_leave},
    [US_UP_CRASH] = {TO_SERVER, false, us_on_leave},
    [US_UP_SUSPEND] = {TO_SERVER, true, us_on_suspend},
    [US_UP_WAKE] = {TO_SERVER, true, us_on_wake},
    [US_UP_EVENT] = {TO_SERVER, false, us_on_event_at_server},
    [US_UP_PACKET] = {TO_SERVER, false, us_on_packet_at_server},
    [US_UP_REQUEST] = {TO_SERVER, true, us_on_request},
    [US_UP_ANSWER] = {TO_SERVER, true, us_on_answer},
    [US_UP_RESTORED] = {TO_SERVER, true, us_on_restored_at_server},
    [US_UP_DATA] = {TO_SERVER, false, us_on_data_at_server},
    [US_DOWN_WELCOME] = {TO_CLIENT, true, us_on_welcome},
    [US_DOWN_JOINED] = {TO_CLIENT, true, us_on_joined},
    [US_DOWN_LEFT] = {TO_CLIENT, true, us_on_left},
    [US_DOWN_SUSPEND_CHANGED] = {TO_CLIENT, true, us_on_suspend_changed},
    [US_DOWN_EVENT] = {TO_CLIENT, false, us_on_event},
    [US_DOWN_PACKET] = {TO_CLIENT, false, us_on_packet},
    [US_DOWN_ASK] = {TO_CLIENT, true, us_on_ask},
    [US_DOWN_VERDICT] = {TO_CLIENT, true, us_on_verdict},
    [US_DOWN_RESTORED] = {TO_CLIENT, true, us_on_restored},
    [US_DOWN_DATA] = {TO_CLIENT, false, us_on_data},
    [US_DUE_TIMER] = {CLIENT_ALARM, false, us_on_timer},
    [US_DUE_ANSWER] = {CLIENT_ALARM, false, us_on_answer_due},
    [US_DUE_SEND] = {CLIENT_ALARM, false, us_on_send_due},
    [US_DUE_METHOD_TOKEN] = {CLIENT_ALARM, false, us_on_method_token},
    [US_DUE_SHARED_TOKEN] = {CLIENT_ALARM, false, us_on_shared_token},
    [US_DUE_BUDGET] = {CLIENT_ALARM, false, us_on_budget},
    [US_DUE_RESTORE] = {CLIENT_ALARM, false, us_on_restore_due},
    [US_DUE_DATA] = {CLIENT_ALARM, false, us_queue_player_data},
    [US_DUE_REMOVAL] = {PLATFORM_ALARM, false, us_on_removal},
    [US_DUE_FRAME] = {PLATFORM_ALARM, false, NULL},
};

bool us_message_disturbs(UsMessageKind kind) {
    return rows[kind].disturbs;
}

static void store(Sim *sim, uint32_t slot, const UsMessage *message) {
    if (slot < sim->waiting.count) {
        sim->waiting.items[slot] = *message;
    } else {
        US_PUSH(sim->arena, sim->waiting, *message);
    }
}

void us_schedule(Sim *sim, UsTime time, const UsMessage *message) {
    store(sim, us_queue_push(&sim->queue, time), message);
}

uint32_t us_schedule_frame(Sim *sim, UsTime time) {
    const uint32_t slot = us_queue_push_last(&sim->queue, time);
    store(sim, slot, &(UsMessage){.kind = US_DUE_FRAME});
    return slot;
}

void us_set_alarm(UsClient *client, UsTime time, UsMessage alarm) {
    alarm.client = client->player;
    us_schedule(client->sim, time, &alarm);
}

// Returns false if the audit has cut the run off.
static bool show_arrival(Sim *sim, UsPlayer at, const UsMessage *message, UsFate fate) {
    us_observe_message(
        sim,
        &(UsObservation){.kind = US_SEEN_RECEIVED, .player = at, .what = fate, .message = message});
    return !sim->cut_off;
}

void us_handle(UsClient *client, const UsMessage *message) {
    if (rows[message->kind].route == TO_CLIENT) {
        if (!show_arrival(client->sim, client->player, message, US_HANDLED)) {
            return;
        }
        us_rouse_for_message(client);
    }
    rows[message->kind].handle(client, message);
    us_end_step(client);
}

static bool is_lost(UsClient *client, const UsMessage *message) {
    if (client->events_to_lose > 0 && us_is_lost_while_loading(client->sim, message)) {
        client->events_to_lose--; // Events keep their order, so the first to arrive are the ones.
        return true;
    }
    if (message->kind == US_DOWN_PACKET && client->misses_next_packet) {
        client->misses_next_packet = false;
        return true;
    }
    return client->presence == US_BY_ABSENT ||
           (message->kind == US_DOWN_PACKET && message->extra != 0) ||
           (message->kind == US_DOWN_EVENT && client->presence == US_BY_SLEEPER &&
            assumes(client->sim, US_SLEEPER_EVENTS_DROPPED));
}

static void reach_client(UsClient *client, const UsMessage *message) {
    Sim *sim = client->sim;
    sim->messages_on_links--;
    if (is_lost(client, message)) {
        show_arrival(sim, client->player, message, US_LOST);
    } else if (client->presence == US_BY_SLEEPER) {
        show_arrival(sim, client->player, message, US_PILED_UP);
        fifo_add(sim->arena, &client->backlog, message);
    } else {
        us_handle(client, message);
    }
}

static void reach_server(UsClient *client, const UsMessage *message) {
    Sim *sim = client->sim;
    sim->messages_on_links -= message->kind != US_UP_CRASH;
    if (!client->membership.present && message->kind != US_UP_JOIN) {
        // Not worth a line of a trace.
        us_audit(sim,
                 &(UsObservation){.kind = US_SEEN_RECEIVED, .what = US_LOST, .message = message});
    } else if (show_arrival(sim, US_NOBODY, message, US_HANDLED)) {
        rows[message->kind].handle(client, message);
    }
}

static void ring_alarm(UsClient *client, const UsMessage *alarm) {
    if (client->presence == US_BY_AWAKE ||
        (client->presence == US_BY_SLEEPER && client->sim->fault == FAULT_SLEEPER_RUNS_TIMERS)) {
        us_handle(client, alarm);
    } else if (client->presence == US_BY_SLEEPER) {
        fifo_add(client->sim->arena, &client->overdue, alarm);
    }
}

static void dispatch(Sim *sim, const UsMessage *message) {
    if (message->kind == US_DUE_FRAME) {
        us_run_frame(sim);
        return;
    }
    UsClient *client = client_of(sim, message->client);
    switch (rows[message->kind].route) {
    case TO_SERVER: reach_server(client, message); break;
    case TO_CLIENT: reach_client(client, message); break;
    case CLIENT_ALARM: ring_alarm(client, message); break;
    case PLATFORM_ALARM: rows[message->kind].handle(client, message); break;
    }
}

void us_run_away(Sim *sim, const char *subject, const char *reason) {
    us_violate(&sim->judge, us_core_property(sim->judge.model, US_NO_RUNAWAY), subject, "%s",
               reason);
    us_show_new_violations(sim, US_NOBODY);
}

static void set_clock(Sim *sim, UsTime time) {
    if (time > sim->now) {
        sim->now = time;
        sim->judge.now = time;
        sim->events_before_now = sim->events;
    }
}

static bool is_flooded(const Sim *sim) {
    return sim->events - sim->events_before_now > EVENTS_IN_ONE_INSTANT_MAX ||
           sim->queue.count > PENDING_EVENTS_MAX || sim->events > EVENTS_MAX;
}

void us_run_until(Sim *sim, UsTime time) {
    while (us_queue_next_time(&sim->queue) <= time && !sim->cut_off) {
        const UsEntry entry = us_queue_pop(&sim->queue);
        const UsMessage message = sim->waiting.items[entry.slot];
        set_clock(sim, entry.time);
        sim->events++;
        dispatch(sim, &message);
        if (is_flooded(sim)) {
            us_run_away(sim, "", "Messages and timers kept causing more of themselves.");
            sim->cut_off = true;
        }
        sim->cut_off |= us_runs_are_abandoned();
    }
    if (!sim->cut_off) {
        set_clock(sim, time);
    }
}
