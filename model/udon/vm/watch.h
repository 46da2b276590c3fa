// What a run depends on, and what has changed since, so that a host can skip a run that would only
// repeat itself.
//
// Heap slots are followed one by one, but only while a run is watched. All other state is hashed
// into a few topics. Whoever changes such state must call udon_change(), and whoever reads it for a
// script udon_depend(). Every run depends on UDON_TOPIC_ANY, and an extern that `sees_scene` on
// UDON_TOPIC_SCENE. A topic never rests on an address, so the same runs are skipped on every
// machine.
#ifndef MODEL_UDON_VM_WATCH_H
#define MODEL_UDON_VM_WATCH_H

#include "model/udon/vm/heap.h"

typedef uint8_t UdonTopic;

enum {
    UDON_TOPIC_ANY,
    UDON_TOPIC_SCENE, // All of the host's state that has no other topic.
    UDON_TOPIC_RANDOM,
    UDON_TOPIC_COLLECTIONS,  // The contents of all that is mutable and is no array.
    UDON_TOPIC_HANDLE_MARKS, // See udon_contents_mark().
    UDON_TOPIC_FRAME_LENGTH,
    UDON_FIRST_HASHED_TOPIC,
    UDON_TOPIC_COUNT = 256
};

typedef struct UdonTopics {
    uint64_t words[UDON_TOPIC_COUNT / 64];
} UdonTopics;

// How a watched run first used a slot.
typedef enum UdonUse {
    UDON_USE_READ = 1,
    UDON_USE_WRITE = 2,
    UDON_USE_MARK = 4, // It added to the mark alone. A read or a write may follow.
    UDON_USES = 7      // The other bits of a slot's byte are the host's.
} UdonUse;

typedef struct UdonAccess {
    UdonValue value; // As the run found these two.
    UdonMark mark;
    uint32_t slot : 29;
    uint32_t use : 3;
} UdonAccess;

// A heap under watch. `uses` has a byte for each slot, which the host clears after the run.
typedef struct UdonWatchedHeap {
    UdonHeap heap;
    uint8_t *uses;
    void *self;
} UdonWatchedHeap;

typedef struct UdonNoted {
    UdonAccess access;
    void *self; // Whose heap it is in.
} UdonNoted;

typedef struct UdonWatch {
    uint64_t clock; // Rises with every change.
    bool is_on;
    bool has_polled; // It called an extern with UDON_POLLS.
    UdonTopics topics;
    uint8_t *uses; // For the heap that udon_run() is about to be given.
    US_LIST(UdonNoted) noted;
    uint64_t changed_at[UDON_TOPIC_COUNT];
} UdonWatch;

static inline UdonTopic udon_hashed_topic(uint64_t key) {
    const uint64_t hash = key * UINT64_C(0x9e3779b97f4a7c15) >> 32;
    return (UdonTopic)(UDON_FIRST_HASHED_TOPIC +
                       (hash * (UDON_TOPIC_COUNT - UDON_FIRST_HASHED_TOPIC) >> 32));
}

static inline void udon_change(UdonWatch *watch, UdonTopic topic) {
    watch->changed_at[topic] = ++watch->clock;
}

static inline void udon_depend(UdonWatch *watch, UdonTopic topic) {
    watch->topics.words[topic / 64] |= UINT64_C(1) << topic % 64;
}

static inline bool udon_depends(const UdonTopics *topics, UdonTopic topic) {
    return (topics->words[topic / 64] >> topic % 64 & 1) != 0;
}

bool udon_has_changed(const UdonWatch *watch, const UdonTopics *topics, uint64_t since);

// Of a value for which udon_has_contents() holds. A handle's is only that of its mark.
UdonTopic udon_contents_topic(UdonValue value);

// Before the slot is used.
static inline void udon_note_use(UsArena *arena, UdonWatch *watch, const UdonWatchedHeap *watched,
                                 uint32_t slot, UdonUse use) {
    if ((watched->uses[slot] & (use | UDON_USE_READ | UDON_USE_WRITE)) == 0) {
        const UdonHeap heap = watched->heap;
        watched->uses[slot] |= (uint8_t)use;
        US_PUSH(
            arena, watch->noted,
            ((UdonNoted){{heap.values[slot], heap.marks[slot], slot & 0x1fffffff, use & UDON_USES},
                         watched->self}));
    }
}

#endif
