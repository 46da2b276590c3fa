// Network events. The sender's own copy runs inside the call; the others pass the gates of
// limits.c and are routed by the server.
#include "sim/platform/platform.h"

enum {
    PAYLOAD_SIZE_MAX = 16384
};

UsPlayer us_calling_player(const UsClient *client) {
    return client->calling_player;
}

static void run_as_network_call(Copy *copy, const UsCall *call, UsPlayer caller, uint32_t serial) {
    UsClient *client = copy->self.client;
    const UsPlayer outer_caller = client->calling_player;
    client->calling_player = caller;
    us_run_method(copy, call, US_CAUSE_NETWORK, caller, serial);
    client->calling_player = outer_caller;
}

static void send_to_server(Copy *copy, UsEventTarget target, const UsCall *call, uint32_t serial) {
    UsClient *client = copy->self.client;
    uint64_t size = 0;
    for (uint32_t i = 0; i < call->arg_count; i++) {
        size += us_value_argument_size(call->args[i]);
    }
    if (size > PAYLOAD_SIZE_MAX) {
        us_fail_send(copy, "the event's arguments are over 16384 bytes");
        return;
    }
    const UsMessage event = {
        .kind = US_UP_EVENT,
        .subject = client->beliefs[copy->self.object].owner,
        .target = copy->self.index,
        .detail = call->method,
        .extra = target,
        .serial = serial,
        .count = call->arg_count,
        .values = us_copy(client->sim->arena, call->args, call->arg_count * sizeof(UsValue))};
    us_queue_event(copy, &event, size);
}

void us_send_event(UsBehaviour *self, UsEventTarget target, uint32_t method, const UsValue *args,
                   uint32_t arg_count) {
    Copy *copy = copy_of(self);
    const UsCall call = {method, args, arg_count};
    const uint32_t serial = ++self->client->sim->last_serial;
    us_observe_copy(copy, &(UsObservation){.kind = US_SEEN_EVENT_CALLED,
                                           .what = method,
                                           .number = target,
                                           .serial = serial,
                                           .values = args,
                                           .value_count = arg_count});
    if (copy->script->methods[method].rate == 0) {
        us_fail_send(copy, "the method cannot be called over the network");
        return;
    }
    const bool stays_here = target == US_TO_SELF || (target == US_TO_OWNER && us_is_owner(self));
    if (!stays_here) {
        send_to_server(copy, target, &call, serial);
    }
    if (stays_here || target == US_TO_ALL) {
        run_as_network_call(copy, &call, self->client->player, serial);
    }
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
    UsClient *owner =
        client_of(sim, assumes(sim, US_OWNER_TARGET_SENDER) ? event.subject
                                                            : sim->server.records[object].owner);
    if (owner->membership.present) {
        us_send_down(owner, event);
    }
}

void us_on_event(UsClient *client, const UsMessage *message) {
    run_as_network_call(&client->copies[message->target],
                        &(UsCall){message->detail, message->values, message->count},
                        message->sender, message->serial);
}
