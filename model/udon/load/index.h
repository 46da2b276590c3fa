// A hash table from 64-bit keys to pointers, in an arena; zeroed, it is empty. Text is keyed by its
// 64-bit hash alone, which no two names of a project will share.
#ifndef MODEL_UDON_LOAD_INDEX_H
#define MODEL_UDON_LOAD_INDEX_H

#include <udonsim/arena.h>

typedef struct UnityIndexEntry {
    uint64_t key;
    void *value; // Null in a free entry.
} UnityIndexEntry;

typedef struct UnityIndex {
    UnityIndexEntry *entries;
    uint32_t count;
    uint32_t capacity;
} UnityIndex;

uint64_t unity_index_key(const char *text);
void *unity_index_get(const UnityIndex *index, uint64_t key); // Null if absent.
// A key keeps the first value that it was given.
void unity_index_add(UsArena *arena, UnityIndex *index, uint64_t key, void *value);

#endif
