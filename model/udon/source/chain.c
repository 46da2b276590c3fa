// A link is on a best chain if the best that ends with it and the best that begins with it add up
// to the best of all. Each is found in one pass, with a Fenwick tree of the best weight so far
// before each place on the right.
#include "model/udon/source/chain.h"

#include <assert.h>
#include <stdbool.h>

typedef struct Pass {
    const Links *links;
    uint32_t right_count;
    bool is_backward;
} Pass;

static uint32_t index_in(Pass pass, uint32_t turn) {
    return pass.is_backward ? pass.links->count - 1 - turn : turn;
}

static uint32_t place_in(Pass pass, const Link *link) {
    assert(link->right < pass.right_count && link->weight > 0);
    return pass.is_backward ? pass.right_count - 1 - link->right : link->right;
}

static uint64_t best_before(const uint64_t *tree, uint32_t place) {
    uint64_t best = 0;
    for (; place > 0; place &= place - 1) {
        best = tree[place] > best ? tree[place] : best;
    }
    return best;
}

// By link: the weight of the best chain that ends with it, in the direction of the pass.
static const uint64_t *weigh(UsArena *arena, Pass pass) {
    const Link *links = pass.links->items;
    uint64_t *tree = US_NEW(arena, uint64_t, pass.right_count + 1);
    uint64_t *weights = US_NEW(arena, uint64_t, pass.links->count);
    for (uint32_t turn = 0, entered = 0; turn < pass.links->count; turn++) {
        const Link *link = &links[index_in(pass, turn)];
        for (; links[index_in(pass, entered)].left != link->left; entered++) {
            const uint32_t earlier = index_in(pass, entered);
            for (uint32_t at = place_in(pass, &links[earlier]) + 1; at <= pass.right_count;
                 at += at & (0 - at)) {
                tree[at] = weights[earlier] > tree[at] ? weights[earlier] : tree[at];
            }
        }
        weights[index_in(pass, turn)] = link->weight + best_before(tree, place_in(pass, link));
    }
    return weights;
}

uint32_t *chain_partners(UsArena *arena, const Links *links, uint32_t left_count,
                         uint32_t right_count) {
    const uint64_t *ending = weigh(arena, (Pass){links, right_count, false});
    const uint64_t *beginning = weigh(arena, (Pass){links, right_count, true});
    uint32_t *partners = US_NEW(arena, uint32_t, left_count);
    uint32_t *left_uses = US_NEW(arena, uint32_t, left_count);
    uint32_t *right_uses = US_NEW(arena, uint32_t, right_count);
    uint64_t best = 0;
    for (uint32_t i = 0; i < links->count; i++) {
        best = ending[i] > best ? ending[i] : best;
    }
    for (uint32_t i = 0; i < links->count; i++) {
        const Link *link = &links->items[i];
        assert(link->left < left_count && (i == 0 || link[-1].left <= link->left));
        if (ending[i] + beginning[i] - link->weight == best) {
            partners[link->left] = link->right;
            left_uses[link->left]++;
            right_uses[link->right]++;
        }
    }
    for (uint32_t i = 0; i < left_count; i++) {
        partners[i] = left_uses[i] == 1 && right_uses[partners[i]] == 1 ? partners[i] : CHAIN_NONE;
    }
    return partners;
}
