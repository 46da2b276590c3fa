// DataList and DataDictionary. A list's tokens lie as a DataToken[]'s do, so it borrows the
// arrays' searching and sorting.
#include "model/udon/externs/families.h"

static UdonValue as_array(const DataList *list) {
    return (UdonValue){.type = udon_builtin[UDON_TOKEN].array, .array = {list->items, list->count}};
}

static UdonValue new_list(UdonCall *call, const DataToken *items, int64_t start, int64_t count) {
    udon_reserve(call, count * (int64_t)sizeof *items);
    DataList *list = data_new_list(udon_arena(call)).list;
    if (count > 0) {
        data_list_insert(udon_arena(call), list, 0, items + start, (uint32_t)count);
    }
    return udon_pointer(UDON_LIST, list);
}

static UdonValue create(UdonCall *call) {
    udon_within(call, udon_integer_or(call, 0, 0), 0, INT32_MAX);
    return udon_from_token(
        udon_arena(call),
        (udon_owner_kind(call) == UDON_LIST ? data_new_list : data_new_dict)(udon_arena(call)));
}

static UdonValue from_array(UdonCall *call) {
    const UdonValue array = udon_required(call, 0);
    if (array.type->element->kind != UDON_TOKEN) {
        udon_cannot_answer(call, "a list is made from an array of another type");
    }
    return new_list(call, array.array.items, 0, array.array.length);
}

static UdonValue count(UdonCall *call) {
    return udon_int(udon_owner_kind(call) == UDON_LIST ? call->args[0].list->count
                                                       : call->args[0].dict->count);
}

static UdonValue deep_clone(UdonCall *call) {
    UsArena *arena = udon_arena(call);
    const size_t before = arena->bytes_handed;
    const DataToken copy = data_deep_clone(arena, udon_to_token(arena, call->args[0]));
    udon_charge(call, (int64_t)(arena->bytes_handed - before) / 8);
    if (copy.type == DATA_ERROR) {
        udon_cannot_answer(call, "the container is too large or too deep, or holds itself");
    }
    return udon_from_token(arena, copy);
}

static DataToken *find(UdonCall *call) {
    if (udon_owner_kind(call) == UDON_DICT) {
        return data_dict_find(call->args[0].dict, call->args[1].token);
    }
    const DataList *list = call->args[0].list;
    return call->args[1].bits[0] < list->count ? &list->items[call->args[1].integer] : NULL;
}

// What is not there is an error token, not an exception.
static UdonValue get_item(UdonCall *call) {
    const DataToken *found = find(call);
    return udon_token(found != NULL
                          ? *found
                          : data_error(udon_owner_kind(call) == UDON_DICT ? DATA_KEY_DOES_NOT_EXIST
                                                                          : DATA_INDEX_OUT_OF_RANGE,
                                       NULL));
}

static UdonValue try_get(UdonCall *call) {
    const DataToken *found = find(call);
    const bool mismatched =
        found != NULL && call->count == 4 && found->type != call->args[2].integer;
    udon_set(call, call->count - 1,
             mismatched ? udon_token(data_error(DATA_TYPE_MISMATCH, NULL)) : get_item(call));
    return udon_bool(found != NULL && !mismatched);
}

typedef enum Setting {
    TRY_SET,
    SET
} Setting;

static UdonValue set_item(UdonCall *call) {
    DataToken *found = find(call);
    if (found != NULL) {
        *found = call->args[2].token;
    } else if (call->variant == SET) {
        udon_cannot_answer(call, "what setting an index outside a list does is not known");
    }
    return udon_bool(found != NULL);
}

static UdonValue insert(UdonCall *call) {
    DataList *list = call->args[0].list;
    const int64_t at =
        call->count == 3 ? udon_within(call, call->args[1].integer, 0, list->count) : list->count;
    const UdonValue what = call->args[call->count - 1];
    udon_charge(call, list->count - at);
    if (what.type == NULL) {
        udon_throw_null_reference(call);
    }
    if (udon_kind(what) == UDON_TOKEN) {
        data_list_insert(udon_arena(call), list, (uint32_t)at, &what.token, 1);
    } else {
        const DataList *copy = new_list(call, what.list->items, 0, what.list->count).list;
        data_list_insert(udon_arena(call), list, (uint32_t)at, copy->items, copy->count);
    }
    return udon_null();
}

static UdonValue index_of(UdonCall *call) {
    return udon_index_of(call, as_array(call->args[0].list), (UdonDirection)call->variant);
}

