#include "sim/kernel/queue.h"

// Written as arithmetic, since a branch on it would be mispredicted half the time.
static inline bool comes_before(const UsEntry *a, const UsEntry *b) {
    return a->time < b->time + (a->order < b->order);
}

static inline void rise(UsEntry *heap, uint32_t hole, UsEntry entry) {
    while (hole > 0 && comes_before(&entry, &heap[(hole - 1) / 2])) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = entry;
}

static inline void insert(UsQueue *queue, UsEntry entry) {
    US_PUSH(queue->arena, queue->heap, entry);
    rise(queue->heap.items, queue->heap.count - 1, entry);
}

void us_queue_push(UsQueue *queue, UsTime time, uint32_t item) {
    insert(queue, (UsEntry){time, queue->pushes++, item});
}

void us_queue_push_last(UsQueue *queue, UsTime time, uint32_t item) {
    insert(queue, (UsEntry){time, UINT32_MAX, item});
}

// The hole sinks all the way, and the last entry rises from there: it seldom has far to go.
UsEntry us_queue_pop(UsQueue *queue) {
    UsEntry *heap = queue->heap.items;
    const UsEntry first = heap[0];
    const uint32_t count = --queue->heap.count;
    uint32_t hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += comes_before(&heap[child + 1], &heap[child]) & (child + 1 < count);
        heap[hole] = heap[child];
        hole = child;
    }
    rise(heap, hole, heap[count]);
    return first;
}

void us_queue_reorder(UsQueue *queue) {
    for (uint32_t i = 1; i < queue->heap.count; i++) {
        rise(queue->heap.items, i, queue->heap.items[i]);
    }
}
