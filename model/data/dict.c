// A dictionary is an array of entries in order of insertion. A removed entry stays as a marker
// until markers are the majority. A small one is searched in order; a larger one also has an
// open-addressed index of entry numbers plus one, never over three quarters full. Hashes decide
// nothing that a caller can see, so they may depend on addresses.
#include "model/data/data.h"

#include <udonsim/random.h>
#include <udonsim/text.h>

#include <assert.h>
#include <math.h>
#include <string.h>

enum {
    UNINDEXED_MAX = 8
};

static uint64_t hash(DataToken key) {
    switch (key.type) {
    case DATA_NULL:
    case DATA_BOOL:
    case DATA_ERROR: return key.type;
    case DATA_STRING: return key.string != NULL ? us_hash_bytes(key.string, strlen(key.string)) : 0;
    case DATA_REFERENCE: return us_hash_bytes(key.reference, key.reference_size);
    case DATA_FLOAT:
    case DATA_DOUBLE: return key.real == 0 || isnan(key.real) ? 0 : us_mix((uint64_t)key.integer);
    default: return us_mix((uint64_t)key.integer);
    }
}

static bool holds(const DataEntry *entry, DataToken key) {
    return !entry->removed && data_same(entry->key, key);
}

// The cell that leads to the key, or the empty one where it belongs.
static uint32_t *probe(const DataDict *dict, DataToken key) {
    for (uint64_t at = hash(key);; at++) {
        uint32_t *cell = &dict->index[at & (dict->index_size - 1)];
        if (*cell == 0 || data_same(dict->entries.items[*cell - 1].key, key)) {
            return cell;
        }
    }
}

static DataEntry *find_entry(const DataDict *dict, DataToken key) {
    if (dict->index != NULL) {
        const uint32_t number = *probe(dict, key);
        DataEntry *entry = number > 0 ? &dict->entries.items[number - 1] : NULL;
        return entry != NULL && !entry->removed ? entry : NULL;
    }
    for (uint32_t i = 0; i < dict->entries.count; i++) {
        if (holds(&dict->entries.items[i], key)) {
            return &dict->entries.items[i];
        }
    }
    return NULL;
}

static void reindex(DataDict *dict) {
    dict->stale_cells = 0;
    if (dict->index == NULL) {
        return;
    }
    memset(dict->index, 0, dict->index_size * sizeof *dict->index);
    for (uint32_t i = 0; i < dict->entries.count; i++) {
        if (!dict->entries.items[i].removed) {
            *probe(dict, dict->entries.items[i].key) = i + 1;
        }
    }
}

static void compact(DataDict *dict) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < dict->entries.count; i++) {
        if (!dict->entries.items[i].removed) {
            dict->entries.items[kept++] = dict->entries.items[i];
        }
    }
    dict->entries.count = kept;
    dict->vacant.count = 0;
    reindex(dict);
}

static void fill_vacancy(DataDict *dict, DataEntry entry) {
    const uint32_t at = dict->vacant.items[--dict->vacant.count];
    assert(dict->entries.items[at].removed);
    dict->entries.items[at] = entry;
    if (dict->index != NULL && ++dict->stale_cells < dict->index_size / 4) {
        *probe(dict, entry.key) = at + 1;
    } else {
        reindex(dict);
    }
}

DataToken *data_dict_find(const DataDict *dict, DataToken key) {
    DataEntry *entry = find_entry(dict, key);
    return entry != NULL ? &entry->value : NULL;
}

void data_dict_set(UsArena *arena, DataDict *dict, DataToken key, DataToken value) {
    DataEntry *entry = find_entry(dict, key);
    if (entry != NULL) {
        entry->value = value;
        return;
    }
    dict->count++;
    if (dict->vacant.count > 0) {
        fill_vacancy(dict, (DataEntry){.key = key, .value = value});
        return;
    }
    US_PUSH(arena, dict->entries, ((DataEntry){.key = key, .value = value}));
    if (dict->entries.count > UNINDEXED_MAX && dict->entries.count * 2 > dict->index_size) {
        dict->index_size = dict->index_size == 0 ? 8 * UNINDEXED_MAX : 2 * dict->index_size;
        dict->index = US_NEW(arena, uint32_t, dict->index_size);
        compact(dict);
    } else if (dict->index != NULL) {
        *probe(dict, key) = dict->entries.count;
    }
}

bool data_dict_remove(DataDict *dict, DataToken key) {
    DataEntry *entry = find_entry(dict, key);
    if (entry == NULL) {
        return false;
    }
    entry->removed = true;
    dict->count--;
    // Compacting clears the whole index, so it waits for enough markers to pay for that.
    const uint32_t markers = dict->entries.count - dict->count;
    if (markers > dict->count && markers >= dict->index_size / 8) {
        compact(dict);
    }
    return true;
}

bool data_dict_vacate(UsArena *arena, DataDict *dict, DataToken key) {
    DataEntry *entry = find_entry(dict, key);
    if (entry != NULL) {
        entry->removed = true;
        dict->count--;
        US_PUSH(arena, dict->vacant, (uint32_t)(entry - dict->entries.items));
    }
    return entry != NULL;
}

void data_dict_clear(DataDict *dict) {
    dict->count = 0;
    dict->entries.count = 0;
    compact(dict);
}

const DataEntry *data_dict_next(const DataDict *dict, uint32_t *cursor) {
    while (*cursor < dict->entries.count) {
        const DataEntry *entry = &dict->entries.items[(*cursor)++];
        if (!entry->removed) {
            return entry;
        }
    }
    return NULL;
}
