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
    int32_t changes;
    size_t literal_bytes; // Of all the values that it has been given.
} MemoryCaller;

// A placement's data. It saves work and cannot show in a run, so all clients share it.
typedef struct MemoryCache {
    DataDict *readings;
} MemoryCache;

typedef struct MemoryState {
    DataDict stores[MEMORY_TIER_COUNT];
    DataDict registry; // Key to tier.
    DataDict types;    // Persistent key to DataType.
    bool restored;
    bool borrows_synced; // That store is still a packet's reading, and is copied before a change.

    MemoryCaller caller;
} MemoryState;

void memory_register(UsBehaviour *self, const char *key, bool persist, bool synced);
void memory_set(UsBehaviour *self, const char *key, DataToken value);
void memory_add(UsBehaviour *self, const char *key, DataToken value);
void memory_remove(UsBehaviour *self, const char *key);
void memory_clear(UsBehaviour *self);
DataToken memory_get(const UsBehaviour *self, const char *key); // Changes nothing.
// GetString, GetInt and the rest, any of which may halt.
DataToken memory_get_as(UsBehaviour *self, const char *key, DataType type);
void memory_publish_raw(UsBehaviour *self, const char *text);
void memory_on_deserialization(UsBehaviour *self);
void memory_on_player_restored(UsBehaviour *self, UsPlayer player);

extern const UsScript memory_script;

void memory_emit_synced_changed(UsBehaviour *self);
void memory_hash_state(const UsBehaviour *self, UsStateHash *hash);

#endif
