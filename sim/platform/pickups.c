// Pickups. A client has one hand, and its own position for each pickup.
#include "sim/platform/platform.h"

UsHand us_hand(const UsClient *client) {
    return client->hand;
}

UsVector3 us_pickup_position(const UsClient *client, uint32_t object) {
    return client->positions != NULL ? client->positions[object] : (UsVector3){0};
}

static bool is_synced(const UsClient *client, uint32_t object) {
    return client->sim->layout->objects[object].pickup == US_SYNCED_PICKUP;
}

static bool holds(const UsClient *client, uint32_t object) {
    return client->hand.holding && client->hand.object == object;
}

bool us_is_held(const UsClient *client, uint32_t object) {
    for (uint32_t seat = 0; seat < client->sim->seat_count; seat++) {
        const UsClient *other = client->sim->seats[seat].client;
        if (is_started(other) && holds(other, object)) {
            return true;
        }
    }
    return false;
}

// The copy whose packets carry the object's position, or null.
static SimBehaviour *carrier(const UsClient *client, uint32_t object) {
    const BehaviourSpan behaviours = behaviours_on(client, object);
    for (SimBehaviour *behaviour = behaviours.first;
         is_synced(client, object) && behaviour < behaviours.end; behaviour++) {
        if (behaviour->script->sync == US_SYNC_CONTINUOUS) {
            return behaviour;
        }
    }
    return NULL;
}

bool us_carries_position(const SimBehaviour *behaviour) {
    return carrier(behaviour->self.client, behaviour->self.object) == behaviour;
}

// Returns whether that moved it.
static bool place(UsClient *client, uint32_t object, UsVector3 to) {
    const UsVector3 from = us_pickup_position(client, object);
    if (from.x == to.x && from.y == to.y && from.z == to.z) {
        return false;
    }
    if (client->positions == NULL) {
        client->positions =
            US_NEW(client->sim->arena, UsVector3, client->sim->layout->object_count);
    }
    client->positions[object] = to;
    const UsValue position = us_vector3(client->sim->arena, to);
    us_observe_client(client, &(UsObservation){.kind = US_SEEN_MOVED,
                                               .target = object,
                                               .values = &position,
                                               .value_count = 1});
    const BehaviourSpan behaviours = behaviours_on(client, object);
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        if (behaviour->script->update != NULL) {
            us_request_update(&behaviour->self);
        }
    }
    return true;
}

void us_take_position(UsClient *client, uint32_t object, UsValue position) {
    if (!holds(client, object)) {
        place(client, object, *(const UsVector3 *)position.data);
    }
}

static void move_hand(UsClient *client, UsVector3 to) {
    SimBehaviour *behaviour = carrier(client, client->hand.object);
    if (place(client, client->hand.object, to) && behaviour != NULL) {
        us_mark_if_owner(behaviour);
    }
}

void us_move(UsClient *client, UsVector3 to, UsTime duration) {
    client->move = (Move){.under_way = duration > 0,
                          .from = us_pickup_position(client, client->hand.object),
                          .to = to,
                          .began_at = client->sim->now,
                          .duration = duration};
    if (duration > 0) {
        us_want_frame(client);
    } else {
        move_hand(client, to);
    }
}

static float between(float from, float to, double share) {
    return (float)((double)from + ((double)to - (double)from) * share);
}

void us_advance_move(UsClient *client) {
    Move *move = &client->move;
    if (!move->under_way) {
        return;
    }
    const UsTime elapsed = client->sim->now - move->began_at;
    const double share = (double)elapsed / (double)move->duration;
    move->under_way = elapsed < move->duration;
    move_hand(client, !move->under_way ? move->to
                                       : (UsVector3){between(move->from.x, move->to.x, share),
                                                     between(move->from.y, move->to.y, share),
                                                     between(move->from.z, move->to.z, share)});
}

static void tell_pickup(UsClient *client, uint32_t object, UsCallId callback) {
    us_run_callbacks(behaviours_on(client, object), callback, US_NOBODY);
}

void us_grab(UsClient *client, uint32_t object) {
    client->hand = (UsHand){.holding = true, .object = object};
    tell_news(client);
    us_observe_client(client, &(UsObservation){.kind = US_SEEN_GRABBED, .target = object});
    if (is_synced(client, object)) {
        us_set_owner(client, object, client->player);
    }
    tell_pickup(client, object, US_ON_PICKUP);
}

void us_press(UsClient *client) {
    client->hand.in_use = true;
    tell_pickup(client, client->hand.object, US_ON_PICKUP_USE_DOWN);
}

void us_release(UsClient *client) {
    client->hand.in_use = false;
    tell_pickup(client, client->hand.object, US_ON_PICKUP_USE_UP);
}

static void let_go(UsClient *client, bool robbed) {
    const UsHand hand = client->hand;
    client->hand = (UsHand){0};
    tell_news(client);
    client->move.under_way = false;
    if (hand.in_use && !(robbed && assumes(client->sim, US_THEFT_SILENT))) {
        tell_pickup(client, hand.object, US_ON_PICKUP_USE_UP);
    }
    tell_pickup(client, hand.object, US_ON_DROP);
    us_observe_client(
        client, &(UsObservation){.kind = US_SEEN_DROPPED, .target = hand.object, .number = robbed});
}

void us_drop(UsClient *client) {
    let_go(client, false);
}

void us_check_theft(UsClient *client, uint32_t object) {
    if (holds(client, object) && is_synced(client, object) &&
        client->beliefs[object].open_requests == 0 && !believes_it_owns(client, object)) {
        let_go(client, true);
    }
}
