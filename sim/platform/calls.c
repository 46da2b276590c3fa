// Every way into a script. Each call is observed on entry and on exit, and a halted behaviour
// takes none.
#include "sim/platform/platform.h"

static const char *const callback_names[US_CALLBACK_COUNT] = {
    [US_ON_START] = "Start",
    [US_ON_UPDATE] = "Update",
    [US_ON_PLAYER_JOINED] = "OnPlayerJoined",
    [US_ON_PLAYER_LEFT] = "OnPlayerLeft",
    [US_ON_PLAYER_SUSPEND_CHANGED] = "OnPlayerSuspendChanged",
    [US_ON_PLAYER_RESTORED] = "OnPlayerRestored",
    [US_ON_PLAYER_DATA_UPDATED] = "OnPlayerDataUpdated",
    [US_ON_MASTER_TRANSFERRED] = "OnMasterTransferred",
    [US_ON_OWNERSHIP_REQUEST] = "OnOwnershipRequest",
    [US_ON_OWNERSHIP_TRANSFERRED] = "OnOwnershipTransferred",
    [US_ON_PRE_SERIALIZATION] = "OnPreSerialization",
    [US_ON_POST_SERIALIZATION] = "OnPostSerialization",
    [US_ON_FIELD_CHANGED] = "OnVariableChanged",
    [US_ON_DESERIALIZATION] = "OnDeserialization",
    [US_ON_PICKUP] = "OnPickup",
    [US_ON_DROP] = "OnDrop",
    [US_ON_PICKUP_USE_DOWN] = "OnPickupUseDown",
    [US_ON_PICKUP_USE_UP] = "OnPickupUseUp",
};

const char *us_call_name(const UsScript *script, uint32_t call) {
    return call < US_CALLBACK_COUNT ? callback_names[call]
                                    : script->methods[call - US_CALLBACK_COUNT].name;
}

void us_halt(UsBehaviour *self, const char *reason) {
    if (!self->halted) {
        self->halted = true;
        us_observe_behaviour(sim_behaviour(self),
                             &(UsObservation){.kind = US_SEEN_HALT, .text = reason});
    }
}

void us_halt_runaway(UsBehaviour *self, const char *subject, const char *reason) {
    us_halt(self, reason);
    us_report_runaway(self->client, subject, reason);
}

void us_report_runaway(UsClient *client, const char *subject, const char *reason) {
    us_run_away(client->sim, subject, reason);
}

void us_note_endless(UsClient *client, const void *place) {
    client->sim->endless_place = place;
}

bool us_was_endless(const UsClient *client, const void *place) {
    return client->sim->endless_place == place;
}

// Whether the call may go ahead; if so, leave() must follow.
static bool enter(SimBehaviour *behaviour, UsObservation *call) {
    Sim *sim = behaviour->self.client->sim;
    if (behaviour->self.halted) {
        return false;
    }
    if (sim->call_depth == US_CALL_DEPTH_MAX) {
        us_halt_runaway(&behaviour->self, "",
                        "Calls nested 1000 deep, which is taken for endless.");
        return false;
    }
    sim->call_depth++;
    call->kind = US_SEEN_ENTER;
    us_observe_behaviour(behaviour, call);
    return true;
}

static void leave(SimBehaviour *behaviour, uint32_t call, bool result) {
    behaviour->self.client->sim->call_depth--;
    us_observe_behaviour(behaviour,
                         &(UsObservation){.kind = US_SEEN_EXIT, .what = call, .number = result});
}

void us_run_method(SimBehaviour *behaviour, const UsCall *call, UsCause cause, UsPlayer caller,
                   uint32_t serial) {
    if (enter(behaviour, &(UsObservation){.what = US_METHOD_CALL(call->method),
                                          .number = cause,
                                          .other = caller,
                                          .serial = serial,
                                          .values = call->args,
                                          .value_count = call->arg_count})) {
        behaviour->script->methods[call->method].run(&behaviour->self, call);
        leave(behaviour, US_METHOD_CALL(call->method), false);
    }
}

void us_call(UsBehaviour *self, uint32_t method, const UsValue *args, uint32_t arg_count) {
    us_run_method(sim_behaviour(self), &(UsCall){method, args, arg_count}, US_CAUSE_DIRECT,
                  US_NOBODY, 0);
}

typedef void PlainCallback(UsBehaviour *self);
typedef void PlayerCallback(UsBehaviour *self, UsPlayer player);

