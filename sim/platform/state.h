// The state of one run: a server, and a client for each visit by a player. They share nothing, and
// talk only through messages. The server holds the truth about players and owners; a client holds
// beliefs, which lag behind it.
#ifndef SIM_PLATFORM_STATE_H
#define SIM_PLATFORM_STATE_H

#include "sim/kernel/digest.h"
#include "sim/kernel/queue.h"
#include "sim/platform/audit.h"
#include "sim/platform/fifo.h"

#include <udonsim/pickup.h>
#include <udonsim/run.h>
#include <udonsim/traffic.h>

#define US_SLEEPER_REMOVED_AFTER (240 * US_SECOND)

// A token bucket, kept as what is missing from it so that a zeroed one is full.
typedef struct Bucket {
    int64_t debt_micro; // Millionths of a token.
    UsTime refilled_at;
} Bucket;

// Messages that wait, in order, for a bucket.
typedef struct Gate {
    Bucket bucket;
    Fifo waiting;
    bool alarm_set;
} Gate;

typedef struct DataEntry {
    const char *key;
    UsValue value;
} DataEntry;

typedef US_LIST(DataEntry) DataStore;

// The public part comes first, so that a UsBehaviour pointer is also a Copy pointer.
typedef struct SimBehaviour {
    UsBehaviour self;
    const UsScript *script;
    UsValue *fields;
    Gate *method_gates; // Made on first use.
    UsTime next_continuous_at;
    uint32_t mark; // Nonzero while marked, and new each time, so that a stale alarm is harmless.
    bool held;     // Its send fell due during an ownership request, or while it was inactive.
    bool sending;
    bool only_polls; // Its mark is for OnPreSerialization's sake: nothing has changed so far.
    bool stranded;
    bool wants_update;
} SimBehaviour;

typedef struct Belief {
    UsPlayer owner;
    uint32_t term;
    uint32_t open_requests;
    uint32_t unanswered_ask; // Its number, or 0.
} Belief;

// What a client knows of the player in a seat.
typedef struct Acquaintance {
    UsPlayer player;
    bool suspended;
    const DataStore *data;
} Acquaintance;

typedef struct Move {
    bool under_way;
    UsVector3 from;
    UsVector3 to;
    UsTime began_at;
    UsTime duration;
} Move;

// See frames.c, which brings it up to date when it is read.
typedef struct Timetable {
    UsTime latest_at;
    UsTime length; // Of the latest frame: the time since the one before.
    UsTime next_at;
    UsTime roused_at;
    uint64_t count;
    uint32_t actions_heard; // The run's count of actions when a message last roused the client.
} Timetable;

// What the server knows of a client.
typedef struct Membership {
    bool present;
    bool suspended;
    bool restored;
    uint32_t id;
    uint32_t suspension_count; // Tells a stale removal from a current one.
    uint32_t heir_seat;        // Named on leaving or crashing; US_PLAYERS_MAX for none.
    UsTime loaded_at;          // From then on, it knows that a late joiner has started.
    // By behaviour, under `join-snapshot lost`: it has yet to get any packet. Made on first use.
    bool *lacks_snapshot;
} Membership;

struct UsClient {
    UsTime started_at; // When it ran Start.
    Sim *sim;
    UsPlayer player;
    UsActor presence;
    Membership membership;

    SimBehaviour *behaviours; // Null until it has started.
    Belief *beliefs;
    Acquaintance *acquaintances;
    UsPlayer master;
    UsPlayer calling_player;
    void *state;

    Gate shared_gate; // The limit on all events together.
    Gate budget_gate; // The limit on bytes.
    uint32_t queued_events;
    uint32_t mark_count;

    Fifo backlog; // Messages that reached it asleep.
    Fifo overdue; // Its own alarms that went off meanwhile.
    bool in_backlog;
    bool misses_next_packet;
    uint32_t events_to_lose; // Under `loading-events dropped`: those sent before `loaded_at`.
    bool is_leaving;

    bool wants_frame;
    Timetable frames;
    uint32_t first_updater; // No behaviour outside these two has ever asked for an Update.
    uint32_t updaters_end;
    US_LIST(UsMessage) held_timers;

    DataStore data;
    const DataStore *data_at_join;
    bool data_restored;
    bool data_marked;
    bool data_is_news; // It has changed since the last frame ended.
    bool data_is_restoring;

    UsHand hand;
    Move move;
    UsVector3 *positions; // By object; made on first use.

    uint32_t warnings;
    uint32_t errors;
    uint32_t packets_sent;
    uint32_t packets_received;
    UsTraffic *traffic; // By object, and then for all together. Null until there is any.
};

typedef enum Lane {
    LANE_UP,
    LANE_DOWN,
    LANE_PACKETS, // Used only under `lanes separate`.
    LANE_COUNT
} Lane;

