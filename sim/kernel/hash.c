#include <udonsim/text.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are hashed as little-endian");

uint64_t us_hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}
