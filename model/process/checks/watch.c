// Follows the stream of observations: keeps the stack of open calls, credits each effect to the
// innermost one, and hands over to the rules.
#include "model/process/checks/checks.h"

#include <assert.h>

void *process_begin_checks(UsJudge *judge) {
    Checks *checks = US_NEW(judge->arena, Checks, 1);
    checks->judge = judge;
    checks->clients = US_NEW(judge->arena, Client, judge->seat_count);
    // The bottom entry takes the effects of what a scenario line does outside any call.
    checks->calls = us_make_room(judge->arena, NULL, 0, &checks->calls_capacity, sizeof(Call));
    checks->calls[0] = (Call){0};
    checks->unsent_since = US_NEVER;
    checks->timers_stopped_at = US_NEVER;
    return checks;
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

static void enter(Checks *checks, Client *client, const UsObservation *seen) {
    if (checks->depth + 1 == checks->calls_capacity) {
        checks->calls = us_make_room(checks->judge->arena, checks->calls, checks->depth + 1,
                                     &checks->calls_capacity, sizeof(Call));
    }
    Call *caller = &checks->calls[checks->depth];
    Call *call = &checks->calls[++checks->depth];
    *call = (Call){.what = seen->what,
                   .cause = (UsCause)seen->number,
                   .other = seen->other,
                   .believed_owner = seen->owner,
                   .serial = serial_of(checks, seen),
                   .argument = first_argument(seen),
                   .entry = client->sample,
                   .timer_was_leftover = client->timers_are_leftover};
    if (is_hook(call->what) || has_changed(&client->sample, seen)) {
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

static void leave(Checks *checks, Client *client, const UsObservation *seen) {
    const Call *call = &checks->calls[checks->depth--];
    Call *caller = &checks->calls[checks->depth];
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

static void credit_event(Checks *checks, const Client *client, Call *call,
                         const UsObservation *seen) {
    call->events++;
    call->event_method = seen->what;
    call->event_target = (UsEventTarget)seen->number;
    call->event_argument = first_argument(seen);
    if (seen->what == PROCESS_RELAY) {
        note_ticket(checks, seen);
    }
    process_note_departure(checks, client, seen->serial,
                           call->what >= US_METHOD_CALL(PROCESS_START) &&
                               call->what <= US_METHOD_CALL(PROCESS_COMPLETE));
}

static void change_belief(Checks *checks, Client *client, UsPlayer owner) {
    const bool was_in_stint = in_stint(client->sample);
    Sample sample = client->sample;
    sample.owner = owner == client->player;
    process_set_state(checks, client, sample, client->awake);
    if (!was_in_stint && in_stint(sample)) {
        client->takeover_owed = true;
        checks->judge->checks[EVERY_HANDOFF_TAKES_OVER]++;
        us_await_step_end(checks->judge);
    }
}

static void arrive(Checks *checks, Client *client, const UsObservation *seen) {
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

static void go_away(Checks *checks, Client *client) {
    checks->handoff_count++;
    client->awaits_start = false;
    client->tokens_asked_to_end.count = 0;
    process_set_state(checks, client, client->sample, false);
}

static void stop_timers(Checks *checks) {
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        if (checks->clients[seat].awake) {
            process_check_deadlines(checks, &checks->clients[seat]);
        }
    }
    process_check_unsent_stretch(checks, false);
    checks->timers_stopped_at = checks->judge->now;
}

void process_observe(void *state, const UsObservation *seen) {
    Checks *checks = state;
    Client *client = &checks->clients[us_seat(seen->player)];
    Call *call = &checks->calls[checks->depth];
    switch (seen->kind) {
    case US_SEEN_ENTER: enter(checks, client, seen); break;
    case US_SEEN_EXIT: leave(checks, client, seen); break;
    case US_SEEN_WARNING: call->warnings++; break;
    case US_SEEN_EVENT_CALLED: credit_event(checks, client, call, seen); break;
    case US_SEEN_TIMER_SET:
        call->timers++;
        client->timers_are_leftover &= seen->what != PROCESS_TICK;
        break;
    case US_SEEN_SEND_REQUESTED:
        call->requests++;
        call->requested_after_hooks = true;
        process_check_request(checks, client, call);
        break;
    case US_SEEN_SET_OWNER:
        call->claims++;
        call->claimed_for = seen->other;
        break;
    case US_SEEN_EVENT_QUEUED:
        us_reach_if(checks->judge, REQUEST_WAITS_IN_QUEUE, seen->what != PROCESS_ANNOUNCED);
        break;
    case US_SEEN_PACKET_SENT:
        process_note_departure(checks, client, seen->serial, false);
        process_check_packet_sent(checks, client, sample_fields(seen->values, true));
        break;
    case US_SEEN_PACKET_APPLIED:
        process_check_packet_applied(checks, client, sample_of(seen), seen->serial);
        break;
    case US_SEEN_BELIEF: change_belief(checks, client, seen->other); break;
    case US_SEEN_STEP_END: process_check_owed_takeover(checks, client); break;
    case US_SEEN_STARTED: arrive(checks, client, seen); break;
    case US_SEEN_SUSPENDED:
    case US_SEEN_GONE: go_away(checks, client); break;
    case US_SEEN_WOKE:
        us_reach_if(checks->judge, SLEEPER_WAKES_IN_STINT, in_stint(client->sample));
        process_set_state(checks, client, client->sample, true);
        break;
    case US_SEEN_NEW_INSTANCE:
    case US_SEEN_RECORD:
        checks->owner_of_record = seen->other;
        process_check_unsent_stretch(checks, false);
        break;
    case US_SEEN_TIMERS_STOPPED: stop_timers(checks); break;
    case US_SEEN_END: process_check_outcome(checks); break;
    default: break;
    }
}
