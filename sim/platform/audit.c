// The rules that the platform must keep as a run goes: order on a link, the rate limits, a sleeper
// that runs nothing, and a verdict that follows from the right answer. See audit.h.
//
// A limit is kept as the time until which it is booked. Each use books it further, from the moment
// at which the use was asked for, and nothing may leave while it is booked over a second ahead.
// That is the earliest that a token bucket could let it go, however long later gates hold it.
#include "sim/platform/platform.h"

#include <udonsim/state_hash.h>

#include <assert.h>

enum {
    EVENTS_PER_SECOND = 100,
    BYTES_PER_EVENT = 1024
};

// A time multiplied by its limit's rate, so that nothing is rounded.
typedef int64_t Booking;

typedef struct MethodAudit {
    uint32_t behaviour;
    uint32_t method;
    Booking booking;
} MethodAudit;

typedef struct VisitAudit {
    UsPlayer player;
    US_LIST(MethodAudit) methods;
    Booking events;
    Booking bytes;
    Booking bytes_before; // As it stood before the instant of the latest send.
    UsTime sent_at;
} VisitAudit;

// Places on a link: handled <= arrived.
typedef struct LinkAudit {
    uint32_t arrived;
    uint32_t handled;
} LinkAudit;

typedef struct SeatAudit {
    LinkAudit links[LANE_COUNT];
    VisitAudit visit;
} SeatAudit;

void us_begin_audit(Sim *sim) {
    sim->audit = (Audit){.seats = US_NEW(sim->arena, SeatAudit, sim->seat_count)};
}

static VisitAudit *visit_of(const Sim *sim, UsPlayer player) {
    return &sim->audit.seats[us_seat(player)].visit;
}

static void set_sleeping(Sim *sim, UsPlayer player, bool sleeps) {
    if (visit_of(sim, player)->player == player) {
        sim->audit.sleeps[us_seat(player)] = sleeps;
    }
}

static void require_awake(Sim *sim, UsPlayer player) {
    if (sim->audit.sleeps[us_seat(player)]) {
        us_break_platform(sim, player, "is suspended, but their client has done something");
    }
}

// Books `count` uses from `asked_at` on, and returns the earliest time at which the last may go.
static UsTime book(Booking *booking, int64_t rate, UsTime asked_at, int64_t count) {
    *booking = us_later(*booking, asked_at * rate) + count * US_SECOND;
    return us_later(*booking / rate - US_SECOND, asked_at);
}

// One send may overdraw the budget, so what counts is whether it was overdrawn already.
static bool is_overdrawn(Booking bytes, UsTime now) {
    return bytes >= (now + US_SECOND) * US_BYTES_PER_SECOND;
}

static void book_bytes(VisitAudit *visit, UsTime now, int64_t size) {
    if (visit->sent_at != now) {
        visit->sent_at = now;
        visit->bytes_before = visit->bytes;
    }
    book(&visit->bytes, US_BYTES_PER_SECOND, now, size);
}

static void take_bytes(Sim *sim, UsPlayer player, int64_t size) {
    VisitAudit *visit = visit_of(sim, player);
    if (is_overdrawn(visit->bytes, sim->now)) {
        us_break_platform(sim, player, "has sent more bytes than the budget allows");
    }
    book_bytes(visit, sim->now, size);
}

// A packet was let go before its OnPreSerialization ran, so what that sent is not held against it.
static void take_packet(Sim *sim, const UsObservation *seen) {
    VisitAudit *visit = visit_of(sim, seen->player);
    book_bytes(visit, sim->now, seen->number);
    if (is_overdrawn(visit->bytes_before, sim->now)) {
        sim->audit.overdrawn = seen->player;
    }
}

static Booking *method_booking(Sim *sim, VisitAudit *visit, const UsMessage *event) {
    for (uint32_t i = 0; i < visit->methods.count; i++) {
        MethodAudit *method = &visit->methods.items[i];
        if (method->behaviour == event->target && method->method == event->detail) {
            return &method->booking;
        }
    }
    US_PUSH(sim->arena, visit->methods, ((MethodAudit){event->target, event->detail, 0}));
    return &visit->methods.items[visit->methods.count - 1].booking;
}

