// A run's digest: a hash of its observations, made as they come. A run has hundreds, so a step
// takes three words at once, its factors are short enough to be part of an instruction, and the
// full mixing waits for the end.
//
// A step is one-to-one in the state and in each word. So two runs that differ in a single word
// never have the same digest. A product carries only upwards, so the first two words of a step
// should leave their highest bits alone: changes there could cancel out.
#ifndef SIM_KERNEL_DIGEST_H
#define SIM_KERNEL_DIGEST_H

#include <udonsim/random.h>

typedef struct UsDigest {
    uint64_t state;
} UsDigest;

static inline UsDigest us_digest_add(UsDigest digest, uint64_t first, uint64_t second,
                                     uint64_t third) {
    const uint64_t sum =
        digest.state + first * 0x1b87359 + second * 0x5bd1e995 + third * 0x27d4eb2f;
    return (UsDigest){(sum << 29 | sum >> 35) * 0x61c88647};
}

static inline uint64_t us_digest_value(UsDigest digest) {
    return us_mix(digest.state);
}

#endif
