// Follows the stream of observations: keeps the stack of open calls, credits each effect to the
// innermost one, and hands over to the rules.
#include "model/process/checks/checks.h"

#include <assert.h>

void *process_begin_checks(UsJudge *judge) {
    Checks *checks = US_NEW(judge->arena, Checks, 1);
    checks->judge = judge;
    checks->clients = US_NEW(judge->arena, Client, judge->seat_count);
    checks->call = US_NEW(judge->arena, Call, 1);
    checks->unsent_since = US_NEVER;
    checks->timers_stopped_at = US_NEVER;
    return checks;
}

static Client *client_in(const Checks *checks, const UsObservation *seen) {
    return &checks->clients[us_seat(seen->player)];
}

static Call *innermost(const Checks *checks) {
    return checks->call;
}

static Sample sample_fields(const UsValue *fields, bool owner) {
    return (Sample){.owner = owner,
                    .running = fields[PROCESS_RUNNING].integer != 0,
                    .wants_update = fields[PROCESS_WANTS_UPDATE].integer != 0,
                    .run = (int32_t)fields[PROCESS_RUN].integer,
                    .token = (int32_t)fields[PROCESS_TOKEN].integer};
}

static Sample sample_of(const UsObservation *seen) {
    return sample_fields(seen->fields, seen->owner == seen->player);
}

static int32_t first_argument(const UsObservation *seen) {
    return seen->value_count > 0 ? (int32_t)seen->values[0].integer : 0;
}

// Most calls change nothing, which this tells without making a sample.
static inline bool has_changed(const Sample *before, const UsObservation *seen) {
    return before->running != seen->fields[PROCESS_RUNNING].integer ||
           before->wants_update != seen->fields[PROCESS_WANTS_UPDATE].integer ||
           before->run != seen->fields[PROCESS_RUN].integer ||
           before->token != seen->fields[PROCESS_TOKEN].integer ||
           before->owner != (seen->owner == seen->player);
}

static void take_sample(Checks *checks, Client *client, Sample now, const Call *entered,
                        const Call *caller) {
    const Sample before = client->sample;
    const bool changed = now.running != before.running || now.run != before.run ||
                         now.wants_update != before.wants_update || now.owner != before.owner;
    if (changed || (entered != NULL && is_hook(entered->what))) {
        process_check_fields(checks, client, now, entered, caller);
        process_set_state(checks, client, now, client->awake);
    }
    client->sample.token = now.token;
}

// A start, an end and a cleanup must change the fields. Any hook is an occasion to judge deadlines.
static bool is_worth_a_sample(const Checks *checks, const Client *client, uint32_t call) {
    return is_method(call, PROCESS_STARTED) || is_end_hook(call) ||
           is_method(call, PROCESS_CLEANUP) ||
           (is_hook(call) && process_has_missed_a_deadline(checks, client));
}

static void credit_hook(Call *caller, const Call *hook) {
    if (caller->hook_count++ == 0) {
        caller->first_hook = hook->what;
    }
    if (is_method(hook->what, PROCESS_CLEANUP)) {
        caller->cleanup_count++;
        caller->cleanup_argument = hook->argument != 0;
    }
}

// A relayed request is judged against the call that first asked for it, however often it was sent.
static uint32_t serial_of(const Checks *checks, const UsObservation *seen) {
    const bool is_relayed = seen->value_count == 2 &&
                            seen->what >= US_METHOD_CALL(PROCESS_REQUEST_START) &&
                            seen->what <= US_METHOD_CALL(PROCESS_REQUEST_COMPLETE);
    if (!is_relayed) {
        return seen->serial;
    }
    assert((uint64_t)seen->values[1].integer < checks->relayed.count);
    return checks->relayed.items[seen->values[1].integer];
}

static void note_ticket(Checks *checks, const UsObservation *relay) {
    while (checks->relayed.count <= relay->values[relay->value_count - 1].integer) {
        US_PUSH(checks->judge->arena, checks->relayed, relay->serial);
    }
}

