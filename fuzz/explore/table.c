#include "fuzz/explore/table.h"

#include <assert.h>

enum {
    FIRST_CAPACITY = 64
};

static TableEntry *find(const Table *table, uint64_t key) {
    uint32_t at = (uint32_t)key & (table->capacity - 1);
    while (table->entries[at].count != 0 && table->entries[at].key != key) {
        at = (at + 1) & (table->capacity - 1);
    }
    return &table->entries[at];
}

static void grow(UsArena *arena, Table *table) {
    const Table old = *table;
    table->capacity = old.capacity > 0 ? 2 * old.capacity : FIRST_CAPACITY;
    table->entries = US_NEW(arena, TableEntry, table->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].count != 0) {
            *find(table, old.entries[i].key) = old.entries[i];
        }
    }
}

uint32_t us_table_get(const Table *table, uint64_t key) {
    return table->capacity > 0 ? find(table, key)->count : 0;
}

uint32_t us_table_add(UsArena *arena, Table *table, uint64_t key, uint32_t amount) {
    assert(amount > 0);
    if (2 * table->used >= table->capacity) {
        grow(arena, table);
    }
    TableEntry *entry = find(table, key);
    const uint32_t before = entry->count;
    table->used += before == 0;
    *entry = (TableEntry){key, before <= UINT32_MAX - amount ? before + amount : UINT32_MAX};
    return before;
}
