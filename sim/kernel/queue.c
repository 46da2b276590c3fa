#include "sim/kernel/queue.h"

#include <assert.h>

// Written as arithmetic, since a branch on it would be mispredicted half the time.
static inline UsQueueNode earlier(UsQueueNode a, UsQueueNode b) {
    const int64_t takes_b = -(int64_t)(b.time < a.time + (b.tag < a.tag));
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

static inline void add_to_row(UsQueue *queue, UsQueueNode node) {
    UsQueueNode *at = &queue->nodes[queue->count++];
    for (; at > queue->nodes && at[-1].time < node.time + (at[-1].tag < node.tag); at--) {
        at[0] = at[-1];
    }
    *at = node;
}

// The place in the row; `count` if the slot is free.
static uint32_t find_in_row(const UsQueue *queue, uint32_t slot) {
    uint32_t at = 0;
    while (at < queue->count && (uint32_t)queue->nodes[at].tag != slot) {
        at++;
    }
    return at;
}

static UsQueueNode take_from_row(UsQueue *queue, uint32_t slot) {
    uint32_t at = find_in_row(queue, slot);
    assert(at < queue->count);
    const UsQueueNode taken = queue->nodes[at];
    for (queue->count--; at < queue->count; at++) {
        queue->nodes[at] = queue->nodes[at + 1];
    }
    return queue->nodes[at] = taken;
}

// Makes sure that a row has a free slot after its entries, or else makes it a tree.
static void widen_row(UsQueue *queue) {
    if (queue->nodes == NULL) {
        queue->nodes = us_alloc_raw(queue->arena, US_QUEUE_ROW_MAX * sizeof(UsQueueNode));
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

UsEntry us_queue_pop(UsQueue *queue) {
    const UsQueueNode node = first(queue);
    queue->root_is_taken = !is_row(queue);
    queue->count--;
    return (UsEntry){node.time, (uint32_t)node.tag};
}

UsTime us_queue_next_time(UsQueue *queue) {
    return queue->count > 0 ? first(queue).time : US_NEVER;
}

UsTime us_queue_time_in(UsQueue *queue, uint32_t slot) {
    if (is_row(queue)) {
        const uint32_t at = find_in_row(queue, slot);
        return at < queue->count ? queue->nodes[at].time : US_NEVER;
    }
    clear_taken_root(queue);
    return queue->nodes[queue->capacity + slot].time;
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

UsQueue us_queue_copy(const UsQueue *queue) {
    const size_t size = queue->nodes == NULL ? 0
                        : is_row(queue)      ? US_QUEUE_ROW_MAX
                                             : 2 * queue->capacity;
    UsQueue copy = *queue;
    copy.nodes = size > 0 ? us_copy(queue->arena, queue->nodes, size * sizeof(UsQueueNode)) : NULL;
    return copy;
}
