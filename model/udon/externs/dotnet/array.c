// Arrays of every type, and System.Array. Udon's arrays have one dimension.
#include "model/udon/externs/families.h"

static int64_t checked_index(UdonCall *call, UdonValue index) {
    if (index.bits[0] >= (uint64_t)call->args[0].array.length) {
        udon_throw(call, "IndexOutOfRangeException", "index %lld is outside an array of %lld",
                   (long long)index.integer, (long long)call->args[0].array.length);
    }
    return index.integer;
}

// Whether .NET would widen the item or throw depends on both types.
static void store(UdonCall *call, UdonValue array, int64_t index, UdonValue item) {
    if (!udon_array_set(array, index, item)) {
        udon_cannot_answer(call, "an array is given an element of another type");
    }
}

static UdonValue get(UdonCall *call) {
    return udon_array_get(call->args[0], checked_index(call, call->args[1]));
}

static UdonValue set(UdonCall *call) {
    const int64_t index = checked_index(call, call->args[1]);
    if (!udon_identical(udon_array_get(call->args[0], index), call->args[2])) {
        udon_change(&call->machine->watch, udon_contents_topic(call->args[0]));
        store(call, call->args[0], index, call->args[2]);
    }
    return udon_null();
}

static UdonValue set_value(UdonCall *call) {
    store(call, call->args[0], checked_index(call, call->args[2]), call->args[1]);
    return udon_null();
}

typedef enum Measure {
    LENGTH,
    UPPER_BOUND,
    LOWER_BOUND,
    RANK
} Measure;

static UdonValue length(UdonCall *call) {
    if (udon_integer_or(call, 1, 0) != 0) {
        udon_throw_bad_index(call);
    }
    const int64_t count = call->args[0].array.length;
    const int64_t answers[] = {
        [LENGTH] = count,
        [UPPER_BOUND] = count - 1,
        [LOWER_BOUND] = 0,
        [RANK] = 1,
    };
    return udon_integer(call->external->result->kind, answers[call->variant]);
}

static UdonValue create(UdonCall *call) {
    return udon_new_array(call, call->external->owner, call->args[0].integer);
}

static UdonValue create_instance(UdonCall *call) {
    const UdonType *element = udon_required(call, 0).described;
    if (element->array == NULL) {
        udon_cannot_answer(call, "arrays of arrays cannot be made from a Type");
    }
    return udon_new_array(call, element->array,
                          udon_within(call, call->args[1].integer, 0, INT32_MAX));
}

static uint8_t *address_of(UdonValue array, int64_t index) {
    return (uint8_t *)array.array.items + (size_t)index * udon_element_size(array.type->element);
}

static void copy_range(UdonCall *call, UdonValue from, int64_t from_start, UdonValue to,
                       int64_t to_start, int64_t count) {
    udon_within(call, to_start, 0, INT32_MAX);
    udon_check_range(call, from_start, count, from.array.length);
    udon_check_range(call, to_start, count, to.array.length);
    if (from.type == to.type) {
        memmove(address_of(to, to_start), address_of(from, from_start),
                (size_t)count * udon_element_size(to.type->element));
        return;
    }
    UdonValue cell; // Every element is tried here first, so that a refusal changes nothing.
    for (int64_t i = 0; i < count; i++) {
        store(call, (UdonValue){.type = to.type, .array = {&cell, 1}}, 0,
              udon_array_get(from, from_start + i));
    }
    for (int64_t i = 0; i < count; i++) {
        store(call, to, to_start + i, udon_array_get(from, from_start + i));
    }
}

static UdonValue copy(UdonCall *call) {
    const bool has_starts = call->count == 5;
    const UdonValue from = udon_required(call, 0);
    copy_range(call, from, has_starts ? call->args[1].integer : 0,
               udon_required(call, 1U + has_starts), has_starts ? call->args[3].integer : 0,
               call->args[call->count - 1].integer);
    return udon_null();
}

static UdonValue copy_to(UdonCall *call) {
    copy_range(call, call->args[0], 0, udon_required(call, 1), call->args[2].integer,
               call->args[0].array.length);
    return udon_null();
}

static UdonValue clone(UdonCall *call) {
    const UdonValue array = udon_new_array(call, call->args[0].type, call->args[0].array.length);
    copy_range(call, call->args[0], 0, array, 0, array.array.length);
    return array;
}