static UdonValue contains(UdonCall *call) {
    return udon_bool(udon_index_of(call, as_array(call->args[0].list), UDON_FORWARD).integer >= 0);
}

typedef enum Removal {
    FIRST,
    EVERY
} Removal;

static UdonValue remove_value(UdonCall *call) {
    DataList *list = call->args[0].list;
    udon_charge(call, list->count);
    const uint32_t before = list->count;
    list->count = 0;
    for (uint32_t i = 0; i < before; i++) {
        if ((call->variant == FIRST && list->count < i) ||
            !data_same(list->items[i], call->args[1].token)) {
            list->items[list->count++] = list->items[i];
        }
    }
    return udon_bool(list->count < before);
}

static UdonValue remove_at(UdonCall *call) {
    DataList *list = call->args[0].list;
    const int64_t at = udon_within(call, call->args[1].integer, 0, (int64_t)list->count - 1);
    udon_charge(call, list->count - at);
    data_list_remove(list, (uint32_t)at, 1);
    return udon_null();
}

typedef enum RangeOperation {
    SORT,
    REVERSE,
    REMOVE,
    COPY,
    TRIM
} RangeOperation;

static UdonValue on_range(UdonCall *call) {
    DataList *list = call->args[0].list;
    const UdonSequence range = udon_sequence(call, as_array(list));
    udon_charge(call, list->count);
    switch (call->variant) {
    case SORT: udon_sort(call, range); break;
    case REVERSE: udon_reverse(call, range); break;
    case REMOVE: data_list_remove(list, (uint32_t)range.start, (uint32_t)range.count); break;
    case COPY: return new_list(call, list->items, range.start, range.count);
    default: break; // TrimExcess changes nothing that can be seen.
    }
    return udon_null();
}

static UdonValue binary_search(UdonCall *call) {
    return udon_int(udon_binary_search(call, udon_sequence(call, as_array(call->args[0].list)),
                                       call->args[call->count - 1]));
}

static UdonValue to_array(UdonCall *call) {
    const DataList *list = call->args[0].list;
    const UdonValue array = udon_new_array(call, udon_builtin[UDON_TOKEN].array, list->count);
    for (uint32_t i = 0; i < list->count; i++) {
        udon_array_set(array, i, udon_token(list->items[i]));
    }
    return array;
}

typedef enum Putting {
    ADD,
    OVERWRITE
} Putting;

static UdonValue put(UdonCall *call) {
    if (call->variant == ADD && find(call) != NULL) {
        udon_throw_bad_argument(call, "the dictionary already has this key");
    }
    data_dict_set(udon_arena(call), call->args[0].dict, call->args[1].token, call->args[2].token);
    return udon_null();
}

static UdonValue has_key(UdonCall *call) {
    return udon_bool(find(call) != NULL);
}

static UdonValue remove_key(UdonCall *call) {
    if (call->count == 3) {
        udon_set(call, 2, get_item(call));
    }
    return udon_bool(data_dict_remove(call->args[0].dict, call->args[1].token));
}

static UdonValue clear(UdonCall *call) {
    udon_charge(call, call->args[0].dict->index_size / 8);
    data_dict_clear(call->args[0].dict);
    return udon_null();
}

typedef enum Collected {
    KEYS,
    VALUES,
    ENTRIES
} Collected;

// GetKeys, GetValues or ShallowClone.
static UdonValue collect(UdonCall *call) {
    UsArena *arena = udon_arena(call);
    const DataToken result = (call->variant == ENTRIES ? data_new_dict : data_new_list)(arena);
    udon_reserve(call, call->args[0].dict->entries.count * (int64_t)sizeof(DataToken));
    uint32_t cursor = 0;
    for (const DataEntry *entry; (entry = data_dict_next(call->args[0].dict, &cursor)) != NULL;) {
        if (call->variant == ENTRIES) {
            data_dict_set(arena, result.dict, entry->key, entry->value);
        } else {
            data_list_add(arena, result.list, call->variant == KEYS ? entry->key : entry->value);
        }
    }
    return udon_from_token(arena, result);
}

static UdonValue has_value(UdonCall *call) {
    udon_charge(call, call->args[0].dict->entries.count);
    uint32_t cursor = 0;
    const DataEntry *entry;
    while ((entry = data_dict_next(call->args[0].dict, &cursor)) != NULL &&
           !data_same(entry->value, call->args[1].token)) {
    }
    return udon_bool(entry != NULL);
}

