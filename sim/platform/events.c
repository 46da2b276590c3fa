// Network events. The sender's own copy runs inside the call; the others pass the gates of
// limits.c and are routed by the server.
#include "sim/platform/platform.h"

enum {
    PAYLOAD_SIZE_MAX = 16384
};

UsPlayer us_calling_player(const UsClient *client) {
    return client->calling_player;
}

static void run_as_network_call(SimBehaviour *behaviour, const UsCall *call, UsPlayer caller,
                                uint32_t serial) {
    UsClient *client = behaviour->self.client;
    const UsPlayer outer_caller = client->calling_player;
    client->calling_player = caller;
    us_run_method(behaviour, call, US_CAUSE_NETWORK, caller, serial);
    client->calling_player = outer_caller;
}

static void send_to_server(SimBehaviour *behaviour, UsEventTarget target, const UsCall *call,
                           uint32_t serial) {
    UsClient *client = behaviour->self.client;
    uint64_t size = 0;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        size += us_value_argument_size(call->args[i]);
    }
    if (size > PAYLOAD_SIZE_MAX) {
        us_fail_send(behaviour, "the event's arguments are over 16384 bytes");
        return;
    }
    const UsMessage event = {
        .kind = US_UP_EVENT,
        .subject = client->beliefs[behaviour->self.object].owner,
        .target = behaviour->self.index,
        .detail = call->method,
        .extra = target,
        .serial = serial,
        .count = call->arg_count,
        .values = us_copy(client->sim->arena, call->args, call->arg_count * sizeof(UsValue))};
    us_queue_event(behaviour, &event, size);
}

void us_send_event(UsBehaviour *self, UsEventTarget target, uint32_t method, const UsValue *args,
                   uint32_t arg_count) {
    SimBehaviour *behaviour = sim_behaviour(self);
    const UsCall call = {method, args, arg_count};
    const uint32_t serial = ++self->client->sim->last_serial;
    us_observe_behaviour(behaviour, &(UsObservation){.kind = US_SEEN_EVENT_CALLED,
                                                     .what = method,
                                                     .number = target,
                                                     .serial = serial,
                                                     .values = args,
                                                     .value_count = arg_count});
    if (behaviour->script->methods[method].rate == 0) {
        us_fail_send(behaviour, "the method cannot be called over the network");
        return;
    }
    const bool stays_here = target == US_TO_SELF || (target == US_TO_OWNER && us_is_owner(self));
    if (!stays_here) {
        send_to_server(behaviour, target, &call, serial);
    }
    if (stays_here || target == US_TO_ALL) {
        run_as_network_call(behaviour, &call, self->client->player, serial);
    }
}

// The engine's own messages stand for state that VRChat keeps for a joiner.
bool us_is_lost_while_loading(const Sim *sim, const UsMessage *message) {
    return message->kind == US_DOWN_EVENT && assumes(sim, US_LOADING_EVENTS_DROPPED) &&
           !sim->layout->behaviours[message->target].script->is_engine;
}

void us_on_event_at_server(UsClient *client, const UsMessage *message) {
    Sim *sim = client->sim;
    UsMessage event = *message;
    event.kind = US_DOWN_EVENT;
    if (event.extra != US_TO_OWNER) {
        us_broadcast(sim, event, client->player);
        return;
    }
    const uint32_t object = sim->layout->behaviours[event.target].object;
    const UsPlayer of_record = sim->server.records[object].owner;
    const bool is_misdirected = event.subject != of_record && assumes(sim, US_OWNER_TARGET_SENDER);
    UsClient *owner = client_of(sim, is_misdirected ? event.subject : of_record);
    if (owner->membership.present) {
        us_send_down(owner, event);
    }
}

void us_on_event(UsClient *client, const UsMessage *message) {
    us_measure_traffic(client, message);
    run_as_network_call(&client->behaviours[message->target],
                        &(UsCall){message->detail, message->values, message->count},
                        message->sender, message->serial);
}
