#include "sim/kernel/queue.h"

#include <assert.h>
#include <stddef.h>

enum {
    WINDOW = 4 // The entries of a row that a push passes in one go.
};

static inline bool precedes(UsQueueNode a, UsQueueNode b) {
    return a.time < b.time + (a.tag < b.tag);
}

// Written as arithmetic, since a branch on it would be mispredicted half the time.
static inline UsQueueNode earlier(UsQueueNode a, UsQueueNode b) {
    const int64_t takes_b = -(int64_t)precedes(b, a);
    return (UsQueueNode){a.time ^ ((a.time ^ b.time) & takes_b),
                         a.tag ^ ((a.tag ^ b.tag) & (uint64_t)takes_b)};
}

static inline void set_leaf(UsQueue *queue, uint32_t slot, UsQueueNode winner) {
    UsQueueNode *nodes = queue->nodes;
    for (size_t at = queue->capacity + slot; at > 1; at /= 2) {
        nodes[at] = winner;
        winner = earlier(winner, nodes[at ^ 1]);
    }
    nodes[1] = winner;
}

static inline void free_slot(UsQueue *queue, uint32_t slot) {
    set_leaf(queue, slot, (UsQueueNode){US_NEVER, queue->first_free});
    queue->first_free = slot + 1;
}

static inline void clear_taken_root(UsQueue *queue) {
    if (queue->root_is_taken) {
        queue->root_is_taken = false;
        free_slot(queue, (uint32_t)queue->nodes[1].tag);
    }
}

// The old tree becomes the left half of the new one, level by level. The push that follows sets
// the root.
static void grow(UsQueue *queue) {
    const uint32_t capacity = 2 * queue->capacity;
    UsQueueNode *nodes = us_alloc_raw(queue->arena, 2 * sizeof(UsQueueNode) * capacity);
    for (uint32_t at = 0; at < 2 * capacity; at++) {
        nodes[at] = (UsQueueNode){US_NEVER, 0};
    }
    for (uint32_t width = 1; width <= queue->capacity; width *= 2) {
        for (uint32_t i = 0; i < width; i++) {
            nodes[2 * width + i] = queue->nodes[width + i];
        }
    }
    queue->nodes = nodes;
    queue->capacity = capacity;
}

static inline uint32_t take_slot(UsQueue *queue) {
    if (queue->root_is_taken) {
        queue->root_is_taken = false;
        return (uint32_t)queue->nodes[1].tag;
    }
    if (queue->first_free != 0) {
        const uint32_t slot = queue->first_free - 1;
        queue->first_free = (uint32_t)queue->nodes[queue->capacity + slot].tag;
        return slot;
    }
    if (queue->slot_count == queue->capacity) {
        grow(queue);
    }
    return queue->slot_count++;
}

static inline bool is_row(const UsQueue *queue) {
    return queue->capacity == 0;
}

static void turn_into_tree(UsQueue *queue) {
    const UsQueueNode *row = queue->nodes;
    assert(queue->count == US_QUEUE_ROW_MAX); // So every slot is taken, and every leaf gets set.
    queue->capacity = US_QUEUE_ROW_MAX;
    queue->nodes = us_alloc_raw(queue->arena, 2 * sizeof(UsQueueNode) * US_QUEUE_ROW_MAX);
    for (uint32_t i = 0; i < US_QUEUE_ROW_MAX; i++) {
        queue->nodes[US_QUEUE_ROW_MAX + (uint32_t)row[i].tag] = row[i];
    }
    for (size_t at = US_QUEUE_ROW_MAX - 1; at > 0; at--) {
        queue->nodes[at] = earlier(queue->nodes[2 * at], queue->nodes[2 * at + 1]);
    }
}

// A processor cannot foresee how many entries the new one passes, but that is seldom more than a
// window. So a whole window is compared, and each entry is either moved up or copied onto itself.
static inline void add_to_row(UsQueue *queue, UsQueueNode node) {
    UsQueueNode *place = &queue->nodes[queue->count++];
    size_t passed = WINDOW;
    while (passed == WINDOW) {
        passed = 0;
        for (ptrdiff_t i = 0; i < WINDOW; i++) {
            const bool passes = precedes(place[-i - 1], node);
            place[-i] = place[-i - (ptrdiff_t)passes];
            passed += passes;
        }
        place -= passed;
    }
    *place = node;
}