static const UdonRow shared_rows[] = {
    {"ctor", "?i", .run = create},
    {"get_Count", ".", .run = count, .effects = UDON_READS},
    {"DeepClone", ".", .run = deep_clone, .effects = UDON_READS},
};

static const UdonRow list_rows[] = {
    {"ctor", "a", .run = from_array, .effects = UDON_READS},
    {"get_Item", ".i", .run = get_item, .effects = UDON_READS},
    {"TryGetValue", ".it&|.iet&", .run = try_get, .effects = UDON_READS},
    {"SetValue", ".it", .run = set_item, .variant = TRY_SET, .effects = UDON_READS | UDON_WRITES},
    {"set_Item", ".it", .run = set_item, .variant = SET, .effects = UDON_READS | UDON_WRITES},
    {"Add", ".t|.L|.it|.iL", .run = insert, .effects = UDON_READS | UDON_WRITES},
    {"AddRange", ".t|.L|.it|.iL", .run = insert, .effects = UDON_READS | UDON_WRITES},
    {"Insert", ".t|.L|.it|.iL", .run = insert, .effects = UDON_READS | UDON_WRITES},
    {"InsertRange", ".t|.L|.it|.iL", .run = insert, .effects = UDON_READS | UDON_WRITES},
    {"IndexOf", ".t?ii", .run = index_of, .variant = UDON_FORWARD, .effects = UDON_READS},
    {"LastIndexOf", ".t?ii", .run = index_of, .variant = UDON_BACKWARD, .effects = UDON_READS},
    {"Contains", ".t", .run = contains, .effects = UDON_READS},
    {"Remove", ".t", .run = remove_value, .variant = FIRST, .effects = UDON_READS | UDON_WRITES},
    {"RemoveAll", ".t", .run = remove_value, .variant = EVERY, .effects = UDON_READS | UDON_WRITES},
    {"RemoveAt", ".i", .run = remove_at, .effects = UDON_READS | UDON_WRITES},
    {"Sort", ".|.ii", .run = on_range, .variant = SORT, .effects = UDON_READS | UDON_WRITES},
    {"Reverse", ".|.ii", .run = on_range, .variant = REVERSE, .effects = UDON_READS | UDON_WRITES},
    {"RemoveRange", ".|.ii", .run = on_range, .variant = REMOVE,
     .effects = UDON_READS | UDON_WRITES},
    {"Clear", ".|.ii", .run = on_range, .variant = REMOVE, .effects = UDON_WRITES},
    {"GetRange", ".|.ii", .run = on_range, .variant = COPY, .effects = UDON_READS},
    {"ShallowClone", ".|.ii", .run = on_range, .variant = COPY, .effects = UDON_READS},
    {"TrimExcess", ".|.ii", .run = on_range, .variant = TRIM, .effects = UDON_READS | UDON_WRITES},
    {"BinarySearch", ".t|.iit", .run = binary_search, .effects = UDON_READS},
    {"ToArray", ".", .run = to_array, .effects = UDON_READS},
};

static const UdonRow dictionary_rows[] = {
    {"get_Item", ".t", .run = get_item, .effects = UDON_READS},
    {"TryGetValue", ".tt&|.tet&", .run = try_get, .effects = UDON_READS},
    {"Add", ".tt", .run = put, .variant = ADD, .effects = UDON_READS | UDON_WRITES},
    {"SetValue", ".tt", .run = put, .variant = OVERWRITE, .effects = UDON_READS | UDON_WRITES},
    {"set_Item", ".tt", .run = put, .variant = OVERWRITE, .effects = UDON_READS | UDON_WRITES},
    {"ContainsKey", ".t", .run = has_key, .effects = UDON_READS},
    {"ContainsValue", ".t", .run = has_value, .effects = UDON_READS},
    {"Remove", ".t?t&", .run = remove_key, .effects = UDON_READS | UDON_WRITES},
    {"Clear", ".", .run = clear, .effects = UDON_WRITES},
    {"GetKeys", ".", .run = collect, .variant = KEYS, .effects = UDON_READS},
    {"GetValues", ".", .run = collect, .variant = VALUES, .effects = UDON_READS},
    {"ShallowClone", ".", .run = collect, .variant = ENTRIES, .effects = UDON_READS},
};

const UdonTable udon_data_containers_tables[] = {
    {"VRCSDK3DataDataList VRCSDK3DataDataDictionary", UDON_ROWS(shared_rows)},
    {"VRCSDK3DataDataList", UDON_ROWS(list_rows)},
    {"VRCSDK3DataDataDictionary", UDON_ROWS(dictionary_rows)},
    {0},
};
