// The pure families, and what several of them share.
#ifndef MODEL_UDON_EXTERNS_FAMILIES_H
#define MODEL_UDON_EXTERNS_FAMILIES_H

#include "model/udon/externs/externs.h"
#include "model/udon/vm/geometry.h"

UdonFamily udon_array_family, udon_base64_family, udon_bits_family, udon_builder_family,
    udon_char_family, udon_color_family, udon_containers_family, udon_convert_family,
    udon_curve_family, udon_date_family, udon_decimal_family, udon_encoding_family,
    udon_guid_family, udon_layer_family, udon_math_family, udon_mathf_family, udon_matrix_family,
    udon_noise_family, udon_number_family, udon_parse_family, udon_quaternion_family,
    udon_random_family, udon_rect_family, udon_regex_family, udon_shapes_family, udon_span_family,
    udon_string_family, udon_string_search_family, udon_time_parse_family, udon_token_family,
    udon_type_family, udon_vector_family, udon_format_family, udon_object_family;

// In the order of udon_relation's variants.
#define UDON_RELATIONS                                                                             \
    "op_Equality op_Inequality op_LessThan op_LessThanOrEqual op_GreaterThan "                     \
    "op_GreaterThanOrEqual"

// The operator that `call->variant` names, where `order` is negative, zero or positive.
UdonValue udon_relation(const UdonCall *call, int32_t order);
// a.CompareTo(b); null comes first. Throws if they cannot be compared.
int32_t udon_compare(UdonCall *call, UdonValue a, UdonValue b);
int32_t udon_compare_tokens(UdonCall *call, DataToken a, DataToken b);

typedef struct UdonSequence {
    UdonValue keys;  // An array.
    UdonValue items; // An array that is reordered with the keys, or null.
    int64_t start;
    int64_t count;
} UdonSequence;

// The whole array, or the part that `args[1]` and `args[2]` give if they are there.
UdonSequence udon_sequence(UdonCall *call, UdonValue array);
// With .NET's algorithms, so that equal keys end in the same order and the same one is found.
void udon_sort(UdonCall *call, UdonSequence sequence);
int64_t udon_binary_search(UdonCall *call, UdonSequence sequence, UdonValue key);
void udon_reverse(UdonCall *call, UdonSequence sequence);
// IndexOf or, if `call->variant` is 1, LastIndexOf, with the arguments (_, item, start?, count?).
UdonValue udon_index_of(UdonCall *call, UdonValue array);

bool udon_owned_by(const UdonExtern *external, const char *names);

static inline UsArena *udon_arena(const UdonCall *call) {
    return call->machine->arena;
}

static inline UdonKind udon_owner_kind(const UdonCall *call) {
    return call->external->owner->kind;
}

static inline int64_t udon_integer_or(const UdonCall *call, uint32_t index, int64_t fallback) {
    return index < call->count ? call->args[index].integer : fallback;
}

static inline double udon_single_or(const UdonCall *call, uint32_t index, double fallback) {
    return index < call->count ? call->args[index].single : fallback;
}

static inline int32_t udon_order(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

// Convert.ToX(value), for a primitive kind or Decimal.
UdonValue udon_convert(UdonCall *call, UdonValue value, UdonKind kind);

_Noreturn void udon_throw_out_of_range(UdonCall *call);
_Noreturn void udon_throw_overflow(UdonCall *call);
_Noreturn void udon_throw_bad_index(UdonCall *call);
_Noreturn void udon_throw_bad_format(UdonCall *call);
_Noreturn void udon_throw_bad_argument(UdonCall *call, const char *message);
// ArgumentOutOfRangeException unless the value is from `low` to `high`, both included.
int64_t udon_within(UdonCall *call, int64_t value, int64_t low, int64_t high);
// These throw unless `count` elements from `start` lie within `length`, then charge for them. The
// first always throws ArgumentOutOfRangeException; the second, as collections do, only for a
// negative number, and otherwise ArgumentException.
void udon_check_span(UdonCall *call, int64_t start, int64_t count, int64_t length);
void udon_check_range(UdonCall *call, int64_t start, int64_t count, int64_t length);

// Shared by Mathf and the vectors: the arguments are (_, _, ref velocity, time, speed?, delta?).
UdonVec udon_smooth_damp(UdonCall *call, UdonVec from, UdonVec to, UdonVec *velocity);

// What a Parse or TryParse method returns. `value` is null if parsing failed with `exception`.
UdonValue udon_parsed(UdonCall *call, UdonValue value, const char *exception);

#endif