typedef struct Link {
    UsTime last_arrival;
    uint64_t message_count;
    uint32_t last_place; // A crash counts above, for the jitter, but takes no place.
} Link;

// What belongs to a name, and so outlasts a visit.
typedef struct Seat {
    UsClient *client; // The latest visit; an absent stand-in before the first.
    Link links[LANE_COUNT];
    UsTime lags[US_LAG_KIND_COUNT];
    const DataStore *saved;
} Seat;

typedef struct Record {
    UsPlayer owner;
    uint32_t term;
    uint32_t open_ask; // Nonzero while the first request waits for the owner's answer.
    Fifo *requests;    // Made on first use.
} Record;

typedef struct Server {
    US_LIST(UsClient *) members; // Longest present first.
    UsPlayer master;
    uint32_t last_id;
    uint32_t id_offset;
    uint32_t last_ask;
    Record *records;   // By object.
    UsMessage *stored; // By behaviour: its last accepted packet, if `sender` is set.
} Server;

struct Sim {
    UsArena *arena;
    const UsScenario *scenario;
    const UsActs *startup; // The scenario's, with its players seated.
    const UsLayout *layout;
    const int64_t *settings;
    const uint8_t *assumed;
    UsTime *assumed_since; // The outcome's.
    uint64_t jitter_key;   // `jitter-seed`, mixed.
    UsTime now;

    UsQueue queue;
    US_LIST(UsMessage) waiting; // By slot in the queue.
    uint64_t events;
    uint64_t events_before_now;

    Server server;
    Seat *seats;
    uint32_t seat_count;
    US_LIST(UsClient *) visits;

    uint32_t last_serial;
    uint32_t last_unique;
    uint32_t call_depth;
    const void *endless_place;
    uint32_t messages_on_links;
    UsTime disturbed_until;
    UsTime last_frame_at; // No frame can fall at or before this any more.
    UsTime frame_due_at;  // These two hold while a frame is scheduled.
    uint32_t frame_slot;
    uint32_t action_count;
    bool frame_scheduled;
    bool frames_back_off; // `idle-frame` is longer than `frame`.
    bool has_lags;        // Some have been set since they were last cleared.
    bool lag_was_felt;    // By some message since the last action.
    bool timers_stopped;
    bool cut_off;

    PlatformFault fault; // Only a test sets it.
    Audit audit;
    UsArena *observing_arena; // Null unless an observable is being read.
    bool *is_rule_dropped;    // By rule: it ran out of steps, and is not tried again.

    UsJudge judge;
    void *checker_state;
    UsObserver *observers[US_SEEN_KIND_COUNT]; // The checker's, by kind.
    const UsWatcher *watcher;
    UsDigest digest;
};

enum {
    SEAT_BITS = 8
};

static inline UsClient *client_of(const Sim *sim, UsPlayer player) {
    return sim->visits.items[(player >> SEAT_BITS) - 1];
}

static inline SimBehaviour *sim_behaviour(UsBehaviour *self) {
    return (SimBehaviour *)self;
}

// The only way to read one. Ask it last in a condition, so that it is noted only where it matters.
static inline uint32_t assumed_value(const Sim *sim, UsAssumptionId assumption) {
    const uint32_t value = sim->assumed[assumption];
    if (value != 0) {
        *sim->assumed_since = us_earlier(*sim->assumed_since, sim->now);
    }
    return value;
}

static inline bool assumes(const Sim *sim, UsAssumptionId assumption) {
    return assumed_value(sim, assumption) != 0;
}

static inline bool believes_it_owns(const UsClient *client, uint32_t object) {
    return client->beliefs[object].owner == client->player;
}

static inline void tell_news(UsClient *client) {
    if (client->sim->layout->on_news != NULL) {
        client->sim->layout->on_news(client);
    }
}

static inline bool is_started(const UsClient *client) {
    return (client->presence & (US_BY_AWAKE | US_BY_SLEEPER)) != 0;
}

static inline bool has_unsent_data(const SimBehaviour *behaviour) {
    return behaviour->mark != 0 && !behaviour->only_polls;
}

// The copies on one object, for `for (Copy *c = span.first; c < span.end; c++)`.
typedef struct BehaviourSpan {
    SimBehaviour *first;
    SimBehaviour *end;
} BehaviourSpan;

static inline BehaviourSpan behaviours_on(const UsClient *client, uint32_t object) {
    const UsObject *row = &client->sim->layout->objects[object];
    SimBehaviour *first = client->behaviours + row->first_behaviour;
    return (BehaviourSpan){first, first + row->behaviour_count};
}

static inline BehaviourSpan all_behaviours(const UsClient *client) {
    return (BehaviourSpan){client->behaviours,
                           client->behaviours + client->sim->layout->behaviour_count};
}

// The run will not settle before then.
static inline void disturb_until(Sim *sim, UsTime time) {
    sim->disturbed_until = us_later(sim->disturbed_until, time);
}

#endif
