#include "sim/kernel/digest.h"

#include <criterion/criterion.h>

enum {
    WORDS = 6,
    BITS = 64 * WORDS
};

// Of words that are mostly zeros, as an observation's are, with up to two bits flipped.
static uint64_t digest_with(uint32_t first_bit, uint32_t second_bit) {
    uint64_t words[WORDS + 1] = {500000, 256, 0, 500000, 256, 0};
    words[first_bit / 64] ^= UINT64_C(1) << first_bit % 64;
    words[second_bit / 64] ^= UINT64_C(1) << second_bit % 64;
    UsDigest digest = {0};
    for (uint32_t i = 0; i < WORDS; i += 3) {
        digest = us_digest_add(digest, words[i], words[i + 1], words[i + 2]);
    }
    return us_digest_value(digest);
}

static bool is_left_alone(uint32_t bit) {
    return bit / 64 % 3 < 2 && bit % 64 >= 60;
}

Test(digest, no_one_or_two_flipped_bits_go_unnoticed) {
    const uint64_t plain = digest_with(BITS, BITS);
    for (uint32_t first = 0; first < BITS; first++) {
        for (uint32_t second = first + 1; second <= BITS; second++) {
            cr_assert(digest_with(first, second) != plain || is_left_alone(first), "bits %u and %u",
                      first, second);
        }
    }
}
