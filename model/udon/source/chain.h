// Matches two sequences in order. A link says that an item of the left could be one of the right,
// and how strongly. A chain is a set of links that rise on both sides, and the best chains are
// those of the greatest weight. Where they disagree, nothing is known.
#ifndef MODEL_UDON_SOURCE_CHAIN_H
#define MODEL_UDON_SOURCE_CHAIN_H

#include <udonsim/arena.h>

enum {
    CHAIN_NONE = INT32_MAX,
    CHAIN_LINKS_MAX = 1 << 21 // A caller with more gives up.
};

typedef struct Link {
    uint32_t left;
    uint32_t right;
    uint32_t weight; // Above 0.
} Link;

typedef US_LIST(Link) Links; // In the order of `left`.

// By left item: its partner, if the best chains give neither of the two any other; else CHAIN_NONE.
uint32_t *chain_partners(UsArena *arena, const Links *links, uint32_t left_count,
                         uint32_t right_count);

#endif
