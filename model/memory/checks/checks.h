// The checker rebuilds, from observations alone, what each client's getters would answer and which
// calls are open. Its terms:
//
//   tier         That of a key's first valid Register in this visit, or else ephemeral.
//   view         What Get gives for a key: a type and a value, or absent.
//   good packet  One that was applied, and whose text is a JSON object.
//   write        A Set of a synced key, a Remove of one that is present, or a Clear while the
//                synced store holds anything. A Clear writes every key.
//   silent       A call with no SetOwner or serialization request, that keeps the synced string.
//   seeded       A key that startup registers as synced and adds, before any other kind of change.
//   stays        A writer who has not left, slept or halted since.
//   reader       A client that ends awake, not halted and not stranded, with the key synced.
#ifndef MODEL_MEMORY_CHECKS_CHECKS_H
#define MODEL_MEMORY_CHECKS_CHECKS_H

#include "model/memory/memory.h"
#include "model/memory/properties.h"
#include "model/memory/values.h"

enum {
    OPEN_CALLS_MAX = 8 // The script nests four at most: Increment, Set, the event and GetInt.
};

// A player, at a point that it may or may not have stayed since.
typedef struct Stay {
    UsPlayer player;
    uint32_t interruptions;
} Stay;

// What all clients together have done to one key.
typedef struct History {
    const char *name;
    DataToken seed;     // Absent unless it is seeded.
    Stay writer;        // Of the last write.
    DataToken last_set; // Absent unless the last write was a `set`.
    bool has_several_writers;
    bool has_other_than_increments;
    US_LIST(Stay) increments;
    bool was_removed;
    bool was_watched;
    UsPlayer missed_by; // A client whose callback found it absent.

    UsPlayer first_reader;
    DataToken first_read;
} History;

// A Set that wrote PlayerData.
typedef struct Save {
    UsValue written; // US_NOTHING if there was none.
    DataToken value;
} Save;

// One key in one visit.
typedef struct KeyState {
    MemoryTier tier;
    DataToken view;
    DataToken view_before_restore;
    bool is_watched;
    bool is_only_added;    // Since the last good packet or write.
    bool outlived_removal; // Its registration has been through a Remove or Clear.
    bool was_given_value;  // While persistent.
    bool was_set_early;
    Save unsent;
} KeyState;

// One key on one seat.
typedef struct Key {
    const char *name;
    History *history;
    Save sent; // The last that left for the server, in any visit.
    KeyState now;
} Key;

typedef struct Visit {
    UsPlayer player;
    const DataDict *packet; // The last good one; null if there was none, or a Clear came since.
    const char *arrived;    // The text of the last that was applied.
    bool restore_is_due;    // The platform has restored the local player.
    bool shows_restored;
    bool may_seed;
    bool is_reader;
} Visit;

typedef struct Client {
    Visit visit;
    uint32_t interruptions;
    US_LIST(Key *) keys;
} Client;

// An open call, with the effects so far that are its own and not a nested call's.
typedef struct Call {
    uint32_t what;
    UsPlayer other;
    Key *key; // Null if it takes none.
    MemoryTier tier;
    MemoryTier tier_asked; // By a Register; ephemeral if the flags are not valid.
    DataToken before;      // The key's view.
    DataToken argument;
    bool is_write;
    bool is_in_increment;
    bool was_owner;
    const char *json_before;

    const char *json;
    uint32_t warnings;
    uint32_t errors;
    uint32_t events;
    uint32_t requests;
    uint32_t claims;
    bool claimed_in_order; // For the local player, and before any request.
    uint32_t saves;
    UsValue saved; // Under the call's key.
    bool halted;
    DataToken result;
    const Key *changed_after_event;        // Some key whose view changed once a subscriber had run.
    const Key *changed[MEMORY_TIER_COUNT]; // For each tier, some other key whose view changed.
} Call;

typedef struct Checks {
    UsJudge *judge;
    Client *clients;            // By seat.
    Call calls[OPEN_CALLS_MAX]; // A stack. The bottom entry takes what happens outside any call.
    uint32_t depth;
    DataDict readings;

    US_LIST(History *) histories;
    DataDict history_indexes;  // By key.
    History unnamed;           // Of every key that no call has named yet.
    bool network_was_idle;     // At the current action.
    const History *lone_write; // Of the key, if the last write was a `set` on an idle network.
    bool is_excused;           // By publish-raw, or by NaN under a synced key.
} Checks;

#define CHECK(checks, property, holds, ...) US_CHECK((checks)->judge, property, holds, __VA_ARGS__)

static inline bool is_method(const Call *call, MemoryMethod method) {
    return call->what == US_METHOD_CALL(method);
}

static inline bool is_silent(const Call *call) {
    return call->claims + call->requests == 0 &&
           (call->json == call->json_before || us_same(call->json, call->json_before));
}

static inline bool kept_view(const Call *call) {
    return data_equal(call->key->now.view, call->before);
}

static inline const Key *changed_outside(const Call *call, MemoryTier tier) {
    for (uint32_t other = 0; other < MEMORY_TIER_COUNT; other++) {
        if (other != tier && call->changed[other] != NULL) {
            return call->changed[other];
        }
    }
    return NULL;
}

static inline const char *name_of(const Checks *checks, const Client *client) {
    return us_name(checks->judge, client->visit.player);
}

// watch.c
void *memory_begin_checks(UsJudge *judge);
void memory_observe(void *state, const UsObservation *seen);

// hash.c
void memory_hash_checks(const void *state, UsStateHash *hash);

// keys.c
Key *memory_find_key(Checks *checks, Client *client, const char *name); // Adds a new one.
DataToken memory_parse(Checks *checks, const char *text);
bool memory_holds_nan(DataToken token);
// For explanations; empty unless the judge explains.
const char *memory_say(const Checks *checks, DataToken view);
const char *memory_say_key(const Checks *checks, const Key *key);

// calls.c
void memory_check_call(Checks *checks, Client *client, const Call *call);

// getters.c. Any other call is passed over.
void memory_check_getter(Checks *checks, const Client *client, const Call *call);

// network.c
bool memory_is_write(Checks *checks, const Client *client, const Call *call);
void memory_check_sending(Checks *checks, Client *client, const Call *call);
void memory_check_packet(Checks *checks, Client *client, const Call *call);

// saves.c
void memory_check_saving(Checks *checks, const Client *client, const Call *call);
void memory_note_data_sent(Client *client);
void memory_note_data_restored(Client *client);
void memory_check_restore(Checks *checks, const Client *client, const Call *call);

// outcome.c
void memory_note_change(Checks *checks, Client *client, const Call *call);
void memory_note_change_event(const Client *client);
void memory_check_outcome(Checks *checks);

#endif
