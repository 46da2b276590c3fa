// A DataList is a growing array of tokens.
#include "model/data/data.h"

#include <assert.h>
#include <string.h>

void data_list_add(UsArena *arena, DataList *list, DataToken item) {
    US_PUSH(arena, *list, item);
}

void data_list_insert(UsArena *arena, DataList *list, uint32_t at, const DataToken *items,
                      uint32_t count) {
    assert(at <= list->count);
    const uint32_t moved = list->count - at;
    for (uint32_t i = 0; i < count; i++) {
        data_list_add(arena, list, items[i]);
    }
    if (count > 0 && moved > 0) {
        memmove(list->items + at + count, list->items + at, moved * sizeof *items);
        memcpy(list->items + at, items, count * sizeof *items);
    }
}

void data_list_remove(DataList *list, uint32_t at, uint32_t count) {
    assert(at <= list->count && count <= list->count - at);
    if (count > 0) {
        list->count -= count;
        memmove(list->items + at, list->items + at + count, (list->count - at) * sizeof(DataToken));
    }
}
