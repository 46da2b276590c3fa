// The event queue: a binary min-heap in one flat array. An entry's key is its time and then its
// order, which counts pushes, so no two keys are equal and every machine pops in the same order.
#ifndef SIM_KERNEL_QUEUE_H
#define SIM_KERNEL_QUEUE_H

#include <udonsim/arena.h>
#include <udonsim/time.h>

#include <stdbool.h>

typedef struct UsEntry {
    UsTime time;
    uint32_t order;
    uint32_t item; // Whatever the caller wants back.
} UsEntry;

typedef struct UsQueue {
    UsArena *arena;
    US_LIST(UsEntry) heap;
    uint32_t pushes;
} UsQueue;

void us_queue_push(UsQueue *queue, UsTime time, uint32_t item);
// Comes out after every other entry of its time. At most one such may wait.
void us_queue_push_last(UsQueue *queue, UsTime time, uint32_t item);
UsEntry us_queue_pop(UsQueue *queue); // It must not be empty.
// Restores the order after entries' times have been changed in place.
void us_queue_reorder(UsQueue *queue);

static inline UsTime us_queue_next_time(const UsQueue *queue) {
    return queue->heap.count > 0 ? queue->heap.items[0].time : US_NEVER;
}

#endif
