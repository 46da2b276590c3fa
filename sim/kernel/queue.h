// The event queue. Each waiting entry has a slot, and a key: its time and then its order, which
// counts pushes. So no two keys are equal, and every machine pops in the same order.
//
// While it is short, as in most runs, it is a sorted row with the earliest entry last, so that a
// pop costs nothing and the next entry is known at once. A few nodes that never fall due lie before
// it, so that a push can look back without asking where the row begins.
//
// Once the row has been full, it is a tournament tree in one flat array. Each slot is a leaf, and
// each node above holds the earlier of its two children. A change replays one path to the root,
// whose addresses are known in advance; a heap must finish each comparison to know where to look
// next, which makes it half as fast.
#ifndef SIM_KERNEL_QUEUE_H
#define SIM_KERNEL_QUEUE_H

#include <udonsim/arena.h>
#include <udonsim/time.h>

#include <stdbool.h>

enum {
    US_QUEUE_ROW_MAX = 32
};

typedef struct UsQueueNode {
    UsTime time;  // US_NEVER in a free slot.
    uint64_t tag; // The order, above the slot. In a free slot, the next one's `first_free`.
} UsQueueNode;

// Start with `{.arena = arena}`.
typedef struct UsQueue {
    UsArena *arena;
    // In a row, `count` entries and then the free slots. In a tree, the root is at 1 and slot 0 at
    // `capacity`.
    UsQueueNode *nodes;
    uint32_t capacity;   // A power of two; 0 while it is a row.
    uint32_t slot_count; // No slot is this high. Callers keep what waits in an array beside it.
    uint32_t first_free; // In a tree: one more than the slot; 0 for none.
    uint32_t count;
    uint32_t pushes;
    bool root_is_taken; // Popped, but left in the tree for a push to replace in one pass.
} UsQueue;

typedef struct UsQueueEntry {
    UsTime time;
    uint32_t slot;
} UsQueueEntry;

// These return the entry's slot: a free one, or else `slot_count` as it was.
uint32_t us_queue_push(UsQueue *queue, UsTime time);
// Comes out after every other entry of its time. At most one such may wait.
uint32_t us_queue_push_last(UsQueue *queue, UsTime time);
UsQueueEntry us_queue_pop(UsQueue *queue); // It must not be empty.
UsTime us_queue_next_time(UsQueue *queue); // US_NEVER if it is empty.
bool us_queue_pop_until(UsQueue *queue, UsTime time, UsQueueEntry *entry); // If one is due by then.

// Visits each entry once, in no stated order. The one that is being visited may be cancelled, or
// moved to an earlier time.
typedef struct UsQueueWalk {
    uint32_t places_left;
    UsQueueEntry entry;
} UsQueueWalk;

UsQueueWalk us_queue_walk(const UsQueue *queue);
bool us_queue_step(UsQueue *queue, UsQueueWalk *walk); // False after the last.

void us_queue_move(UsQueue *queue, uint32_t slot, UsTime time); // The entry keeps its order.
void us_queue_cancel(UsQueue *queue, uint32_t slot);
// Popping the copy leaves the queue as it is. Nothing else may be done to either meanwhile.
UsQueue us_queue_copy_for_popping(const UsQueue *queue);

#endif
