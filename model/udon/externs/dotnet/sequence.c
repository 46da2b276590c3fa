// Sorting and searching, for arrays and for DataList.
#include "model/udon/externs/families.h"

enum {
    INSERTION_SORT_MAX = 16
};

UdonSequence udon_sequence(UdonCall *call, UdonValue array) {
    UdonSequence sequence = {.keys = array, .count = array.array.length};
    if (call->count > 2) {
        sequence.start = call->args[1].integer;
        sequence.count = call->args[2].integer;
        udon_check_range(call, sequence.start, sequence.count, array.array.length);
    }
    return sequence;
}

static void swap_in(UdonValue array, int64_t i, int64_t j) {
    const UdonValue first = udon_array_get(array, i);
    udon_array_set(array, i, udon_array_get(array, j));
    udon_array_set(array, j, first);
}

static void swap(const UdonSequence *sequence, int64_t i, int64_t j) {
    swap_in(sequence->keys, i, j);
    if (sequence->items.type != NULL && !udon_identical(sequence->items, sequence->keys)) {
        swap_in(sequence->items, i, j);
    }
}

static int32_t compare_with(UdonCall *call, const UdonSequence *sequence, int64_t i,
                            UdonValue key) {
    const UdonValue element = udon_array_get(sequence->keys, i);
    udon_charge(call, 1);
    udon_need_contents(call, element);
    udon_need_contents(call, key);
    if (element.type != NULL && key.type != NULL && element.type != key.type) {
        udon_throw(call, "InvalidOperationException", "two elements cannot be compared");
    }
    return udon_compare(call, element, key);
}

static bool swap_if_greater(UdonCall *call, const UdonSequence *sequence, int64_t i, int64_t j) {
    const bool greater = compare_with(call, sequence, i, udon_array_get(sequence->keys, j)) > 0;
    if (greater) {
        swap(sequence, i, j);
    }
    return greater;
}

static void order_three(UdonCall *call, const UdonSequence *sequence, int64_t low, int64_t high) {
    const int64_t middle = low + (high - low) / 2;
    swap_if_greater(call, sequence, low, middle);
    swap_if_greater(call, sequence, low, high);
    swap_if_greater(call, sequence, middle, high);
}

static int64_t partition(UdonCall *call, const UdonSequence *sequence, int64_t low, int64_t high) {
    order_three(call, sequence, low, high);
    swap(sequence, low + (high - low) / 2, high - 1);
    const UdonValue pivot = udon_array_get(sequence->keys, high - 1);
    int64_t left = low;
    for (int64_t right = high - 1; left < right;) {
        while (++left < high - 1 && compare_with(call, sequence, left, pivot) < 0) {
        }
        while (--right > low && compare_with(call, sequence, right, pivot) > 0) {
        }
        if (left < right) {
            swap(sequence, left, right);
        }
    }
    swap(sequence, left, high - 1);
    return left;
}

// Where quicksort goes badly .NET changes to heapsort, which may order equal keys otherwise.
static void sort_between(UdonCall *call, const UdonSequence *sequence, int64_t low, int64_t high) {
    while (high - low >= INSERTION_SORT_MAX) {
        const int64_t pivot = partition(call, sequence, low, high);
        if (pivot - low < high - pivot) {
            sort_between(call, sequence, low, pivot - 1);
            low = pivot + 1;
        } else {
            sort_between(call, sequence, pivot + 1, high);
            high = pivot - 1;
        }
    }
    if (high - low == 2) {
        order_three(call, sequence, low, high);
    }
    for (int64_t i = low; i < high; i++) {
        for (int64_t j = i; j >= low && swap_if_greater(call, sequence, j, j + 1); j--) {
        }
    }
}

static UdonValue copy_of(UdonCall *call, UdonValue array) {
    const UdonValue copy = udon_new_array(call, array.type, array.array.length);
    memcpy(copy.array.items, array.array.items,
           (size_t)array.array.length * udon_element_size(array.type->element));
    return copy;
}

// Where two keys may have no known order, a copy is sorted first, so that this is found out before
// anything has moved.
void udon_sort(UdonCall *call, UdonSequence sequence) {
    const int64_t last = sequence.start + sequence.count - 1;
    if (sequence.count > 2 && !udon_is_primitive(sequence.keys.type->element->kind)) {
        sort_between(call, &(UdonSequence){.keys = copy_of(call, sequence.keys)}, sequence.start,
                     last);
    }
    sort_between(call, &sequence, sequence.start, last);
}

void udon_reverse(UdonCall *call, UdonSequence sequence) {
    udon_charge(call, sequence.count);
    for (int64_t i = 0; i < sequence.count / 2; i++) {
        swap(&sequence, sequence.start + i, sequence.start + sequence.count - 1 - i);
    }
}

int64_t udon_binary_search(UdonCall *call, UdonSequence sequence, UdonValue key) {
    int64_t low = sequence.start;
    for (int64_t high = low + sequence.count - 1; low <= high;) {
        const int64_t middle = low + (high - low) / 2;
        const int32_t order = compare_with(call, &sequence, middle, key);
        if (order == 0) {
            return middle;
        }
        low = order < 0 ? middle + 1 : low;
        high = order < 0 ? high : middle - 1;
    }
    return -low - 1;
}

UdonValue udon_index_of(UdonCall *call, UdonValue array, UdonDirection direction) {
    const int64_t length = array.array.length;
    const bool backward = direction == UDON_BACKWARD;
    if (backward && length == 0) {
        return udon_int(-1);
    }
    const int64_t start = udon_within(call, udon_integer_or(call, 2, backward ? length - 1 : 0), 0,
                                      length - backward);
    const int64_t room = backward ? start + 1 : length - start;
    const int64_t count = udon_within(call, udon_integer_or(call, 3, room), 0, room);
    for (int64_t i = 0; i < count; i++) {
        const int64_t at = backward ? start - i : start + i;
        if (udon_equals(call, udon_array_get(array, at), call->args[1])) {
            udon_charge(call, i);
            return udon_int(at);
        }
    }
    udon_charge(call, count);
    return udon_int(-1);
}
