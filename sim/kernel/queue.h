// The event queue: a tournament tree in one flat array. Each waiting entry has a slot, which is a
// leaf, and each node above holds the earlier of its two children. A change replays one path to the
// root, whose addresses are known in advance; a heap must finish each comparison to know where to
// look next, which makes it half as fast.
//
// An entry's key is its time and then its order, which counts pushes, so no two keys are equal and
// every machine pops in the same order.
#ifndef SIM_KERNEL_QUEUE_H
#define SIM_KERNEL_QUEUE_H

#include <udonsim/arena.h>
#include <udonsim/time.h>

#include <stdbool.h>

typedef struct UsQueueNode {
    UsTime time;  // US_NEVER in a free slot.
    uint64_t tag; // The order, above the slot. In a free slot, the next one's `first_free`.
} UsQueueNode;

// Start with `{.arena = arena}`.
typedef struct UsQueue {
    UsArena *arena;
    UsQueueNode *nodes;  // The root is at 1, and slot 0 at `capacity`.
    uint32_t capacity;   // A power of two.
    uint32_t slot_count; // No slot is this high. Callers keep what waits in an array beside it.
    uint32_t first_free; // One more than the slot; 0 for none.
    uint32_t count;
    uint32_t pushes;
    bool root_is_taken; // Popped, but left in the tree for a push to replace in one pass.
} UsQueue;

typedef struct UsEntry {
    UsTime time;
    uint32_t slot;
} UsEntry;

// These return the entry's slot: a free one, or else `slot_count` as it was.
uint32_t us_queue_push(UsQueue *queue, UsTime time);
// Comes out after every other entry of its time. At most one such may wait.
uint32_t us_queue_push_last(UsQueue *queue, UsTime time);
UsEntry us_queue_pop(UsQueue *queue);      // It must not be empty.
UsTime us_queue_next_time(UsQueue *queue); // US_NEVER if it is empty.

UsTime us_queue_time_in(UsQueue *queue, uint32_t slot);         // US_NEVER if it is free.
void us_queue_move(UsQueue *queue, uint32_t slot, UsTime time); // The entry keeps its order.
void us_queue_cancel(UsQueue *queue, uint32_t slot);
UsQueue us_queue_copy(const UsQueue *queue); // In the same arena.

#endif
