// PlayerObjects. The layout has one for each seat. Its owner is whoever sits there, which nothing
// can change, so its term never rises. While the seat is empty it is vacant, and nobody looks at
// it.
#include "sim/platform/platform.h"

static bool belongs_to(const Sim *sim, uint32_t object, UsPlayer player) {
    const UsObject *row = &sim->layout->objects[object];
    return row->is_player_object && row->seat == us_seat(player);
}

bool us_is_vacant_at_server(const Sim *sim, uint32_t object) {
    const UsPlayer owner = sim->server.records[object].owner;
    return sim->layout->objects[object].is_player_object &&
           !(belongs_to(sim, object, owner) && client_of(sim, owner)->membership.present);
}

bool us_is_vacant(const UsClient *client, uint32_t object) {
    const UsObject *row = &client->sim->layout->objects[object];
    return row->is_player_object && us_player_in_seat(client, row->seat) == US_NOBODY;
}

void us_hand_out_player_objects(UsClient *joiner) {
    Sim *sim = joiner->sim;
    for (uint32_t object = 0; object < sim->layout->object_count; object++) {
        const UsObject *row = &sim->layout->objects[object];
        if (!belongs_to(sim, object, joiner->player)) {
            continue;
        }
        sim->server.records[object].owner = joiner->player;
        for (uint32_t i = 0; i < row->behaviour_count && !row->is_persistent; i++) {
            sim->server.stored[row->first_behaviour + i].sender = US_NOBODY;
        }
    }
}

void us_restore_player_objects(UsClient *joiner) {
    Sim *sim = joiner->sim;
    for (uint32_t i = 0; i < sim->layout->behaviour_count; i++) {
        if (sim->server.stored[i].sender != US_NOBODY &&
            belongs_to(sim, sim->layout->behaviours[i].object, joiner->player)) {
            us_broadcast(sim, sim->server.stored[i], joiner->player);
        }
    }
}

// Those that the seat's last visit left behind.
static void cancel_timers(UsClient *client, UsPlayer joiner) {
    Sim *sim = client->sim;
    for (UsQueueWalk walk = us_queue_walk(&sim->queue); us_queue_step(&sim->queue, &walk);) {
        const UsMessage *timer = &sim->waiting.items[walk.entry.slot];
        if (timer->kind == US_DUE_TIMER && timer->client == client->player &&
            belongs_to(sim, sim->layout->behaviours[timer->target].object, joiner)) {
            us_queue_cancel(&sim->queue, walk.entry.slot);
        }
    }
}

void us_renew_player_objects(UsClient *client, UsPlayer joiner) {
    const UsLayout *layout = client->sim->layout;
    if (layout->on_seat_taken == NULL) {
        return;
    }
    for (uint32_t object = 0; object < layout->object_count; object++) {
        if (belongs_to(client->sim, object, joiner)) {
            client->beliefs[object].owner = joiner;
            const BehaviourSpan behaviours = behaviours_on(client, object);
            for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end;
                 behaviour++) {
                Gate *gates = behaviour->method_gates; // Events may still be waiting in them.
                us_make_behaviour(client, behaviour->self.index);
                behaviour->method_gates = gates;
            }
        }
    }
    cancel_timers(client, joiner);
    layout->on_seat_taken(client, joiner);
}
