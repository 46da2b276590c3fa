// A hardened TsvrcMemory. Registration, the getters and the ephemeral tier are the original's; the
// synced tier (synced.c, ledger.c) and saving (saves.c) are its own.
//
// Beside the store travels a ledger, with a record for each synced key that has ever had a value:
//
//   [time, adds, author, count of player 1, count of player 2, ...]
//
// The first three are the value's stamp, and order all writes to the key. The counts are each
// player's increments since. A key with a record and no value was removed. Records only ever rise,
// so merging packets in any order, any number of times, gives every client the same store.
#ifndef MODEL_MEMORY_HARDENED_HARDENED_H
#define MODEL_MEMORY_HARDENED_HARDENED_H

#include "model/memory/behaviour.h"
#include "model/props/publisher.h"

// The values of the setting `hardened`. Leaving a cure out is one `if`, and shows what it is for.
typedef enum MemoryDesign {
    MEMORY_ORIGINAL,
    MEMORY_ALL_CURES,
    WITHOUT_MERGE,
    WITHOUT_COUNTERS,
    WITHOUT_REPAIR,
    WITHOUT_REPEAT,
    WITHOUT_NAN_FILTER,
    WITHOUT_SAVED_TYPE
} MemoryDesign;

enum {
    MEMORY_LEDGER = MEMORY_JSON + 1
};

typedef struct HardenedMemory {
    MemoryState base; // First, for the caller and the observables.
    DataDict values;  // The synced store as it travels, without any value that JSON cannot hold.
    DataDict ledger; // A record is shared with packets' readings, so it is replaced, never changed.
    const DataDict *last_packet; // Its store; null before any, and after a Clear.
    Publisher publisher;
} HardenedMemory;

static inline bool lacks(const UsBehaviour *self, MemoryDesign cure) {
    return self->settings[MEMORY_HARDENED] == cure;
}

// ledger.c. These three change the synced store and its record. An absent value is a removal.
void memory_write_value(UsBehaviour *self, const char *key, DataToken value);
void memory_write_default(UsBehaviour *self, const char *key, DataToken value);
void memory_write_increment(UsBehaviour *self, const char *key, DataToken sum);
// Returns whether this client holds something that the packet lacks.
bool memory_merge(UsBehaviour *self, const DataDict *store, const DataDict *ledger);

// saves.c
bool memory_can_encode(const UsBehaviour *self, DataToken value); // Whether JSON can hold it.
void memory_save_with_type(UsBehaviour *self, const char *key, DataToken value);
void memory_restore_as_saved(UsBehaviour *self, UsPlayer player);

// synced.c
extern const MemoryClass memory_hardened_class;
extern const UsScript memory_hardened_script;

// rulings.c
extern const char *const memory_design_words[];
extern const UsVariant memory_hardened;

#endif
