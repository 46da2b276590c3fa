// A sleeping headset. Messages and its own alarms pile up, and it works through both on waking.
#include "sim/platform/platform.h"

void us_suspend(UsClient *client) {
    client->presence = US_BY_SLEEPER;
    client->move.under_way = false;
    us_observe_client(client, &(UsObservation){.kind = US_SEEN_SUSPENDED});
    us_send_up(client, (UsMessage){.kind = US_UP_SUSPEND});
}

static void work_through(UsClient *client, Fifo *pile) {
    while (fifo_length(pile) > 0) {
        const UsMessage message = fifo_take(pile);
        us_handle(client, &message);
    }
}

// A held send waits for the whole backlog, since a later verdict in it may take the object away.
static void work_through_backlog(UsClient *client) {
    if (client->sim->fault == FAULT_BACKLOG_REORDERS && fifo_length(&client->backlog) > 1) {
        const UsMessage first = fifo_take(&client->backlog);
        fifo_add(client->sim->arena, &client->backlog, &first);
    }
    client->in_backlog = true;
    work_through(client, &client->backlog);
    client->in_backlog = false;
    us_release_held_sends(all_behaviours(client));
}

void us_wake(UsClient *client) {
    client->presence = US_BY_AWAKE;
    us_observe_client(client, &(UsObservation){.kind = US_SEEN_WOKE});
    us_send_up(client, (UsMessage){.kind = US_UP_WAKE});
    if (fifo_length(&client->overdue) > 0 && assumes(client->sim, US_WAKE_TIMERS_FIRST)) {
        work_through(client, &client->overdue);
        work_through_backlog(client);
    } else {
        work_through_backlog(client);
        work_through(client, &client->overdue);
    }
    us_run_callbacks(all_behaviours(client), US_ON_PLAYER_SUSPEND_CHANGED, client->player);
    if (client->wants_frame) {
        us_want_frame(client);
    }
}