static UdonValue clear(UdonCall *call) {
    const UdonValue array = udon_required(call, 0);
    const int64_t start = call->args[1].integer;
    const int64_t count = call->args[2].integer;
    if (start < 0 || count < 0 || start + count > array.array.length) {
        udon_throw_bad_index(call);
    }
    udon_charge(call, count);
    memset(address_of(array, start), 0, (size_t)count * udon_element_size(array.type->element));
    return udon_null();
}

static UdonValue sort(UdonCall *call) {
    udon_sort(call, udon_sequence(call, udon_required(call, 0)));
    return udon_null();
}

static UdonValue reverse(UdonCall *call) {
    udon_reverse(call, udon_sequence(call, udon_required(call, 0)));
    return udon_null();
}

static UdonValue sort_items(UdonCall *call) {
    const UdonValue items = call->args[1];
    memmove(&call->args[1], &call->args[2], (call->count - 2) * sizeof items);
    UdonSequence sequence = udon_sequence(call, udon_required(call, 0));
    sequence.items = items;
    if (items.type != NULL) {
        udon_check_range(call, sequence.start, sequence.count, items.array.length);
    }
    udon_sort(call, sequence);
    return udon_null();
}

static UdonValue binary_search(UdonCall *call) {
    return udon_int(udon_binary_search(call, udon_sequence(call, udon_required(call, 0)),
                                       call->args[call->count - 1]));
}

static UdonValue index_of(UdonCall *call) {
    return udon_index_of(call, udon_required(call, 0), (UdonDirection)call->variant);
}

static bool is_typed_array(const UdonExtern *external) {
    const UdonKind kind = external->owner->kind;
    return kind == UDON_ARRAY;
}

static bool is_array(const UdonExtern *external) {
    const UdonKind kind = external->owner->kind;
    return kind == UDON_ARRAY || kind == UDON_ANY_ARRAY;
}

static const UdonRow typed_rows[] = {
    {"ctor", "i", .run = create},
    {"Get", ".i", .run = get, .effects = UDON_READS},
    {"Set", ".io", .run = set, .effects = UDON_WRITES | UDON_SETS},
};

static const UdonRow rows[] = {
    {"get_Length", ".?i>z", .run = length, .variant = LENGTH},
    {"get_LongLength", ".?i>z", .run = length, .variant = LENGTH},
    {"GetLength", ".?i>z", .run = length, .variant = LENGTH},
    {"GetLongLength", ".?i>z", .run = length, .variant = LENGTH},
    {"GetUpperBound", ".?i>z", .run = length, .variant = UPPER_BOUND},
    {"GetLowerBound", ".?i>z", .run = length, .variant = LOWER_BOUND},
    {"get_Rank", ".?i>z", .run = length, .variant = RANK},
    {"GetValue", ".z", .run = get, .effects = UDON_READS},
    {"SetValue", ".oz", .run = set_value, .effects = UDON_WRITES},
    {"CreateInstance", "Ti", .run = create_instance},
    {"Clone", ".", .run = clone, .effects = UDON_READS},
    {"Copy", "aaz|azazz", .run = copy, .effects = UDON_READS | UDON_WRITES},
    {"ConstrainedCopy", "aaz|azazz", .run = copy, .effects = UDON_READS | UDON_WRITES},
    {"CopyTo", ".az", .run = copy_to, .effects = UDON_READS | UDON_WRITES},
    {"Clear", "aii", .run = clear, .effects = UDON_WRITES},
    {"Sort", "a|aii", .run = sort, .effects = UDON_READS | UDON_WRITES},
    {"Reverse", "a|aii", .run = reverse, .effects = UDON_READS | UDON_WRITES},
    {"Sort", "aa|aaii", .run = sort_items, .effects = UDON_READS | UDON_WRITES},
    {"BinarySearch", "ao|aiio", .run = binary_search, .effects = UDON_READS},
    {"IndexOf", "ao?ii", .run = index_of, .variant = UDON_FORWARD, .effects = UDON_READS},
    {"LastIndexOf", "ao?ii", .run = index_of, .variant = UDON_BACKWARD, .effects = UDON_READS},
};

const UdonTable udon_array_tables[] = {
    {.covers = is_typed_array, UDON_ROWS(typed_rows)},
    {.covers = is_array, UDON_ROWS(rows)},
    {0},
};
