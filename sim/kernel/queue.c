#include "sim/kernel/queue.h"

enum {
    FIRST_CAPACITY = 8
};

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
    const uint32_t capacity = queue->capacity > 0 ? 2 * queue->capacity : FIRST_CAPACITY;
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

static inline uint32_t insert(UsQueue *queue, UsTime time, uint64_t order) {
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

UsEntry us_queue_pop(UsQueue *queue) {
    clear_taken_root(queue);
    queue->root_is_taken = true;
    queue->count--;
    return (UsEntry){queue->nodes[1].time, (uint32_t)queue->nodes[1].tag};
}

UsTime us_queue_next_time(UsQueue *queue) {
    clear_taken_root(queue);
    return queue->count > 0 ? queue->nodes[1].time : US_NEVER;
}

UsTime us_queue_time_in(UsQueue *queue, uint32_t slot) {
    clear_taken_root(queue);
    return queue->nodes[queue->capacity + slot].time;
}

void us_queue_move(UsQueue *queue, uint32_t slot, UsTime time) {
    clear_taken_root(queue);
    set_leaf(queue, slot, (UsQueueNode){time, queue->nodes[queue->capacity + slot].tag});
}

void us_queue_cancel(UsQueue *queue, uint32_t slot) {
    clear_taken_root(queue);
    queue->count--;
    free_slot(queue, slot);
}

UsQueue us_queue_copy(const UsQueue *queue) {
    UsQueue copy = *queue;
    copy.nodes = us_copy(queue->arena, queue->nodes, 2 * sizeof(UsQueueNode) * queue->capacity);
    return copy;
}