// Only a large event's last piece is seen to leave, so the later limits count that alone.
static void take_event(Sim *sim, const UsMessage *event) {
    VisitAudit *visit = visit_of(sim, event->sender);
    int64_t size = 0;
    for (uint32_t i = 0; i < event->count; i++) {
        size += (int64_t)us_value_argument_size(event->values[i]);
    }
    const int64_t earlier_pieces = size > 0 ? (size - 1) / BYTES_PER_EVENT : 0;
    const UsScript *script = sim->layout->behaviours[event->target].script;
    assert(event->serial - 1 < sim->audit.called_at.count);
    const UsTime by_method =
        book(method_booking(sim, visit, event), script->methods[event->detail].rate,
             sim->audit.called_at.items[event->serial - 1], earlier_pieces + 1);
    if (sim->now < by_method) {
        us_break_platform(sim, event->sender, "has sent an event faster than its method's rate");
    } else if (sim->now < book(&visit->events, EVENTS_PER_SECOND, by_method, 1)) {
        us_break_platform(sim, event->sender, "has sent more than 100 events a second");
    }
    take_bytes(sim, event->sender, size - earlier_pieces * BYTES_PER_EVENT);
}

static void note_call(Sim *sim, uint32_t serial) {
    while (sim->audit.called_at.count < serial) {
        US_PUSH(sim->arena, sim->audit.called_at, sim->now);
    }
}

static OpenAsk *find_ask(const Audit *audit, uint32_t object) {
    for (uint32_t i = 0; i < audit->asks.count; i++) {
        if (audit->asks.items[i].object == object) {
            return &audit->asks.items[i];
        }
    }
    return NULL;
}

static void take_ask(Sim *sim, const UsMessage *ask) {
    if (find_ask(&sim->audit, ask->target) != NULL) {
        us_break_platform(sim, ask->client,
                          "was asked for an object twice with no verdict between");
    }
    US_PUSH(sim->arena, sim->audit.asks,
            ((OpenAsk){ask->target, ask->detail, ask->client, ask->sender}));
}

static bool answers(const UsMessage *answer, const OpenAsk *ask) {
    return ask != NULL && answer->target == ask->object && answer->detail == ask->number &&
           answer->sender == ask->owner;
}

// Only the first verdict of a step can rest on the answer: the rest are its copies for other
// players, or on requests that needed none.
static void take_verdict(Sim *sim, const UsMessage *verdict) {
    Audit *audit = &sim->audit;
    OpenAsk *ask = find_ask(audit, verdict->target);
    const UsMessage *answer = &audit->answer;
    const bool rests_on_answer = answer->sender != US_NOBODY && audit->answer_event == sim->events;
    if (rests_on_answer && !answers(answer, ask)) {
        us_break_platform(sim, answer->sender, "had an answer taken for another request's");
    } else if (rests_on_answer && verdict->extra > answer->extra) {
        us_break_platform(sim, answer->sender, "refused a request, but it was granted");
    } else if (ask != NULL && ask->requester != verdict->sender) {
        us_break_platform(sim, ask->requester, "had their request passed by a later one");
    }
    audit->answer.sender = US_NOBODY;
    if (ask != NULL) {
        *ask = audit->asks.items[--audit->asks.count];
    }
}

void us_audit_departure(Sim *sim, UsPlayer from, const UsMessage *message) {
    switch (message->kind) {
    case US_UP_EVENT: take_event(sim, message); break;
    case US_UP_REQUEST:
    case US_UP_ANSWER: sim->audit.overdrawn = US_NOBODY; break;
    case US_DOWN_ASK: take_ask(sim, message); break;
    case US_DOWN_VERDICT: take_verdict(sim, message); break;
    default: break;
    }
    if (from != US_NOBODY && message->kind != US_UP_SUSPEND) {
        require_awake(sim, from);
    }
}

static Lane lane_of(const Sim *sim, UsMessageKind kind) {
    if (kind < US_DOWN_WELCOME) {
        return LANE_UP;
    }
    return kind == US_DOWN_PACKET && assumes(sim, US_LANES_SEPARATE) ? LANE_PACKETS : LANE_DOWN;
}

// Each message arrives once, in its turn. One that piled up is seen again when it is handled.
static bool keeps_order(LinkAudit *link, uint32_t place, UsFate fate) {
    const bool is_from_pile = fate == US_HANDLED && place <= link->arrived;
    const bool is_in_turn = is_from_pile ? place > link->handled : place == ++link->arrived;
    link->handled = fate == US_HANDLED ? place : link->handled;
    return is_in_turn;
}

