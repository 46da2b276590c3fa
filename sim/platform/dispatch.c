// The event loop. The queue orders the waiting messages, and one table says where each kind
// of message is bound and what handles it there.
#include "sim/platform/platform.h"

#include <assert.h>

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

// A list, since it makes both the table and the cases of dispatch().
#define MESSAGE_ROWS(ROW)                                                                          \
    ROW(US_UP_JOIN, TO_SERVER, true, us_on_join)                                                   \
    ROW(US_UP_LEAVE, TO_SERVER, true, us_on_leave)                                                 \
    ROW(US_UP_CRASH, TO_SERVER, false, us_on_leave)                                                \
    ROW(US_UP_SUSPEND, TO_SERVER, true, us_on_suspend)                                             \
    ROW(US_UP_WAKE, TO_SERVER, true, us_on_wake)                                                   \
    ROW(US_UP_EVENT, TO_SERVER, false, us_on_event_at_server)                                      \
    ROW(US_UP_PACKET, TO_SERVER, false, us_on_packet_at_server)                                    \
    ROW(US_UP_REQUEST, TO_SERVER, true, us_on_request)                                             \
    ROW(US_UP_ANSWER, TO_SERVER, true, us_on_answer)                                               \
    ROW(US_UP_RESTORED, TO_SERVER, true, us_on_restored_at_server)                                 \
    ROW(US_UP_DATA, TO_SERVER, false, us_on_data_at_server)                                        \
    ROW(US_DOWN_WELCOME, TO_CLIENT, true, us_on_welcome)                                           \
    ROW(US_DOWN_JOINED, TO_CLIENT, true, us_on_joined)                                             \
    ROW(US_DOWN_LEFT, TO_CLIENT, true, us_on_left)                                                 \
    ROW(US_DOWN_SUSPEND_CHANGED, TO_CLIENT, true, us_on_suspend_changed)                           \
    ROW(US_DOWN_EVENT, TO_CLIENT, false, us_on_event)                                              \
    ROW(US_DOWN_PACKET, TO_CLIENT, false, us_on_packet)                                            \
    ROW(US_DOWN_ASK, TO_CLIENT, true, us_on_ask)                                                   \
    ROW(US_DOWN_VERDICT, TO_CLIENT, true, us_on_verdict)                                           \
    ROW(US_DOWN_RESTORED, TO_CLIENT, true, us_on_restored)                                         \
    ROW(US_DOWN_DATA, TO_CLIENT, false, us_on_data)                                                \
    ROW(US_DUE_TIMER, CLIENT_ALARM, false, us_on_timer)                                            \
    ROW(US_DUE_ANSWER, CLIENT_ALARM, false, us_on_answer_due)                                      \
    ROW(US_DUE_SEND, CLIENT_ALARM, false, us_on_send_due)                                          \
    ROW(US_DUE_METHOD_TOKEN, CLIENT_ALARM, false, us_on_method_token)                              \
    ROW(US_DUE_SHARED_TOKEN, CLIENT_ALARM, false, us_on_shared_token)                              \
    ROW(US_DUE_BUDGET, CLIENT_ALARM, false, us_on_budget)                                          \
    ROW(US_DUE_RESTORE, CLIENT_ALARM, false, us_on_restore_due)                                    \
    ROW(US_DUE_DATA, CLIENT_ALARM, false, us_queue_player_data)                                    \
    ROW(US_DUE_REMOVAL, PLATFORM_ALARM, false, us_on_removal)                                      \
    ROW(US_DUE_FRAME, PLATFORM_ALARM, false, NULL)

#define AS_ROW(kind, route, disturbs, handle) [kind] = {route, disturbs, handle},
static const MessageRow rows[US_MESSAGE_KIND_COUNT] = {MESSAGE_ROWS(AS_ROW)};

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
    if (sim->watcher != NULL) {
        us_tell_watcher(
            sim, &(UsObservation){
                     .kind = US_SEEN_RECEIVED, .player = at, .what = fate, .message = message});
    }
    us_audit_arrival(sim, message, fate);
    return !sim->cut_off;
}

