// A hash table from well-mixed 64-bit keys to counts, in an arena; zeroed, it is empty.
#ifndef FUZZ_EXPLORE_TABLE_H
#define FUZZ_EXPLORE_TABLE_H

#include <udonsim/arena.h>

typedef struct TableEntry {
    uint64_t key;
    uint32_t count; // 0 in a free entry.
} TableEntry;

typedef struct Table {
    TableEntry *entries;
    uint32_t used;
    uint32_t capacity; // A power of two, and at least twice `used`.
} Table;

uint32_t us_table_get(const Table *table, uint64_t key); // 0 if it is absent.
// Returns the key's count before the amount, which is not 0, was added.
uint32_t us_table_add(UsArena *arena, Table *table, uint64_t key, uint32_t amount);

#endif