void us_audit_arrival(Sim *sim, const UsMessage *message, UsFate fate) {
    Audit *audit = &sim->audit;
    SeatAudit *seat = &audit->seats[us_seat(message->client)];
    if (audit->overdrawn != US_NOBODY) { // A new step, so no handover came with that packet.
        us_break_platform(sim, audit->overdrawn, "has sent more bytes than the budget allows");
    }
    // A crash is silence, and no message.
    if (message->kind != US_UP_CRASH &&
        !keeps_order(&seat->links[lane_of(sim, message->kind)], message->place, fate)) {
        us_break_platform(sim, message->client, "has a link on which one message passed another");
    }
    if (message->kind == US_UP_ANSWER) {
        audit->answer = *message;
        audit->answer_event = sim->events;
    } else if (message->kind > US_DOWN_WELCOME && fate == US_HANDLED) {
        require_awake(sim, message->client);
        if (seat->visit.player != message->client) {
            us_break_platform(sim, message->client, "got a message ahead of their welcome");
        }
    }
}

void us_audit(Sim *sim, const UsObservation *seen) {
    if (is_sign_of_life(seen->kind)) {
        require_awake(sim, seen->player);
    }
    switch (seen->kind) {
    case US_SEEN_EVENT_CALLED: note_call(sim, seen->serial); break;
    case US_SEEN_PACKET_SENT: take_packet(sim, seen); break;
    case US_SEEN_DATA_SENT: take_bytes(sim, seen->player, seen->number); break;
    case US_SEEN_STARTED:
        *visit_of(sim, seen->player) = (VisitAudit){.player = seen->player};
        set_sleeping(sim, seen->player, false);
        break;
    case US_SEEN_SUSPENDED: set_sleeping(sim, seen->player, true); break;
    case US_SEEN_WOKE:
    case US_SEEN_GONE: set_sleeping(sim, seen->player, false); break;
    case US_SEEN_NEW_INSTANCE: sim->audit.asks.count = 0; break;
    default: break;
    }
}

// No use is booked from before `since`, so a booking that ends sooner is as good as none.
static void hash_booking(UsStateHash *hash, Booking booking, int64_t rate, UsTime since) {
    us_hash_number(hash, (uint64_t)(us_later(booking, since * rate) - hash->now * rate));
}

static void hash_visit(UsStateHash *hash, const Sim *sim, const VisitAudit *visit, UsTime since) {
    us_hash_pair(hash, visit->player, sim->audit.sleeps[us_seat(visit->player)]);
    us_hash_number(hash, visit->methods.count);
    for (uint32_t i = 0; i < visit->methods.count; i++) {
        const MethodAudit *row = &visit->methods.items[i];
        us_hash_pair(hash, row->behaviour, row->method);
        hash_booking(hash, row->booking,
                     sim->layout->behaviours[row->behaviour].script->methods[row->method].rate,
                     since);
    }
    hash_booking(hash, visit->events, EVENTS_PER_SECOND, since);
    hash_booking(hash, visit->bytes, US_BYTES_PER_SECOND, sim->now);
    hash_booking(hash, visit->sent_at == sim->now ? visit->bytes_before : visit->bytes,
                 US_BYTES_PER_SECOND, sim->now);
}

// Left out: answer and answer_event, which are read only within their step.
void us_hash_audit(UsStateHash *hash, const Sim *sim, bool has_queued_events) {
    const Audit *audit = &sim->audit;
    us_hash_number(hash, audit->overdrawn);
    us_hash_pair(hash, audit->called_at.count, audit->asks.count);
    for (uint32_t i = 0; has_queued_events && i < audit->called_at.count; i++) {
        us_hash_time(hash, audit->called_at.items[i]);
    }
    for (uint32_t i = 0; i < audit->asks.count; i++) {
        const OpenAsk *ask = &audit->asks.items[i];
        us_hash_pair(hash, ask->object, ask->number);
        us_hash_pair(hash, ask->owner, ask->requester);
    }
    for (uint32_t seat = 0; seat < sim->seat_count; seat++) {
        const SeatAudit *row = &audit->seats[seat];
        for (uint32_t lane = 0; lane < LANE_COUNT; lane++) {
            us_hash_pair(hash, row->links[lane].arrived, row->links[lane].handled);
        }
        hash_visit(hash, sim, &row->visit, has_queued_events ? 0 : sim->now);
    }
}