static Call *open_call(Checks *checks, const Client *client, const UsObservation *seen) {
    Call *caller = checks->call;
    if (caller->callee == NULL) {
        caller->callee = US_NEW(checks->judge->arena, Call, 1);
    }
    Call *call = caller->callee;
    *call = (Call){.caller = caller,
                   .callee = call->callee,
                   .what = seen->what,
                   .cause = (UsCause)seen->number,
                   .other = seen->other,
                   .believed_owner = seen->owner,
                   .serial = serial_of(checks, seen),
                   .argument = first_argument(seen),
                   .entry = client->sample,
                   .timer_was_leftover = client->timers_are_leftover};
    checks->call = call;
    return call;
}

static void enter(void *state, const UsObservation *seen) {
    Checks *checks = state;
    Client *client = client_in(checks, seen);
    Call *caller = checks->call;
    Call *call = open_call(checks, client, seen);
    if (has_changed(&client->sample, seen) || is_worth_a_sample(checks, client, call->what)) {
        call->entry = sample_of(seen);
        take_sample(checks, client, call->entry, call, caller);
    }
    if (is_hook(call->what)) {
        credit_hook(caller, call);
        process_check_hook(checks, client, call, caller);
    } else if (is_tick(call)) {
        client->last_timer_at = seen->time;
        if (call->cause == US_CAUSE_EARLY_TIMER) {
            process_set_slipped(checks, client, true);
        }
    } else {
        call->was_rested = process_is_rested(checks, client);
        checks->handoff_count += is_method(call->what, PROCESS_SET_OWNER);
        process_note_wish(checks, client, call);
    }
}

static void leave(void *state, const UsObservation *seen) {
    Checks *checks = state;
    Client *client = client_in(checks, seen);
    const Call *call = checks->call;
    Call *caller = call->caller;
    assert(caller != NULL);
    checks->call = caller;
    if (has_changed(&client->sample, seen)) {
        take_sample(checks, client, sample_of(seen), NULL, NULL);
    }
    if (!is_hook(call->what)) {
        process_check_call(checks, client, call);
        return;
    }
    caller->requested_after_hooks = false;
    if (caller->hook_count == 1) {
        caller->hook_left_running = client->sample.running;
        caller->hook_left_stint = in_stint(client->sample);
    }
}

static void credit_warning(void *state, const UsObservation *seen) {
    (void)seen;
    innermost(state)->warnings++;
}

static void credit_timer(void *state, const UsObservation *seen) {
    innermost(state)->timers++;
    client_in(state, seen)->timers_are_leftover &= seen->what != PROCESS_TICK;
}

static void credit_request(void *state, const UsObservation *seen) {
    Call *call = innermost(state);
    call->requests++;
    call->requested_after_hooks = true;
    process_check_request(state, client_in(state, seen), call);
}

static void credit_claim(void *state, const UsObservation *seen) {
    Call *call = innermost(state);
    call->claims++;
    call->claimed_for = seen->other;
}

static void credit_event(void *state, const UsObservation *seen) {
    Checks *checks = state;
    Call *call = innermost(checks);
    call->events++;
    call->event_method = seen->what;
    call->event_target = (UsEventTarget)seen->number;
    call->event_argument = first_argument(seen);
    if (seen->what == PROCESS_RELAY) {
        note_ticket(checks, seen);
    }
    process_note_departure(checks, client_in(checks, seen), seen->serial,
                           call->what >= US_METHOD_CALL(PROCESS_START) &&
                               call->what <= US_METHOD_CALL(PROCESS_COMPLETE));
}

static void see_event_wait(void *state, const UsObservation *seen) {
    Checks *checks = state;
    us_reach_if(checks->judge, REQUEST_WAITS_IN_QUEUE, seen->what != PROCESS_ANNOUNCED);
}

static void see_packet_sent(void *state, const UsObservation *seen) {
    const Client *client = client_in(state, seen);
    process_note_departure(state, client, seen->serial, false);
    process_check_packet_sent(state, client, sample_fields(seen->values, true));
}

