// A heap is an array of values, with a mark for each. Initial heaps are shared and read-only, so
// each client takes a copy, with its own copy of every mutable object in it.
#ifndef MODEL_UDON_VM_HEAP_H
#define MODEL_UDON_VM_HEAP_H

#include "model/udon/vm/marks.h"

typedef struct UdonHeap {
    UdonValue *values;
    UdonMark *marks;
} UdonHeap;

typedef struct UdonImage {
    const UdonValue *values;
    const UdonMark *marks; // Null if no slot is marked.
    uint32_t count;
    US_LIST(uint32_t) mutable_slots;
    US_LIST(uint32_t) handle_slots; // Those that hold a handle, or an array that may.
} UdonImage;

// `values` are not copied, and must not change afterwards.
UdonImage udon_image(UsArena *arena, const UdonValue *values, uint32_t count);

// What one cloner copies keeps its aliasing and its cycles. Start with `{.arena = arena}`.
typedef struct UdonCloner {
    UsArena *arena;
    DataDict copies;
    US_LIST(UdonValue) unfinished; // Copies that still point at the original's contents.
} UdonCloner;

UdonValue udon_clone(UdonCloner *cloner, UdonValue value);
UdonHeap udon_heap(UdonCloner *cloner, const UdonImage *image);

#endif
