// A hash of all that the rest of a run depends on, by which `check --exhaustive` knows a state that
// it has been in before. A member that is left out, and is read later, makes it skip schedules that
// it should have run. One too many costs only time.
//
// Times go in as distances from now, so that a state is the same whenever it is reached. A script
// that makes anything but a difference of us_now() or us_frame_count() must hash that clock itself.
// A list goes in after its length, so that no two states give the same words.
#ifndef UDONSIM_STATE_HASH_H
#define UDONSIM_STATE_HASH_H

#include <udonsim/vocabulary.h>

enum {
    US_STATE_HASH_WORDS = 512
};

// So wide that two of 2^40 states are unlikely to share one.
typedef struct UsStateKey {
    uint64_t low;
    uint64_t high;
} UsStateKey;

struct UsStateHash {
    const UsModel *model;
    UsTime now;
    uint32_t count;
    uint64_t words[US_STATE_HASH_WORDS];
};

// Returns the key of all that has been added, which takes the place of those words.
UsStateKey us_fold_state_hash(UsStateHash *hash);

static inline void us_hash_number(UsStateHash *hash, uint64_t number) {
    if (hash->count == US_STATE_HASH_WORDS) {
        us_fold_state_hash(hash);
    }
    hash->words[hash->count++] = number;
}

static inline void us_hash_pair(UsStateHash *hash, uint32_t first, uint32_t second) {
    us_hash_number(hash, (uint64_t)first << 32 | second);
}

static inline void us_hash_flags(UsStateHash *hash, const bool *flags, uint32_t count) {
    uint64_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        bits = bits << 1 | flags[i];
    }
    us_hash_number(hash, bits);
}

// Up to 64 of them, in one word.
#define US_HASH_FLAGS(hash, ...)                                                                   \
    us_hash_flags((hash), (const bool[]){__VA_ARGS__}, US_COUNT(((const bool[]){__VA_ARGS__})))

static inline void us_hash_time(UsStateHash *hash, UsTime time) {
    us_hash_number(hash, (uint64_t)(time == US_NEVER ? time : time - hash->now));
}

// For a time that is read only to learn whether, or how long, something must still wait.
static inline void us_hash_wait(UsStateHash *hash, UsTime until) {
    us_hash_time(hash, us_later(until, hash->now));
}

void us_hash_text(UsStateHash *hash, const char *text); // It may be null.
void us_hash_value(UsStateHash *hash, UsValue value);
void us_hash_vector3(UsStateHash *hash, UsVector3 vector);
void us_hash_act(UsStateHash *hash, const UsAct *act);

#endif
