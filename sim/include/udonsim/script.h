// How a model describes its scene to the platform: objects, the behaviours on them, and each
// behaviour's script. All of it is read-only and shared between clients, runs and threads.
#ifndef UDONSIM_SCRIPT_H
#define UDONSIM_SCRIPT_H

#include <udonsim/value.h>

// One visit by one player: a rejoin gives a new handle. The low byte is the player's seat, which
// belongs to the name and counts from 0.
typedef uint32_t UsPlayer;

enum {
    US_NOBODY = 0,
    US_PLAYERS_MAX = 128
};

static inline uint32_t us_seat(UsPlayer player) {
    return player & 0xffU;
}

typedef struct UsClient UsClient;
typedef struct UsStateHash UsStateHash;

// One client's copy of one behaviour. A script reads these members, and writes only to `state`.
typedef struct UsBehaviour {
    UsClient *client;
    void *state;           // The script's unsynced variables, zeroed at first.
    const UsValue *fields; // Its synced ones; write them with us_set_field().
    const void *data;      // From its UsPlacement.
    uint32_t index;        // In the layout.
    uint32_t object;
    uint32_t mutant;         // As in UsConfig.
    const int64_t *settings; // The model's own, by their row in its table.
    bool halted;
} UsBehaviour;

typedef struct UsField {
    const char *name;
    UsValue initial;
} UsField;

typedef struct UsCall {
    uint32_t method;
    const UsValue *args;
    uint32_t arg_count;
} UsCall;

enum {
    US_DEFAULT_RATE = 5
};

typedef struct UsMethod {
    const char *name;
    void (*run)(UsBehaviour *self, const UsCall *call);
    uint32_t rate; // Network calls a second; 0 if it cannot be called over the network.
    bool is_hook;  // Drawn as a mark in diagrams.
} UsMethod;

typedef enum UsSyncMode {
    US_SYNC_NONE,
    US_SYNC_MANUAL,
    US_SYNC_CONTINUOUS
} UsSyncMode;

typedef struct UsPacket {
    const UsValue *fields; // They last the run.
    bool is_from_storage;  // A PlayerObject's, saved on an earlier visit.
} UsPacket;

typedef struct UsScript {
    const char *name;
    UsSyncMode sync;
    const UsField *fields;
    uint32_t field_count;
    const UsMethod *methods;
    uint32_t method_count;
    size_t state_size;
    bool is_engine; // No script of the author's: a trace leaves out its callbacks and timers.
    // It may ignore a call, and run code uncalled, so a trace goes by its us_tell_run() instead.
    bool tells_runs;
    // It is continuous, and its OnPreSerialization may change fields, so that runs every period.
    bool is_polled;

    // Udon's callbacks. Any may be null.
    void (*start)(UsBehaviour *self);
    void (*update)(UsBehaviour *self); // Only after us_request_update().
    void (*on_player_joined)(UsBehaviour *self, UsPlayer player);
    void (*on_player_left)(UsBehaviour *self, UsPlayer player);
    void (*on_player_suspend_changed)(UsBehaviour *self, UsPlayer player);
    void (*on_player_restored)(UsBehaviour *self, UsPlayer player);
    void (*on_player_data_updated)(UsBehaviour *self, UsPlayer player);
    void (*on_master_transferred)(UsBehaviour *self, UsPlayer master);
    bool (*on_ownership_request)(UsBehaviour *self, UsPlayer requester, UsPlayer new_owner);
    void (*on_ownership_transferred)(UsBehaviour *self, UsPlayer owner);
    void (*on_pre_serialization)(UsBehaviour *self);
    void (*on_post_serialization)(UsBehaviour *self, bool success, uint64_t byte_count);
    void (*on_field_changed)(UsBehaviour *self, uint32_t field, UsValue old);
    void (*on_deserialization)(UsBehaviour *self);
    void (*on_pickup)(UsBehaviour *self);
    void (*on_drop)(UsBehaviour *self);
    void (*on_pickup_use_down)(UsBehaviour *self);
    void (*on_pickup_use_up)(UsBehaviour *self);

    // For a script that keeps its synced variables in its own state. The platform calls the first
    // before it reads `fields`, to have them brought up to date with us_set_field(), and the second
    // after it has written one. Neither may run script code: a halted behaviour gets them too.
    void (*export_fields)(UsBehaviour *self);
    void (*import_field)(UsBehaviour *self, uint32_t field);
    // For a trace: the variable as it stands, exported or not. It returns `known` if that is still
    // right, allocates only in `arena`, and changes nothing.
    UsValue (*peek_field)(const UsBehaviour *self, uint32_t field, UsValue known, UsArena *arena);
    // Nor may these two. The first comes before any field of the packet is written.
    void (*expect_packet)(UsBehaviour *self, UsPacket packet);
    bool (*is_inactive)(const UsBehaviour *self); // For `inactive-send waits`.

    // Adds `state` to a hash: see state_hash.h. If it is null, --exhaustive runs every schedule.
    void (*hash_state)(const UsBehaviour *self, UsStateHash *hash);
} UsScript;

typedef enum UsPickupKind {
    US_NOT_A_PICKUP,
    US_LOCAL_PICKUP,
    // Grabbing claims it, and its position travels with its first continuous behaviour's packets.
    US_SYNCED_PICKUP
} UsPickupKind;

// What has an owner. Its behaviours are a stretch of the layout's.
typedef struct UsObject {
    const char *name; // A path; a scenario may give any unambiguous tail of it.
    uint32_t first_behaviour;
    uint32_t behaviour_count;
    UsPickupKind pickup;
    // A PlayerObject is its player's for as long as they stay, and new for each visit to that seat.
    bool is_player_object;
    uint32_t seat;
    bool is_persistent; // Its last packets are kept, and sent to everyone when the player returns.
    const uint32_t
        *copies; // In a PlayerObject's template: its copy's row for each seat. Else null.
} UsObject;

typedef struct UsPlacement {
    const UsScript *script;
    uint32_t object;
    const void *data;
} UsPlacement;

typedef struct UsLayout {
    const UsObject *objects;
    uint32_t object_count;
    const UsPlacement *behaviours;
    uint32_t behaviour_count;
    bool uses_player_data; // If not, nothing is restored, which saves the messages.
    // Sets up what a client's behaviours share, before any of them starts. May be null.
    void *(*new_client_state)(UsClient *client, const void *data);
    const void *data;
    // So many more rows of `objects` are scenery: a scenario can name them, but they have no
    // behaviours, count as the master's, and cost a run nothing.
    uint32_t scenery_count;
    // A later joiner's PlayerObjects have been made afresh; OnPlayerJoined is next. Null only if
    // there are none.
    void (*on_seat_taken)(UsClient *client, UsPlayer player);
    // What the client holds, or believes of an owner or the players, is changing. May be null.
    void (*on_news)(UsClient *client);
    bool measures_traffic; // See traffic.h.
    bool tells_leaver;     // A player who leaves runs OnPlayerLeft for themselves.
} UsLayout;

#endif