US_INLINE void handle(UsClient *client, const UsMessage *message, MessageRow row) {
    if (row.route == TO_CLIENT) {
        if (!show_arrival(client->sim, client->player, message, US_HANDLED)) {
            return;
        }
        us_rouse_for_message(client);
    }
    row.handle(client, message);
    us_end_step(client);
}

void us_handle(UsClient *client, const UsMessage *message) {
    handle(client, message, rows[message->kind]);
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

US_INLINE void reach_client(Sim *sim, UsClient *client, const UsMessage *message, MessageRow row) {
    sim->messages_on_links--;
    if (is_lost(client, message)) {
        show_arrival(sim, client->player, message, US_LOST);
    } else if (client->presence == US_BY_SLEEPER) {
        show_arrival(sim, client->player, message, US_PILED_UP);
        fifo_add(sim->arena, &client->backlog, message);
    } else {
        handle(client, message, row);
    }
}

US_INLINE void reach_server(Sim *sim, UsClient *client, const UsMessage *message, MessageRow row) {
    sim->messages_on_links -= message->kind != US_UP_CRASH;
    if (!client->membership.present && message->kind != US_UP_JOIN) {
        us_audit_arrival(sim, message, US_LOST); // Not worth a line of a trace.
    } else if (show_arrival(sim, US_NOBODY, message, US_HANDLED)) {
        row.handle(client, message);
    }
}

US_INLINE void ring_alarm(UsClient *client, const UsMessage *alarm, MessageRow row) {
    if (client->presence == US_BY_AWAKE ||
        (client->presence == US_BY_SLEEPER && client->sim->fault == FAULT_SLEEPER_RUNS_TIMERS)) {
        handle(client, alarm, row);
    } else if (client->presence == US_BY_SLEEPER) {
        fifo_add(client->sim->arena, &client->overdue, alarm);
    }
}

US_INLINE void deliver(Sim *sim, uint32_t slot, UsMessageKind kind) {
    const MessageRow row = rows[kind];
    if (kind == US_DUE_FRAME) {
        us_run_frame(sim);
        return;
    }
    UsClient *client = client_of(sim, sim->waiting.items[slot].client);
    UsMessage message = sim->waiting.items[slot]; // A copy, since the slot is free again.
    message.kind = kind; // It is that already. This lets the compiler see it.
    switch (row.route) {
    case TO_SERVER: reach_server(sim, client, &message, row); break;
    case TO_CLIENT: reach_client(sim, client, &message, row); break;
    case CLIENT_ALARM: ring_alarm(client, &message, row); break;
    case PLATFORM_ALARM: row.handle(client, &message); break;
    }
}

// A processor cannot foresee which kind comes next. So it is asked once, and each kind has its own
// copy of the way to its handler, in which every other question about the kind has been answered.
static void dispatch(Sim *sim, uint32_t slot) {
#define AS_CASE(kind, route, disturbs, handle)                                                     \
    case kind: deliver(sim, slot, kind); break;
    switch (sim->waiting.items[slot].kind) {
        MESSAGE_ROWS(AS_CASE)
    default: assert(false);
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
    return sim->queue.count > PENDING_EVENTS_MAX ||
           (sim->events > EVENTS_IN_ONE_INSTANT_MAX &&
            (sim->events - sim->events_before_now > EVENTS_IN_ONE_INSTANT_MAX ||
             sim->events > EVENTS_MAX));
}

void us_run_until(Sim *sim, UsTime time) {
    UsQueueEntry entry;
    while (!sim->cut_off && us_queue_pop_until(&sim->queue, time, &entry)) {
        set_clock(sim, entry.time);
        sim->events++;
        dispatch(sim, entry.slot);
        if (is_flooded(sim)) {
            us_run_away(sim, "", "Messages and timers kept causing more of themselves.");
            sim->cut_off = true;
        }
        if (us_runs_are_abandoned()) {
            sim->cut_off = true;
        }
    }
    if (!sim->cut_off) {
        set_clock(sim, time);
    }
}
