// Open addressing with linear probing, kept at most half full.
#include "model/udon/load/index.h"

#include <udonsim/random.h>
#include <udonsim/text.h>

#include <string.h>

uint64_t unity_index_key(const char *text) {
    return us_hash_bytes(text, strlen(text));
}

static UnityIndexEntry *entry_for(const UnityIndex *index, uint64_t key) {
    uint64_t at = us_mix(key);
    for (;; at++) {
        UnityIndexEntry *entry = &index->entries[at & (index->capacity - 1)];
        if (entry->value == NULL || entry->key == key) {
            return entry;
        }
    }
}

void *unity_index_get(const UnityIndex *index, uint64_t key) {
    return index->count > 0 ? entry_for(index, key)->value : NULL;
}

static void grow(UsArena *arena, UnityIndex *index) {
    const UnityIndex old = *index;
    index->capacity = old.capacity == 0 ? 16 : old.capacity * 2;
    index->entries = US_NEW(arena, UnityIndexEntry, index->capacity);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (old.entries[i].value != NULL) {
            *entry_for(index, old.entries[i].key) = old.entries[i];
        }
    }
}

void unity_index_add(UsArena *arena, UnityIndex *index, uint64_t key, void *value) {
    if (index->count * 2 >= index->capacity) {
        grow(arena, index);
    }
    UnityIndexEntry *entry = entry_for(index, key);
    if (entry->value == NULL) {
        *entry = (UnityIndexEntry){key, value};
        index->count++;
    }
}
