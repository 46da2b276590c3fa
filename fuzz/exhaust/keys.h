// A set of states, by their keys: an open-addressed table that is never over half full. A cell is
// empty while it is all zero, so a key is stored with one bit set. Zeroed, the set is empty.
#ifndef FUZZ_EXHAUST_KEYS_H
#define FUZZ_EXHAUST_KEYS_H

#include <udonsim/state_hash.h>

typedef struct UsKeys {
    UsStateKey *cells;
    size_t size; // A power of two.
    size_t count;
} UsKeys;

bool us_has_key(const UsKeys *keys, UsStateKey key);
// Returns whether it is new. Past a limit the set remembers no more, so a key may be new twice.
bool us_add_key(UsKeys *keys, UsStateKey key);
void us_clear_keys(UsKeys *keys); // Frees its memory.

#endif
