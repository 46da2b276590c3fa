// When synced fields are sent. A copy is marked; its send falls due after the sync delay; it may
// then be held by an open ownership request, or wait for the byte budget; and only as it leaves are
// the fields read. A mark that is dropped on the way leaves the copy stranded.
//
// VRChat serializes a continuous behaviour regularly. That shows only if OnPreSerialization fills
// in its fields, so only a script that asks for it is polled: it is always marked while it is
// owned, and a poll that changes nothing sends nothing.
#include "sim/platform/platform.h"

static UsMessage due_send(const SimBehaviour *behaviour) {
    return (UsMessage){
        .kind = US_DUE_SEND, .target = behaviour->self.index, .detail = behaviour->mark};
}

void us_mark_if_owner(SimBehaviour *behaviour) {
    UsClient *client = behaviour->self.client;
    Sim *sim = client->sim;
    behaviour->only_polls = false;
    if (behaviour->mark == 0 && behaviour->script->sync != US_SYNC_NONE &&
        us_is_owner(&behaviour->self)) {
        behaviour->mark = ++client->mark_count;
        const UsTime due = sim->now + sim->settings[US_SYNC_DELAY];
        us_set_alarm(client, us_later(due, behaviour->next_continuous_at), due_send(behaviour));
    }
}

void us_poll_if_owner(SimBehaviour *behaviour) {
    const Sim *sim = behaviour->self.client->sim;
    if (behaviour->script->is_polled && behaviour->mark == 0 && !behaviour->self.halted &&
        !sim->timers_stopped) {
        behaviour->next_continuous_at =
            us_later(behaviour->next_continuous_at, sim->now + sim->settings[US_FRAME]);
        us_mark_if_owner(behaviour);
        behaviour->only_polls = true;
    }
}

void us_request_serialization(UsBehaviour *self) {
    us_observe_behaviour(sim_behaviour(self), &(UsObservation){.kind = US_SEEN_SEND_REQUESTED});
    us_mark_if_owner(sim_behaviour(self));
}

void us_set_field(UsBehaviour *self, uint32_t field, UsValue value) {
    SimBehaviour *behaviour = sim_behaviour(self);
    if (behaviour->script->sync == US_SYNC_CONTINUOUS &&
        !us_value_equal(behaviour->fields[field], value)) {
        us_mark_if_owner(behaviour);
    }
    behaviour->fields[field] = value;
}

void us_mark_continuous(UsClient *client, uint32_t object) {
    const BehaviourSpan behaviours = behaviours_on(client, object);
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        if (behaviour->script->sync == US_SYNC_CONTINUOUS) {
            us_mark_if_owner(behaviour);
        }
    }
}

static void drop_mark(SimBehaviour *behaviour) {
    const bool loses_data = has_unsent_data(behaviour);
    behaviour->mark = 0;
    behaviour->held = false;
    if (loses_data) {
        behaviour->stranded = true;
        us_observe_behaviour(behaviour, &(UsObservation){.kind = US_SEEN_MARK_DROPPED});
    }
}

static bool waits_to_be_active(const SimBehaviour *behaviour) {
    return assumes(behaviour->self.client->sim, US_INACTIVE_SEND_WAITS) &&
           behaviour->script->is_inactive != NULL &&
           behaviour->script->is_inactive(&behaviour->self);
}

void us_drop_marks(UsClient *client, uint32_t object) {
    const BehaviourSpan behaviours = behaviours_on(client, object);
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        if (behaviour->mark != 0) {
            drop_mark(behaviour);
        }
    }
}

void us_flush(UsClient *client, uint32_t object) {
    if (client->is_leaving) {
        return;
    }
    const BehaviourSpan behaviours = behaviours_on(client, object);
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        if (behaviour->script->sync == US_SYNC_CONTINUOUS) {
            us_export_fields(behaviour); // A change made earlier in this very call marks it.
        }
        if (behaviour->mark != 0 && !behaviour->sending && !waits_to_be_active(behaviour)) {
            us_serialize(behaviour);
        }
    }
}

// False too if the send is no longer wanted. An open request holds it, or drops it.
static bool is_free_to_go(UsClient *client, const UsMessage *send) {
    SimBehaviour *behaviour = &client->behaviours[send->target];
    if (behaviour->mark != send->detail) {
        return false;
    }
    if (waits_to_be_active(behaviour)) {
        behaviour->held = true;
        return false;
    }
    if (client->beliefs[behaviour->self.object].open_requests == 0) {
        return true;
    }
    if (assumes(client->sim, US_EARLY_WRITE_DROPPED)) {
        drop_mark(behaviour);
    } else {
        behaviour->held = true;
        us_observe_behaviour(behaviour, &(UsObservation){.kind = US_SEEN_SEND_HELD});
    }
    return false;
}

void us_on_send_due(UsClient *client, const UsMessage *message) {
    if (is_free_to_go(client, message)) {
        us_queue_for_budget(client, message);
    }
}

void us_send_if_still_due(UsClient *client, const UsMessage *due_send) {
    if (is_free_to_go(client, due_send)) {
        us_serialize(&client->behaviours[due_send->target]);
        us_poll_if_owner(&client->behaviours[due_send->target]);
    }
}

// By an alarm, since the script that switched it on is still running.
void us_resume_send(UsBehaviour *self) {
    SimBehaviour *behaviour = sim_behaviour(self);
    if (behaviour->held && self->client->beliefs[self->object].open_requests == 0 &&
        !waits_to_be_active(behaviour)) {
        Sim *sim = self->client->sim;
        behaviour->held = false;
        us_set_alarm(self->client, sim->now + sim->settings[US_SYNC_DELAY], due_send(behaviour));
    }
}

void us_release_held_sends(BehaviourSpan behaviours) {
    for (SimBehaviour *behaviour = behaviours.first; behaviour < behaviours.end; behaviour++) {
        UsClient *client = behaviour->self.client;
        if (behaviour->held && client->beliefs[behaviour->self.object].open_requests == 0) {
            const UsMessage send = due_send(behaviour);
            behaviour->held = false;
            us_queue_for_budget(client, &send);
        }
    }
}
