// The platform's audit of itself: a checker like a model's, that sees observations and messages,
// and none of the platform's queues, buckets or records. It keeps its own books, and works each
// limit out by another method than the platform's, so that one slip cannot be made in both.
#ifndef SIM_PLATFORM_AUDIT_H
#define SIM_PLATFORM_AUDIT_H

#include <udonsim/observation.h>

typedef struct Sim Sim;

// Faults that tests seed, to see the audit catch them. Each is one `if` at one site.
typedef enum PlatformFault {
    FAULT_NONE,
    FAULT_LINK_REORDERS,
    FAULT_PACKET_PASSES_WELCOME,
    FAULT_BACKLOG_REORDERS,
    FAULT_METHOD_RATE_DOUBLED,
    FAULT_SHARED_RATE_DOUBLED,
    FAULT_BYTES_HALF_CHARGED,
    FAULT_SLEEPER_RUNS_TIMERS,
    FAULT_STALE_ANSWER_TAKEN,
    FAULT_REFUSAL_IGNORED,
    FAULT_COUNT
} PlatformFault;

// The request that the server has put to an object's owner, and not yet given a verdict on.
typedef struct OpenAsk {
    uint32_t object;
    uint32_t number;
    UsPlayer owner;
    UsPlayer requester;
} OpenAsk;

typedef struct Audit {
    struct SeatAudit *seats;     // By seat.
    bool sleeps[US_PLAYERS_MAX]; // By seat.
    US_LIST(UsTime) called_at;   // By an event's serial, less one.
    UsPlayer overdrawn;          // Sent a packet past its budget, which only a handover excuses.
    US_LIST(OpenAsk) asks;
    UsMessage answer;      // The latest to reach the server,
    uint64_t answer_event; // and the step in which it did.
} Audit;

void us_begin_audit(Sim *sim);
// It is shown every message as it is sent (by a player, or else the server) and as it arrives,
// and each observation that it wants.
void us_audit_departure(Sim *sim, UsPlayer from, const UsMessage *message);
void us_audit_arrival(Sim *sim, const UsMessage *message, UsFate fate);
void us_audit(Sim *sim, const UsObservation *seen);
// Its part of a state's hash. When an event was called matters only while one is still to leave.
void us_hash_audit(UsStateHash *hash, const Sim *sim, bool has_queued_events);

// All that a client's own code can cause on a behaviour.
static inline bool is_sign_of_life(UsSeen kind) {
    return kind < US_SEEN_PACKET_REFUSED;
}

static inline bool audit_wants(const Audit *audit, UsSeen kind, UsPlayer player) {
    switch (kind) {
    case US_SEEN_EVENT_CALLED:
    case US_SEEN_PACKET_SENT:
    case US_SEEN_DATA_SENT:
    case US_SEEN_STARTED:
    case US_SEEN_SUSPENDED:
    case US_SEEN_WOKE:
    case US_SEEN_GONE:
    case US_SEEN_NEW_INSTANCE: return true;
    default: return is_sign_of_life(kind) && audit->sleeps[us_seat(player)];
    }
}

#endif
