// Compilers lay out a method's blocks in the order of its source. So a walk that always takes the
// pending block of the lowest address has found the rejoining point when only one is left pending,
// and no path has left the method. Code laid out otherwise only makes the arms seem longer.
#include "model/udon/vm/arms.h"

#include <assert.h>

// Blocks visited and words of bits handled, a hundred times what the largest real program takes.
// Past it, a branch is taken to write all that the program does.
#define WORK_MAX INT64_C(200000000)
#define BYTES_MAX ((size_t)64 * 1024 * 1024)

typedef struct Walk {
    UsArena *arena;
    UsArena scratch;
    const UdonCode *code;
    UdonBlocks blocks;
    uint32_t set_words;
    const uint64_t **by_callee; // What a call of that block may write; null until asked.
    uint32_t *found_by;         // By block: the last branch, plus one, whose walk came to it.
    uint32_t *called_by;        // The same for callees.
    bool *is_pending;
    int64_t work;
    size_t bytes;
} Walk;

static uint64_t *new_set(Walk *walk, UsArena *arena) {
    walk->bytes += walk->set_words * sizeof(uint64_t);
    return US_NEW(arena, uint64_t, walk->set_words);
}

static void add_own_writes(Walk *walk, const UdonBlock *block, uint64_t *set) {
    walk->work += 1 + block->written.count + block->successors.count;
    for (uint32_t i = 0; i < block->written.count; i++) {
        set[block->written.items[i] / 64] |= UINT64_C(1) << block->written.items[i] % 64;
    }
}

static void call_once(Walk *walk, UdonIndexes *stack, uint32_t block, uint32_t callee) {
    if (block != UDON_NO_BLOCK && walk->called_by[block] != callee + 1) {
        walk->called_by[block] = callee + 1;
        US_PUSH(&walk->scratch, *stack, block);
    }
}

static const uint64_t *writes_of_callee(Walk *walk, uint32_t callee) {
    if (walk->by_callee[callee] != NULL) {
        return walk->by_callee[callee];
    }
    uint64_t *set = new_set(walk, &walk->scratch);
    UdonIndexes stack = {0};
    call_once(walk, &stack, callee, callee);
    while (stack.count > 0) {
        const UdonBlock *block = &walk->blocks.items[stack.items[--stack.count]];
        add_own_writes(walk, block, set);
        call_once(walk, &stack, block->callee, callee);
        for (uint32_t i = 0; i < block->successors.count; i++) {
            call_once(walk, &stack, block->successors.items[i], callee);
        }
    }
    walk->by_callee[callee] = set;
    return set;
}

static bool is_within_budget(const Walk *walk) {
    return walk->work < WORK_MAX && walk->bytes < BYTES_MAX;
}

static void add_writes(Walk *walk, const UdonBlock *block, uint64_t *set) {
    add_own_writes(walk, block, set);
    if (block->callee != UDON_NO_BLOCK && is_within_budget(walk)) {
        const uint64_t *called = writes_of_callee(walk, block->callee);
        walk->work += walk->set_words;
        for (uint32_t i = 0; i < walk->set_words; i++) {
            set[i] |= called[i];
        }
    }
}

typedef struct Front {
    uint32_t branch;
    uint32_t pending_count;
    uint32_t lowest; // No pending block is lower.
    bool has_left;
} Front;

static void advance(Walk *walk, Front *front, const UdonBlock *from) {
    front->has_left |= from->leaves;
    for (uint32_t i = 0; i < from->successors.count; i++) {
        const uint32_t next = from->successors.items[i];
        if (walk->found_by[next] != front->branch + 1) {
            walk->found_by[next] = front->branch + 1;
            walk->is_pending[next] = true;
            front->pending_count++;
            front->lowest = next < front->lowest ? next : front->lowest;
        }
    }
}

static const UdonBlock *take_lowest(Walk *walk, Front *front) {
    assert(front->pending_count > 0);
    for (; !walk->is_pending[front->lowest]; front->lowest++) {
        walk->work++;
    }
    walk->is_pending[front->lowest] = false;
    front->pending_count--;
    return &walk->blocks.items[front->lowest];
}

static UdonArms walk_arms(Walk *walk, uint32_t branch) {
    uint64_t *written = new_set(walk, walk->arena);
    Front front = {.branch = branch, .lowest = walk->blocks.count};
    advance(walk, &front, &walk->blocks.items[branch]);
    while (front.pending_count > 0) {
        const UdonBlock *block = take_lowest(walk, &front);
        if (front.pending_count == 0 && !front.has_left) {
            return (UdonArms){block->first, written};
        }
        add_writes(walk, block, written);
        advance(walk, &front, block);
    }
    return (UdonArms){walk->code->word_count, written};
}

static UdonArms whole_program(Walk *walk) {
    uint64_t *written = new_set(walk, walk->arena);
    for (uint32_t i = 0; i < walk->blocks.count; i++) {
        add_own_writes(walk, &walk->blocks.items[i], written);
    }
    return (UdonArms){walk->code->word_count, written};
}

const UdonArms *const *udon_find_arms(UsArena *arena, const UdonCode *code) {
    const UdonArms **by_word = US_NEW(arena, const UdonArms *, code->word_count + 1);
    Walk walk = {.arena = arena, .code = code, .set_words = (code->slots.count + 63) / 64};
    walk.blocks = code->blocks;
    walk.by_callee = US_NEW(&walk.scratch, const uint64_t *, walk.blocks.count);
    walk.found_by = US_NEW(&walk.scratch, uint32_t, walk.blocks.count);
    walk.called_by = US_NEW(&walk.scratch, uint32_t, walk.blocks.count);
    walk.is_pending = US_NEW(&walk.scratch, bool, walk.blocks.count);
    const UdonArms everything = whole_program(&walk);
    for (uint32_t i = 0; i < walk.blocks.count; i++) {
        if (walk.blocks.items[i].branches) {
            const UdonArms own = is_within_budget(&walk) ? walk_arms(&walk, i) : everything;
            by_word[walk.blocks.items[i].end] =
                us_copy(arena, is_within_budget(&walk) ? &own : &everything, sizeof own);
        }
    }
    us_arena_free(&walk.scratch);
    return by_word;
}
