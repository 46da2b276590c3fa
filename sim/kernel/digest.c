#include "sim/kernel/digest.h"

#include <udonsim/text.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "digests hash little-endian words");

uint64_t us_digest_fold(UsDigest *digest) {
    const uint64_t chain[2] = {digest->hash,
                               XXH3_64bits(digest->words, digest->count * sizeof(uint64_t))};
    digest->hash = XXH3_64bits(chain, sizeof chain);
    digest->count = 0;
    return digest->hash;
}

uint64_t us_hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}