static PlainCallback *plain_callback(const UsScript *script, UsCallId id) {
    switch (id) {
    case US_ON_START: return script->start;
    case US_ON_UPDATE: return script->update;
    case US_ON_PRE_SERIALIZATION: return script->on_pre_serialization;
    case US_ON_DESERIALIZATION: return script->on_deserialization;
    case US_ON_PICKUP: return script->on_pickup;
    case US_ON_DROP: return script->on_drop;
    case US_ON_PICKUP_USE_DOWN: return script->on_pickup_use_down;
    case US_ON_PICKUP_USE_UP: return script->on_pickup_use_up;
    default: return NULL;
    }
}

static PlayerCallback *player_callback(const UsScript *script, UsCallId id) {
    switch (id) {
    case US_ON_PLAYER_JOINED: return script->on_player_joined;
    case US_ON_PLAYER_LEFT: return script->on_player_left;
    case US_ON_PLAYER_SUSPEND_CHANGED: return script->on_player_suspend_changed;
    case US_ON_PLAYER_RESTORED: return script->on_player_restored;
    case US_ON_PLAYER_DATA_UPDATED: return script->on_player_data_updated;
    case US_ON_MASTER_TRANSFERRED: return script->on_master_transferred;
    case US_ON_OWNERSHIP_TRANSFERRED: return script->on_ownership_transferred;
    default: return NULL;
    }
}

static void run_plain_callback(SimBehaviour *behaviour, UsCallId id) {
    PlainCallback *callback = plain_callback(behaviour->script, id);
    if (callback != NULL && enter(behaviour, &(UsObservation){.what = id})) {
        callback(&behaviour->self);
        leave(behaviour, id, false);
    }
}

static void run_player_callback(SimBehaviour *behaviour, UsCallId id, UsPlayer player) {
    PlayerCallback *callback = player_callback(behaviour->script, id);
    if (callback == NULL) {
        return;
    }
    const UsValue suspended = us_bool(us_player_is_suspended(behaviour->self.client, player));
    if (enter(behaviour, &(UsObservation){.what = id,
                                          .other = player,
                                          .values = &suspended,
                                          .value_count = id == US_ON_PLAYER_SUSPEND_CHANGED})) {
        callback(&behaviour->self, player);
        leave(behaviour, id, false);
    }
}

void us_run_callback(SimBehaviour *behaviour, UsCallId id, UsPlayer player) {
    if (player == US_NOBODY) {
        run_plain_callback(behaviour, id);
    } else {
        run_player_callback(behaviour, id, player);
    }
}

void us_run_callbacks(BehaviourSpan behaviours, UsCallId id, UsPlayer player) {
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        us_run_callback(behaviour, id, player);
    }
}

void us_run_post_serialization(SimBehaviour *behaviour, bool success, uint64_t byte_count) {
    const UsValue result = us_bool(success);
    if (behaviour->script->on_post_serialization != NULL &&
        enter(behaviour, &(UsObservation){.what = US_ON_POST_SERIALIZATION,
                                          .values = &result,
                                          .value_count = 1})) {
        behaviour->script->on_post_serialization(&behaviour->self, success, byte_count);
        leave(behaviour, US_ON_POST_SERIALIZATION, false);
    }
}

void us_run_field_changed(SimBehaviour *behaviour, uint32_t field, UsValue old) {
    const UsValue index = us_int((int32_t)field);
    if (behaviour->script->on_field_changed != NULL &&
        enter(behaviour,
              &(UsObservation){.what = US_ON_FIELD_CHANGED, .values = &index, .value_count = 1})) {
        behaviour->script->on_field_changed(&behaviour->self, field, old);
        leave(behaviour, US_ON_FIELD_CHANGED, false);
    }
}

bool us_run_ownership_request(BehaviourSpan behaviours, UsPlayer requester, UsPlayer new_owner) {
    bool all_approve = true;
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        if (behaviour->script->on_ownership_request != NULL &&
            enter(behaviour,
                  &(UsObservation){.what = US_ON_OWNERSHIP_REQUEST, .other = new_owner})) {
            const bool approves =
                behaviour->script->on_ownership_request(&behaviour->self, requester, new_owner) ||
                behaviour->self.halted;
            leave(behaviour, US_ON_OWNERSHIP_REQUEST, approves);
            all_approve &= approves;
        }
    }
    return all_approve;
}

bool us_vets_claims(const UsLayout *layout, uint32_t object) {
    const UsObject *row = &layout->objects[object];
    for (uint32_t i = 0; i < row->behaviour_count; i++) {
        if (layout->behaviours[row->first_behaviour + i].script->on_ownership_request != NULL) {
            return true;
        }
    }
    return false;
}

void us_fail_send(SimBehaviour *behaviour, const char *reason) {
    behaviour->self.client->errors++;
    us_observe_behaviour(behaviour, &(UsObservation){.kind = US_SEEN_SEND_FAILED, .text = reason});
}