static UsQueueNode take_from_row(UsQueue *queue, uint32_t slot) {
    uint32_t at = queue->count;
    do {
        assert(at > 0);
        at--;
    } while ((uint32_t)queue->nodes[at].tag != slot);
    const UsQueueNode taken = queue->nodes[at];
    for (queue->count--; at < queue->count; at++) {
        queue->nodes[at] = queue->nodes[at + 1];
    }
    return queue->nodes[at] = taken;
}

static UsQueueNode *new_row(UsArena *arena) {
    UsQueueNode *nodes = us_alloc_raw(arena, (WINDOW + US_QUEUE_ROW_MAX) * sizeof *nodes);
    for (uint32_t i = 0; i < WINDOW; i++) {
        nodes[i] = (UsQueueNode){INT64_MAX, 0};
    }
    return nodes + WINDOW;
}

// Makes sure that a row has a free slot after its entries, or else makes it a tree.
static void widen_row(UsQueue *queue) {
    if (queue->nodes == NULL) {
        queue->nodes = new_row(queue->arena);
    }
    if (queue->slot_count == US_QUEUE_ROW_MAX) {
        turn_into_tree(queue);
    } else {
        queue->nodes[queue->count].tag = queue->slot_count++;
    }
}

static inline uint32_t insert(UsQueue *queue, UsTime time, uint64_t order) {
    if (is_row(queue) && queue->count == queue->slot_count) {
        widen_row(queue);
    }
    if (is_row(queue)) {
        const uint32_t slot = (uint32_t)queue->nodes[queue->count].tag;
        add_to_row(queue, (UsQueueNode){time, order << 32 | slot});
        return slot;
    }
    const uint32_t slot = take_slot(queue);
    queue->count++;
    set_leaf(queue, slot, (UsQueueNode){time, order << 32 | slot});
    return slot;
}

uint32_t us_queue_push(UsQueue *queue, UsTime time) {
    return insert(queue, time, queue->pushes++);
}

uint32_t us_queue_push_last(UsQueue *queue, UsTime time) {
    return insert(queue, time, UINT32_MAX);
}

static inline UsQueueNode first(UsQueue *queue) {
    if (is_row(queue)) {
        return queue->nodes[queue->count - 1];
    }
    clear_taken_root(queue);
    return queue->nodes[1];
}

static inline UsQueueEntry take_first(UsQueue *queue, UsQueueNode node) {
    queue->root_is_taken = !is_row(queue);
    queue->count--;
    return (UsQueueEntry){node.time, (uint32_t)node.tag};
}

UsQueueEntry us_queue_pop(UsQueue *queue) {
    return take_first(queue, first(queue));
}

UsTime us_queue_next_time(UsQueue *queue) {
    return queue->count > 0 ? first(queue).time : US_NEVER;
}

bool us_queue_pop_until(UsQueue *queue, UsTime time, UsQueueEntry *entry) {
    if (queue->count == 0) {
        return false;
    }
    const UsQueueNode node = first(queue);
    if (node.time > time) {
        return false;
    }
    *entry = take_first(queue, node);
    return true;
}

UsQueueWalk us_queue_walk(const UsQueue *queue) {
    return (UsQueueWalk){.places_left = is_row(queue) ? queue->count : queue->slot_count};
}

bool us_queue_step(UsQueue *queue, UsQueueWalk *walk) {
    clear_taken_root(queue);
    while (walk->places_left > 0) {
        const UsQueueNode node = queue->nodes[queue->capacity + --walk->places_left];
        if (node.time != US_NEVER) {
            walk->entry = (UsQueueEntry){node.time, (uint32_t)node.tag};
            return true;
        }
    }
    return false;
}

void us_queue_move(UsQueue *queue, uint32_t slot, UsTime time) {
    if (is_row(queue)) {
        add_to_row(queue, (UsQueueNode){time, take_from_row(queue, slot).tag});
        return;
    }
    clear_taken_root(queue);
    set_leaf(queue, slot, (UsQueueNode){time, queue->nodes[queue->capacity + slot].tag});
}

void us_queue_cancel(UsQueue *queue, uint32_t slot) {
    if (is_row(queue)) {
        take_from_row(queue, slot);
        return;
    }
    clear_taken_root(queue);
    queue->count--;
    free_slot(queue, slot);
}

// Popping a row writes nothing to it.
UsQueue us_queue_copy_for_popping(const UsQueue *queue) {
    UsQueue copy = *queue;
    if (!is_row(queue)) {
        copy.nodes = us_copy(queue->arena, queue->nodes, 2 * sizeof(UsQueueNode) * queue->capacity);
    }
    return copy;
}
