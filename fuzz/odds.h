// Picks an index in proportion to its weight. The weights are kept as running totals, so the index
// is the number of totals that a random point has reached. A search for its place would be
// mispredicted, so they are all counted, four at a time: a word holds four totals of 15 bits, and
// one subtraction leaves the bit above each set just if the point has reached it.
#ifndef FUZZ_ODDS_H
#define FUZZ_ODDS_H

#include <udonsim/arena.h>
#include <udonsim/random.h>

#include <assert.h>

#define US_ODDS_ONES UINT64_C(0x0001000100010001)

enum {
    US_ODDS_SUM_MAX = 0x7fff
};

// No point reaches the last total, which is the sum, so that is kept only to fill up a word.
typedef struct UsOdds {
    const uint64_t *words;
    const uint64_t *last;
    uint32_t sum;
} UsOdds;

static inline UsOdds us_new_odds(UsArena *arena, const uint32_t *weights, uint32_t count) {
    assert(count > 1);
    const uint32_t word_count = (count + 2) / 4;
    uint64_t *words = us_alloc_raw(arena, word_count * sizeof *words);
    uint32_t sum = 0;
    for (uint32_t word = 0; word < word_count; word++) {
        uint64_t totals = 0;
        for (uint32_t place = 0; place < 4; place++) {
            sum += 4 * word + place < count ? weights[4 * word + place] : 0;
            totals |= (uint64_t)sum << 16 * place;
        }
        words[word] = totals;
    }
    sum += 4 * word_count < count ? weights[count - 1] : 0;
    assert(sum <= US_ODDS_SUM_MAX);
    return (UsOdds){words, &words[word_count - 1], sum};
}

// `point` is below the sum.
static inline uint32_t us_pick_at(const UsOdds *odds, uint32_t point) {
    const uint64_t points = (point | 0x8000) * US_ODDS_ONES;
    const uint64_t *word = odds->words;
    uint64_t reached = 0;
#ifdef __clang__ // There are too few words to repay the preparations for either.
#pragma clang loop vectorize(disable) unroll(disable)
#endif
    do {
        reached += (points - *word) >> 15 & US_ODDS_ONES;
    } while (word++ != odds->last);
    return (uint32_t)(reached * US_ODDS_ONES >> 48);
}

// Among the indexes from `first` on, which must not all weigh nothing.
static inline uint32_t us_pick(const UsOdds *odds, uint32_t first, UsRandom *random) {
    const uint32_t low =
        first > 0 ? (uint16_t)(odds->words[(first - 1) / 4] >> (first - 1) % 4 * 16) : 0;
    return us_pick_at(odds, low + us_random_below(random, odds->sum - low));
}

#endif
