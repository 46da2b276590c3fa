// DataList. Its tokens lie as a DataToken[]'s do, so it borrows the arrays' searching and sorting.
#include "model/udon/externs/vrchat/data_containers.h"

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
    const int64_t capacity = udon_within(call, udon_integer_or(call, 0, 0), 0, INT32_MAX);
    const UdonValue list = new_list(call, NULL, 0, 0);
    list.list->shown_capacity = (uint32_t)capacity;
    return list;
}

static UdonValue from_array(UdonCall *call) {
    const UdonValue array = call->args[0];
    if (array.type == NULL) {
        udon_throw_null_reference(call);
    }
    if (array.type->element->kind != UDON_TOKEN) {
        udon_cannot_answer(call, "a list is made from an array of another type");
    }
    return new_list(call, array.array.items, 0, array.array.length);
}

static UdonValue count(UdonCall *call) {
    return udon_int(call->args[0].list->count);
}

// It starts at four and doubles, as List<T>'s does.
static uint32_t capacity_of(const DataList *list) {
    uint32_t capacity = list->shown_capacity;
    while (capacity < list->count) {
        capacity = capacity == 0 ? 4 : 2 * capacity;
    }
    return capacity;
}

static UdonValue get_capacity(UdonCall *call) {
    return udon_int(capacity_of(call->args[0].list));
}

static UdonValue set_capacity(UdonCall *call) {
    DataList *list = call->args[0].list;
    list->shown_capacity =
        (uint32_t)udon_within(call, call->args[1].integer, list->count, INT32_MAX);
    return udon_null();
}

static UdonValue trim_excess(UdonCall *call) {
    DataList *list = call->args[0].list;
    if (list->count < (uint64_t)capacity_of(list) * 9 / 10) {
        list->shown_capacity = list->count;
    }
    return udon_null();
}

static const DataToken *find(const UdonCall *call) {
    const DataList *list = call->args[0].list;
    return call->args[1].bits[0] < list->count ? &list->items[call->args[1].integer] : NULL;
}

static UdonValue get_item(UdonCall *call) {
    return udon_token_or(find(call), DATA_INDEX_OUT_OF_RANGE);
}

static UdonValue try_get(UdonCall *call) {
    return udon_try_get(call, find(call), DATA_INDEX_OUT_OF_RANGE);
}

static UdonValue set_item(UdonCall *call) {
    DataList *list = call->args[0].list;
    list->items[udon_within(call, call->args[1].integer, 0, (int64_t)list->count - 1)] =
        call->args[2].token;
    return udon_bool(true);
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
    list->shown_capacity = capacity_of(list);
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

// The whole list, or the part that the arguments give.
static UdonSequence range_arg(UdonCall *call) {
    udon_charge(call, call->args[0].list->count);
    return udon_sequence(call, as_array(call->args[0].list));
}

static UdonValue sort(UdonCall *call) {
    udon_sort(call, range_arg(call));
    return udon_null();
}

static UdonValue reverse(UdonCall *call) {
    udon_reverse(call, range_arg(call));
    return udon_null();
}

static UdonValue remove_range(UdonCall *call) {
    const UdonSequence range = range_arg(call);
    data_list_remove(call->args[0].list, (uint32_t)range.start, (uint32_t)range.count);
    return udon_null();
}

static UdonValue copy_range(UdonCall *call) {
    const UdonSequence range = range_arg(call);
    return new_list(call, call->args[0].list->items, range.start, range.count);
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

static const UdonCaveat doubles = {UDON_APPROXIMATE, NULL,
                                   .text = "the capacity only ever doubles"};

static const UdonRow rows[] = {
    {"ctor", "?i", .run = create},
    {"ctor", "a", .run = from_array, .effects = UDON_READS},
    {"get_Count", ".", .run = count, .effects = UDON_READS},
    {"get_Capacity", ".", .run = get_capacity, .effects = UDON_READS, .caveat = &doubles},
    {"set_Capacity", ".i", .run = set_capacity, .effects = UDON_READS | UDON_WRITES},
    {"TrimExcess", ".", .run = trim_excess, .effects = UDON_READS | UDON_WRITES},
    {"get_Item", ".i", .run = get_item, .effects = UDON_READS},
    {"TryGetValue", ".it&|.iet&", .run = try_get, .effects = UDON_READS},
    {"SetValue", ".it", .run = set_item, .effects = UDON_READS | UDON_WRITES},
    {"set_Item", ".it", .run = set_item, .effects = UDON_READS | UDON_WRITES},
    {"Add", ".t", .run = insert, .effects = UDON_WRITES},
    {"AddRange", ".L", .run = insert, .effects = UDON_READS | UDON_WRITES},
    {"Insert", ".it", .run = insert, .effects = UDON_READS | UDON_WRITES},
    {"InsertRange", ".iL", .run = insert, .effects = UDON_READS | UDON_WRITES},
    {"IndexOf", ".t?ii", .run = index_of, .variant = UDON_FORWARD, .effects = UDON_READS},
    {"LastIndexOf", ".t?ii", .run = index_of, .variant = UDON_BACKWARD, .effects = UDON_READS},
    {"Contains", ".t", .run = contains, .effects = UDON_READS},
    {"Remove", ".t", .run = remove_value, .variant = FIRST, .effects = UDON_READS | UDON_WRITES},
    {"RemoveAll", ".t", .run = remove_value, .variant = EVERY, .effects = UDON_READS | UDON_WRITES},
    {"RemoveAt", ".i", .run = remove_at, .effects = UDON_READS | UDON_WRITES},
    {"RemoveRange", ".ii", .run = remove_range, .effects = UDON_READS | UDON_WRITES},
    {"Clear", ".", .run = remove_range, .effects = UDON_WRITES},
    {"Sort", ".|.ii", .run = sort, .effects = UDON_READS | UDON_WRITES},
    {"Reverse", ".|.ii", .run = reverse, .effects = UDON_READS | UDON_WRITES},
    {"GetRange", ".ii", .run = copy_range, .effects = UDON_READS},
    {"ShallowClone", ".", .run = copy_range, .effects = UDON_READS},
    {"DeepClone", ".", .run = udon_deep_clone, .effects = UDON_READS},
    {"BinarySearch", ".t|.iit", .run = binary_search, .effects = UDON_READS},
    {"ToArray", ".", .run = to_array, .effects = UDON_READS},
};

const UdonTable udon_data_list_tables[] = {
    {"VRCSDK3DataDataList", UDON_ROWS(rows)},
    {0},
};
