// The script: the class itself (behaviour.c), and a user's script that calls it (caller.c).
#ifndef MODEL_MEMORY_BEHAVIOUR_H
#define MODEL_MEMORY_BEHAVIOUR_H

#include "model/memory/memory.h"
#include "model/memory/values.h"

typedef enum MemoryMutant {
    MEMORY_FAITHFUL,
    REGISTER_AGAIN,
    EPHEMERAL_IS_SYNCED,
    ADD_OVERWRITES,
    ADD_PUBLISHES,
    REMOVE_UNREGISTERS,
    SET_SKIPS_CLAIM,
    LOCAL_CHANGE_EVENT,
    BAD_JSON_CLEARS,
    SAVE_BEFORE_RESTORE,
    RESTORE_AS_DOUBLE,
    GET_STRING_HALTS,
    GET_INT_ROUNDS,
    GET_FLOAT_CUTS,
    GET_BOOL_TAKES_NUMBERS,
    GET_DICT_TAKES_LISTS,
    GET_LIST_MAKES_ONE,
    EVENT_BEFORE_STORE
} MemoryMutant;

typedef struct MemoryCaller {
    DataDict views; // Each key that it has named, with what Get last gave.
    DataDict watched;
    DataToken result; // Of the last typed getter.
    bool saw_restored;
    bool is_incrementing;
    int32_t changes;
    size_t literal_bytes; // Of all the values that it has been given.
} MemoryCaller;

// What one design of the class does differently from another.
typedef struct MemoryClass {
    void (*set)(UsBehaviour *self, const char *key, DataToken value);
    void (*set_incremented)(UsBehaviour *self, const char *key, DataToken sum);
    void (*add)(UsBehaviour *self, const char *key, DataToken value);
    void (*remove)(UsBehaviour *self, const char *key);
    void (*clear)(UsBehaviour *self);
    void (*publish_raw)(UsBehaviour *self, const char *text);
    void (*on_deserialization)(UsBehaviour *self);
    void (*on_player_restored)(UsBehaviour *self, UsPlayer player);
} MemoryClass;

// A placement's data, which all clients share.
typedef struct MemoryShared {
    const MemoryClass *design;
    DataDict *readings; // It saves work, and cannot show in a run.
} MemoryShared;

typedef struct MemoryState {
    DataDict stores[MEMORY_TIER_COUNT];
    DataDict registry; // Key to tier.
    DataDict types;    // Persistent key to DataType.
    bool restored;
    bool borrows_synced; // That store is still a packet's reading, and is copied before a change.

    MemoryCaller caller;
} MemoryState;

// behaviour.c: the original class, and the parts of it that another design may keep.
extern const MemoryClass memory_original_class;

void memory_register(UsBehaviour *self, const char *key, bool persist, bool synced);
MemoryTier memory_tier_of(const UsBehaviour *self, const char *key);
void memory_store(UsBehaviour *self, MemoryTier tier, const char *key, DataToken value);
void memory_clear_unsynced(UsBehaviour *self);
DataToken memory_get(const UsBehaviour *self, const char *key); // Changes nothing.
// GetString, GetInt and the rest, any of which may halt.
DataToken memory_get_as(UsBehaviour *self, const char *key, DataType type);
int32_t memory_cut_to_int(double number);
// Each logs an error if it fails, and gives empty text or null.
const char *memory_encode(UsBehaviour *self, DataToken root);
DataToken memory_decode(UsBehaviour *self, const char *text);

// caller.c: the entry points, which call the placement's class.
void memory_call_on_key(UsBehaviour *self, const UsCall *call);
void memory_call_clear(UsBehaviour *self, const UsCall *call);
void memory_call_publish_raw(UsBehaviour *self, const UsCall *call);
void memory_on_synced_changed(UsBehaviour *self, const UsCall *call);
void memory_pass_on_packet(UsBehaviour *self);
void memory_pass_on_restore(UsBehaviour *self, UsPlayer player);

// clang-format off
#define MEMORY_CALLER_METHODS \
    [MEMORY_REGISTER] = {"Register", .run = memory_call_on_key}, \
    [MEMORY_SET] = {"Set", .run = memory_call_on_key}, \
    [MEMORY_ADD] = {"Add", .run = memory_call_on_key}, \
    [MEMORY_REMOVE] = {"Remove", .run = memory_call_on_key}, \
    [MEMORY_GET_STRING] = {"GetString", .run = memory_call_on_key}, \
    [MEMORY_GET_INT] = {"GetInt", .run = memory_call_on_key}, \
    [MEMORY_GET_FLOAT] = {"GetFloat", .run = memory_call_on_key}, \
    [MEMORY_GET_BOOL] = {"GetBool", .run = memory_call_on_key}, \
    [MEMORY_GET_DICT] = {"GetDict", .run = memory_call_on_key}, \
    [MEMORY_GET_LIST] = {"GetList", .run = memory_call_on_key}, \
    [MEMORY_INCREMENT] = {"Increment", .run = memory_call_on_key}, \
    [MEMORY_WATCH] = {"Watch", .run = memory_call_on_key}, \
    [MEMORY_CLEAR] = {"Clear", .run = memory_call_clear}, \
    [MEMORY_PUBLISH_RAW] = {"PublishRaw", .run = memory_call_publish_raw}, \
    [MEMORY_SYNCED_CHANGED] = {"OnSyncedChanged", memory_on_synced_changed, .is_hook = true}
// clang-format on

extern const UsScript memory_script;

void memory_emit_synced_changed(UsBehaviour *self);
void memory_hash_state(const UsBehaviour *self, UsStateHash *hash);

#endif