static void see_packet_applied(void *state, const UsObservation *seen) {
    process_check_packet_applied(state, client_in(state, seen), sample_of(seen), seen->serial);
}

static void change_belief(void *state, const UsObservation *seen) {
    Checks *checks = state;
    Client *client = client_in(checks, seen);
    const bool was_in_stint = in_stint(client->sample);
    Sample sample = client->sample;
    sample.owner = seen->other == client->player;
    process_set_state(checks, client, sample, client->awake);
    if (!was_in_stint && in_stint(sample)) {
        client->takeover_owed = true;
        checks->judge->checks[EVERY_HANDOFF_TAKES_OVER]++;
        us_await_step_end(checks->judge);
    }
}

static void end_step(void *state, const UsObservation *seen) {
    process_check_owed_takeover(state, client_in(state, seen));
}

static void change_record(void *state, const UsObservation *seen) {
    Checks *checks = state;
    checks->owner_of_record = seen->other;
    process_check_unsent_stretch(checks, false);
}

static void arrive(void *state, const UsObservation *seen) {
    Checks *checks = state;
    Client *client = client_in(checks, seen);
    *client = (Client){.player = seen->player,
                       .rested = true,
                       .resting_since = US_NEVER,
                       .took_over_on_transfer_at = US_NEVER,
                       .update_due = US_NEVER,
                       .heartbeat_due = US_NEVER,
                       .last_update_at = US_NEVER,
                       .last_timer_at = US_NEVER,
                       .last_timer_request_at = US_NEVER};
    process_set_state(checks, client, client->sample, true);
}

static void go_away(void *state, const UsObservation *seen) {
    Checks *checks = state;
    Client *client = client_in(checks, seen);
    checks->handoff_count++;
    client->awaits_start = false;
    client->tokens_asked_to_end.count = 0;
    process_set_state(checks, client, client->sample, false);
}

static void wake(void *state, const UsObservation *seen) {
    Checks *checks = state;
    Client *client = client_in(checks, seen);
    us_reach_if(checks->judge, SLEEPER_WAKES_IN_STINT, in_stint(client->sample));
    process_set_state(checks, client, client->sample, true);
}

static void stop_timers(void *state, const UsObservation *seen) {
    Checks *checks = state;
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        if (checks->clients[seat].awake) {
            process_check_deadlines(checks, &checks->clients[seat]);
        }
    }
    process_check_unsent_stretch(checks, false);
    checks->timers_stopped_at = seen->time;
}

static void end_run(void *state, const UsObservation *seen) {
    (void)seen;
    process_check_outcome(state);
}

UsObserver *const process_observers[US_SEEN_KIND_COUNT] = {
    [US_SEEN_ENTER] = enter,
    [US_SEEN_EXIT] = leave,
    [US_SEEN_WARNING] = credit_warning,
    [US_SEEN_TIMER_SET] = credit_timer,
    [US_SEEN_SEND_REQUESTED] = credit_request,
    [US_SEEN_SET_OWNER] = credit_claim,
    [US_SEEN_EVENT_CALLED] = credit_event,
    [US_SEEN_EVENT_QUEUED] = see_event_wait,
    [US_SEEN_PACKET_SENT] = see_packet_sent,
    [US_SEEN_PACKET_APPLIED] = see_packet_applied,
    [US_SEEN_BELIEF] = change_belief,
    [US_SEEN_STEP_END] = end_step,
    [US_SEEN_NEW_INSTANCE] = change_record,
    [US_SEEN_RECORD] = change_record,
    [US_SEEN_STARTED] = arrive,
    [US_SEEN_SUSPENDED] = go_away,
    [US_SEEN_GONE] = go_away,
    [US_SEEN_WOKE] = wake,
    [US_SEEN_TIMERS_STOPPED] = stop_timers,
    [US_SEEN_END] = end_run,
};
