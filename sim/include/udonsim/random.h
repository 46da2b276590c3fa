// SplitMix64. Integer arithmetic only, so a seed means the same on every machine. Make one draw
// per statement: C leaves the order of a call's arguments open.
#ifndef UDONSIM_RANDOM_H
#define UDONSIM_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

typedef struct UsRandom {
    uint64_t state;
} UsRandom;

static inline uint64_t us_mix(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
    return bits ^ (bits >> 31);
}

static inline uint64_t us_random_bits(UsRandom *random) {
    random->state += UINT64_C(0x9e3779b97f4a7c15);
    return us_mix(random->state);
}

// From 0 to bound - 1.
static inline uint32_t us_random_below(UsRandom *random, uint32_t bound) {
    return (uint32_t)(((us_random_bits(random) >> 32) * bound) >> 32);
}

// Both ends included.
static inline int64_t us_random_between(UsRandom *random, int64_t low, int64_t high) {
    return low + (int64_t)(us_random_bits(random) % (uint64_t)(high - low + 1));
}

static inline bool us_random_one_in(UsRandom *random, uint32_t odds) {
    return us_random_below(random, odds) == 0;
}

#endif
