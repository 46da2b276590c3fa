// The pure classes' tables, and what several of them share.
#ifndef MODEL_UDON_EXTERNS_FAMILIES_H
#define MODEL_UDON_EXTERNS_FAMILIES_H

#include "model/udon/externs/externs.h"
#include "model/udon/vm/geometry.h"

// Each ends with a table that has no rows.
extern const UdonTable udon_animation_curve_tables[], udon_array_tables[],
    udon_bit_converter_tables[], udon_bounds_ray_plane_tables[], udon_char_tables[],
    udon_color_tables[], udon_convert_base64_tables[], udon_convert_tables[],
    udon_data_dictionary_tables[], udon_data_list_tables[], udon_data_token_tables[],
    udon_date_time_tables[], udon_decimal_tables[], udon_encoding_tables[], udon_enum_tables[],
    udon_format_time_tables[], udon_guid_tables[], udon_json_tables[], udon_layer_mask_tables[],
    udon_math_tables[], udon_mathf_noise_tables[], udon_mathf_tables[], udon_matrix4x4_tables[],
    udon_number_tables[], udon_parse_tables[], udon_quaternion_tables[], udon_random_tables[],
    udon_rect_tables[], udon_regex_tables[], udon_regex_match_tables[], udon_stopwatch_tables[],
    udon_string_builder_tables[], udon_string_search_tables[], udon_string_tables[],
    udon_time_span_tables[], udon_type_tables[], udon_unity_random_tables[], udon_url_tables[],
    udon_utilities_tables[], udon_vector_tables[], udon_format_tables[], udon_object_tables[];
// An enum's get_NAME, whose rows are its members.
UdonFamily udon_bind_enum_constant;

// For UdonTable's `covers`.
bool udon_any_type(const UdonExtern *external);

// The variants of comparison operators.
typedef enum UdonRelation {
    UDON_EQUAL,
    UDON_UNEQUAL,
    UDON_LESS,
    UDON_LESS_OR_EQUAL,
    UDON_GREATER,
    UDON_GREATER_OR_EQUAL
} UdonRelation;

typedef enum UdonDirection {
    UDON_FORWARD,
    UDON_BACKWARD
} UdonDirection;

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
// IndexOf or LastIndexOf, with the arguments (_, item, start?, count?).
UdonValue udon_index_of(UdonCall *call, UdonValue array, UdonDirection direction);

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

// Cannot answer if the value is opaque.
static inline void udon_need_contents(UdonCall *call, UdonValue value) {
    if (udon_kind(value) == UDON_OPAQUE) {
        udon_cannot_answer(call, "what this object holds is not known");
    }
}

// The next 32 bits of UnityEngine.Random.
uint32_t udon_draw(UdonCall *call);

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
