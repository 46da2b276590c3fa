#include "fuzz/exhaust/keys.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    FIRST_SIZE = 256,
    KEYS_MAX = 4 * 1024 * 1024 // They take 128 MB.
};

static UsStateKey as_stored(UsStateKey key) {
    return (UsStateKey){key.low, key.high | 1};
}

// The cell that holds the key, or the empty one where it belongs.
static UsStateKey *find_cell(const UsKeys *keys, UsStateKey key) {
    assert(2 * keys->count <= keys->size);
    for (size_t at = key.low;; at++) {
        UsStateKey *cell = &keys->cells[at & (keys->size - 1)];
        if (cell->high == 0 || (cell->high == key.high && cell->low == key.low)) {
            return cell;
        }
    }
}

static void grow(UsKeys *keys) {
    const UsKeys old = *keys;
    keys->size = old.size > 0 ? 2 * old.size : FIRST_SIZE;
    keys->cells = us_malloc(keys->size * sizeof(UsStateKey));
    memset(keys->cells, 0, keys->size * sizeof(UsStateKey));
    for (size_t i = 0; i < old.size; i++) {
        if (old.cells[i].high != 0) {
            *find_cell(keys, old.cells[i]) = old.cells[i];
        }
    }
    free(old.cells);
}

bool us_has_key(const UsKeys *keys, UsStateKey key) {
    return keys->count > 0 && find_cell(keys, as_stored(key))->high != 0;
}

bool us_add_key(UsKeys *keys, UsStateKey key) {
    if (us_has_key(keys, key)) {
        return false;
    }
    if (keys->count < KEYS_MAX) {
        if (2 * keys->count == keys->size) {
            grow(keys);
        }
        *find_cell(keys, as_stored(key)) = as_stored(key);
        keys->count++;
    }
    return true;
}

void us_clear_keys(UsKeys *keys) {
    free(keys->cells);
    *keys = (UsKeys){0};
}
