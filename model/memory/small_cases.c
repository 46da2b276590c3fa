// What `check --exhaustive` needs of the script: the lines to try, and its state's hash.
#include "model/data/hash.h"
#include "model/memory/behaviour.h"
#include "model/memory/vocabulary.h"

// Two synced keys, of which one has a default, and a persistent one. The key e is ephemeral.
const char *const memory_small_startup[] = {"register x synced", "add x 0", "register y synced",
                                            "register p persistent", NULL};

const char *const memory_small_acts[] = {"register x persistent",
                                         "set x 7",
                                         "set y \"a\"",
                                         "set p 1",
                                         "set e 1",
                                         "add y 2",
                                         "remove x",
                                         "clear",
                                         "read y int",
                                         "increment x",
                                         "watch x",
                                         "publish-raw {oops",
                                         NULL};

// Left out: readings, which only saves work, and borrows_synced, which only saves a copy; changes,
// which only rules read; and literal_bytes, whose limit so few lines cannot reach. The design never
// changes, and is_incrementing is false between steps.
void memory_hash_state(const UsBehaviour *self, UsStateHash *hash) {
    const MemoryState *state = self->state;
    const MemoryCaller *caller = &state->caller;
    for (uint32_t tier = 0; tier < MEMORY_TIER_COUNT; tier++) {
        data_hash_dict(hash, &state->stores[tier]);
    }
    data_hash_dict(hash, &state->registry);
    data_hash_dict(hash, &state->types);
    data_hash_dict(hash, &caller->views);
    data_hash_dict(hash, &caller->watched);
    data_hash_token(hash, caller->result);
    US_HASH_FLAGS(hash, state->restored, caller->saw_restored);
}
