// A run's digest: 64-bit words gather in a buffer, and XXH3 folds each full buffer into the hash.
// Words are hashed as little-endian bytes, which every supported machine is.
#ifndef SIM_KERNEL_DIGEST_H
#define SIM_KERNEL_DIGEST_H

#include <stdbool.h>
#include <stdint.h>

enum {
    US_DIGEST_WORDS = 512
};

typedef struct UsDigest {
    uint64_t hash;
    uint32_t count;
    uint64_t words[US_DIGEST_WORDS];
} UsDigest;

// Folds in what has gathered, and returns the hash of everything so far.
uint64_t us_digest_fold(UsDigest *digest);

static inline bool us_digest_has_room(const UsDigest *digest, uint32_t count) {
    return digest->count + count <= US_DIGEST_WORDS;
}

// Returns room for `count` more words, which the caller must fill.
static inline uint64_t *us_digest_reserve(UsDigest *digest, uint32_t count) {
    if (!us_digest_has_room(digest, count)) {
        us_digest_fold(digest);
    }
    digest->count += count;
    return &digest->words[digest->count - count];
}

#endif
