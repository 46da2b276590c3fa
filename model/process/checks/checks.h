// The checker rebuilds, from observations alone, what each client looks like from outside and which
// calls are open. Its terms:
//
//   own      An effect of a call itself, not of a hook's reaction or of a call nested in it.
//   inert    A call with no own hook, timer, network event, SetOwner or serialization request.
//   stint    An unbroken stretch in which a client believes both that it is the owner and that a
//            run is active. A restart inside an end hook begins a new one.
//   slipped  From a timer firing early on a client until that client's next cleanup.
//   rested   No start or takeover hook yet; or since the last, a cleanup, or over 0.5s on end
//            awake, not slipped and outside a stint.
#ifndef MODEL_PROCESS_CHECKS_CHECKS_H
#define MODEL_PROCESS_CHECKS_CHECKS_H

#include "model/process/process.h"
#include "model/process/properties.h"

typedef struct Sample {
    _Alignas(8) bool owner; // So that a sample is copied as two whole words.
    bool running;
    bool wants_update;
    int32_t run;
    int32_t token;
} Sample;

static inline bool in_stint(Sample sample) {
    return sample.owner && sample.running;
}

// One visit by one player. A time is US_NEVER where it does not apply.
typedef struct Client {
    UsPlayer player;
    Sample sample;
    bool awake;

    bool stint_was_announced; // By a start or takeover hook.
    bool takeover_owed;
    bool rested;
    UsTime resting_since;
    UsTime took_over_on_transfer_at;

    bool slipped;
    bool timers_are_leftover; // None has been set since the last cleanup began.
    UsTime update_due;
    UsTime heartbeat_due;
    UsTime last_update_at; // In this stint.
    UsTime last_timer_at;
    UsTime last_timer_request_at;

    bool applied_packet_since_hook;
    bool cleaned_up_since_end;

    bool awaits_start;
    uint32_t stints_when_start_asked;
    US_LIST(int32_t) tokens_asked_to_end;
} Client;

// An open call or hook, with its own effects so far.
typedef struct Call {
    struct Call *caller;
    struct Call *callee; // Room for one that nests in it, used again by each.
    uint32_t what;
    UsCause cause;
    UsPlayer other;
    UsPlayer believed_owner;
    uint32_t serial;
    int32_t argument;
    Sample entry;

    uint32_t hook_count;
    uint32_t first_hook;
    uint32_t cleanup_count;
    bool cleanup_argument;
    bool hook_left_running;
    bool hook_left_stint;
    bool requested_after_hooks;
    bool timer_was_leftover;
    bool was_rested;

    uint32_t warnings;
    uint32_t timers;
    uint32_t requests;
    uint32_t claims;
    UsPlayer claimed_for;
    uint32_t events;
    uint32_t event_method;
    UsEventTarget event_target;
    int32_t event_argument;
} Call;

// What was true of a network event's or packet's sender as it left.
typedef struct Departure {
    UsPlayer player;
    Sample sample;
    bool by_public_call;
    uint32_t start_count;
} Departure;

typedef struct Ending {
    UsPlayer player;
    const struct Ending *earlier;
} Ending;

typedef struct Checks {
    UsJudge *judge;
    Client *clients; // By seat.
    Call *call;      // The innermost. The outermost takes what a line does outside any call.

    US_LIST(Departure) departures;   // By serial.
    US_LIST(uint32_t) relayed;       // By ticket: the serial of the event that first carried it.
    US_LIST(const Ending *) endings; // By token: who has run an end hook for it.
    uint32_t start_count;
    uint32_t takeover_count;
    uint32_t handoff_count;
    uint32_t stint_count; // Rises whenever an awake client comes to be in one.
    uint32_t awake_in_stint;
    uint32_t awake_and_idle;
    UsPlayer last_claimed_from;
    UsPlayer last_claimant;

    UsPlayer owner_of_record;
    UsTime unsent_since; // The start of the stretch that `heartbeat-across-handoffs` measures.
    UsTime timers_stopped_at;
} Checks;

#define CHECK(checks, property, holds, ...) US_CHECK((checks)->judge, property, holds, __VA_ARGS__)

static inline const char *name_of(const Checks *checks, const Client *client) {
    return us_name(checks->judge, client->player);
}

static inline bool is_method(uint32_t call, ProcessMethod method) {
    return call == US_METHOD_CALL(method);
}

static inline bool is_hook(uint32_t call) {
    return call >= US_METHOD_CALL(PROCESS_STARTED) && call <= US_METHOD_CALL(PROCESS_TAKEOVER);
}

static inline bool is_end_hook(uint32_t call) {
    return is_method(call, PROCESS_STOPPED) || is_method(call, PROCESS_COMPLETED);
}

static inline bool is_tick(const Call *call) {
    return call->cause >= US_CAUSE_TIMER && is_method(call->what, PROCESS_TICK);
}

static inline bool is_inert(const Call *call) {
    return call->hook_count + call->timers + call->events + call->claims + call->requests == 0;
}

static inline bool only_warns(const Call *call) {
    return is_inert(call) && call->warnings == 1;
}

// watch.c
void *process_begin_checks(UsJudge *judge);
extern UsObserver *const process_observers[US_SEEN_KIND_COUNT];

// hash.c
void process_hash_checks(const void *state, UsStateHash *hash);

// stints.c
void process_set_state(Checks *checks, Client *client, Sample sample, bool awake);
void process_set_slipped(Checks *checks, Client *client, bool slipped);
bool process_is_rested(const Checks *checks, const Client *client);

// fields.c. `entered` is the call being entered, if any, and `caller` the one that it nests in.
void process_check_fields(Checks *checks, const Client *client, Sample now, const Call *entered,
                          const Call *caller);
void process_note_departure(Checks *checks, const Client *client, uint32_t serial,
                            bool by_public_call);
const Departure *process_find_departure(const Checks *checks, uint32_t serial);
void process_check_packet_sent(Checks *checks, const Client *client, Sample packet);
void process_check_packet_applied(Checks *checks, Client *client, Sample now, uint32_t serial);

// hooks.c
void process_check_hook(Checks *checks, Client *client, const Call *hook, const Call *caller);
bool process_has_ended(const Checks *checks, int32_t token, UsPlayer player);
void process_check_owed_takeover(Checks *checks, Client *client);

// calls.c
void process_check_call(Checks *checks, Client *client, const Call *call);

// loop.c
void process_check_timer(Checks *checks, const Client *client, const Call *timer);
void process_check_update(Checks *checks, Client *client);
void process_check_request(Checks *checks, Client *client, const Call *caller);
void process_reset_deadlines(Checks *checks, Client *client);
bool process_has_missed_a_deadline(const Checks *checks, const Client *client);
void process_check_deadlines(Checks *checks, Client *client);
void process_check_unsent_stretch(Checks *checks, bool was_sent);

// outcome.c
void process_note_wish(Checks *checks, Client *client, const Call *call);
void process_check_outcome(Checks *checks);

#endif
