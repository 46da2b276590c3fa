// Copies an object graph without recursion: each object is copied flat and queued, and later has
// its contents replaced by their copies.
#include "model/udon/vm/heap.h"

static bool is_mutable(UdonValue value) {
    const UdonKind kind = udon_kind(value);
    if (kind == UDON_TOKEN) {
        return value.token.type >= DATA_LIST && value.token.type <= DATA_REFERENCE;
    }
    return kind == UDON_ARRAY || (kind >= UDON_LIST && kind <= UDON_STOPWATCH);
}

UdonImage udon_image(UsArena *arena, const UdonValue *values, uint32_t count) {
    UdonImage image = {.values = values, .count = count};
    for (uint32_t slot = 0; slot < count; slot++) {
        if (is_mutable(values[slot])) {
            US_PUSH(arena, image.mutable_slots, slot);
        }
        if (udon_kind(values[slot]) == UDON_HANDLE || udon_kind(values[slot]) == UDON_ARRAY) {
            US_PUSH(arena, image.handle_slots, slot);
        }
    }
    return image;
}

static size_t object_size(UdonValue value) {
    switch (value.type->kind) {
    case UDON_LIST: return sizeof(DataList);
    case UDON_DICT: return sizeof(DataDict);
    case UDON_BUILDER: return sizeof(UdonBuilder);
    case UDON_RANDOM: return sizeof(UdonRandom);
    case UDON_STOPWATCH: return sizeof(UdonStopwatch);
    default:
        return value.array.length == 0
                   ? 1
                   : (size_t)value.array.length * udon_element_size(value.type->element);
    }
}

static DataToken start_token(UdonCloner *cloner, DataToken token);

static UdonValue start(UdonCloner *cloner, UdonValue value) {
    if (!is_mutable(value)) {
        return value;
    }
    if (value.type->kind == UDON_TOKEN) {
        return udon_token(start_token(cloner, value.token));
    }
    const DataToken address = {.type = DATA_ULONG, .integer = value.integer};
    const DataToken *copy = data_dict_find(&cloner->copies, address);
    value.object =
        copy != NULL ? copy->reference : us_copy(cloner->arena, value.object, object_size(value));
    if (copy == NULL) {
        data_dict_set(cloner->arena, &cloner->copies, address,
                      (DataToken){.type = DATA_REFERENCE, .reference = value.object});
        US_PUSH(cloner->arena, cloner->unfinished, value);
    }
    return value;
}

static DataToken start_token(UdonCloner *cloner, DataToken token) {
    if (!is_mutable(udon_token(token))) {
        return token;
    }
    const UdonValue copy = start(cloner, udon_from_token(cloner->arena, token));
    return token.type == DATA_REFERENCE ? udon_reference_token(cloner->arena, copy)
                                        : udon_to_token(cloner->arena, copy);
}

static void finish(UdonCloner *cloner, UdonValue value) {
    const UdonKind kind = value.type->kind;
    if (kind == UDON_LIST) {
        const DataList original = *value.list;
        *value.list = (DataList){0};
        for (uint32_t i = 0; i < original.count; i++) {
            data_list_add(cloner->arena, value.list, start_token(cloner, original.items[i]));
        }
    } else if (kind == UDON_DICT) {
        const DataDict original = *value.dict;
        *value.dict = (DataDict){0};
        uint32_t cursor = 0;
        for (const DataEntry *entry; (entry = data_dict_next(&original, &cursor)) != NULL;) {
            const DataToken key = start_token(cloner, entry->key);
            data_dict_set(cloner->arena, value.dict, key, start_token(cloner, entry->value));
        }
    } else if (kind == UDON_BUILDER) {
        UdonBuilder *builder = value.builder;
        builder->items = us_copy(cloner->arena, builder->items, builder->count * sizeof(uint16_t));
        builder->capacity = builder->count;
    } else if (kind == UDON_ARRAY &&
               (value.type->element->packed_size == 0 || value.type->element->kind == UDON_TOKEN)) {
        for (int64_t i = 0; i < value.array.length; i++) {
            udon_array_set(value, i, start(cloner, udon_array_get(value, i)));
        }
    }
}

UdonValue udon_clone(UdonCloner *cloner, UdonValue value) {
    const UdonValue copy = start(cloner, value);
    while (cloner->unfinished.count > 0) {
        finish(cloner, cloner->unfinished.items[--cloner->unfinished.count]);
    }
    return copy;
}

UdonHeap udon_heap(UdonCloner *cloner, const UdonImage *image) {
    UsArena *arena = cloner->arena;
    const UdonHeap heap = {us_copy(arena, image->values, image->count * sizeof(UdonValue)),
                           image->marks != NULL
                               ? us_copy(arena, image->marks, image->count * sizeof(UdonMark))
                               : US_NEW(arena, UdonMark, image->count)};
    for (uint32_t i = 0; i < image->mutable_slots.count; i++) {
        const uint32_t slot = image->mutable_slots.items[i];
        heap.values[slot] = udon_clone(cloner, heap.values[slot]);
    }
    return heap;
}
