// System.String: comparing, searching, splitting and trimming. Collation by culture is known only
// for plain words; where it could differ from that, there is no answer.
#include "model/udon/externs/dotnet/strings.h"

static bool ignores_case(UdonComparison comparison) {
    return comparison % 2 == 1;
}

static uint16_t fold(UdonCall *call, uint16_t c, UdonComparison comparison) {
    return ignores_case(comparison) ? udon_change_case(call, c, true) : c;
}

static bool is_plain(uint16_t c) {
    return c == ' ' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

// Letters decide first, whatever their case; then a small letter comes before its capital.
static int32_t collate(UdonCall *call, UdonString a, UdonString b, UdonComparison comparison) {
    int32_t by_case = 0;
    for (int64_t i = 0; i < a.length || i < b.length; i++) {
        const uint16_t x = i < a.length ? a.chars[i] : ' ';
        const uint16_t y = i < b.length ? b.chars[i] : ' ';
        if (x != y && (!is_plain(x) || !is_plain(y))) {
            udon_cannot_answer(call, "the order of these strings depends on the player's culture");
        }
        if (i == a.length || i == b.length) {
            return udon_order(a.length, b.length);
        }
        if ((x | 0x20) != (y | 0x20)) {
            return udon_order(x | 0x20, y | 0x20);
        }
        by_case = by_case != 0 ? by_case : udon_order(y, x);
    }
    return ignores_case(comparison) ? 0 : by_case;
}

int32_t udon_compare_strings(UdonCall *call, UdonString a, UdonString b,
                             UdonComparison comparison) {
    udon_charge(call, a.length < b.length ? a.length : b.length);
    if (comparison < UDON_ORDINAL) {
        return collate(call, a, b, comparison);
    }
    for (int64_t i = 0; i < a.length && i < b.length; i++) {
        const int32_t difference =
            fold(call, a.chars[i], comparison) - fold(call, b.chars[i], comparison);
        if (difference != 0) {
            return difference;
        }
    }
    if (comparison == UDON_ORDINAL && (a.length == 0) != (b.length == 0)) {
        const int32_t first = a.length > 0 ? a.chars[0] : -b.chars[0]; // Against the terminator.
        return first != 0 ? first : (int32_t)(a.length - b.length);
    }
    return (int32_t)(a.length - b.length);
}

static bool matches_at(UdonCall *call, UdonString string, int64_t at, UdonString part,
                       UdonComparison comparison) {
    if (at < 0 || at + part.length > string.length) {
        return false;
    }
    int64_t same = 0;
    while (same < part.length && fold(call, string.chars[at + same], comparison) ==
                                     fold(call, part.chars[same], comparison)) {
        same++;
    }
    if (same > 0) {
        udon_charge(call, same);
    }
    return same == part.length;
}

// From a StringComparison or an ignoreCase among the arguments after the first two.
static UdonComparison comparison_arg(UdonCall *call, UdonComparison fallback) {
    for (uint32_t i = 2; i < call->count; i++) {
        const UdonType *type = call->external->inputs[i].type;
        if (type->kind == UDON_BOOLEAN || us_same(type->name, "SystemStringComparison")) {
            if (call->args[i].bits[0] > UDON_ORDINAL_IGNORING_CASE) {
                udon_throw_bad_argument(call, "the kind of comparison is not valid");
            }
            return (UdonComparison)call->args[i].integer;
        }
    }
    return fallback;
}

// How to search for `args[1]`. A culture skips control characters and joins marks to letters.
static UdonComparison search_comparison(UdonCall *call, UdonComparison fallback) {
    const bool is_string = udon_kind(udon_required(call, 1)) == UDON_STRING;
    const UdonComparison comparison = comparison_arg(call, is_string ? fallback : UDON_ORDINAL);
    const UdonString part = udon_chars_arg(call, 1);
    udon_charge(call, part.length);
    for (int64_t i = 0; comparison < UDON_ORDINAL && i < part.length; i++) {
        const uint16_t c = part.chars[i];
        if (c < '\t' || (c >= 0x300 && c < 0x370) || (c >= 0x200b && c <= 0x200f)) {
            udon_cannot_answer(call, "a search for this character depends on the player's culture");
        }
    }
    return comparison;
}

static UdonValue compare(UdonCall *call) {
    const UdonComparison comparison = comparison_arg(call, (UdonComparison)call->variant);
    const UdonValue a = call->args[0];
    const UdonValue b = call->args[1];
    return udon_int(a.type == NULL || b.type == NULL
                        ? udon_compare(call, a, b)
                        : udon_compare_strings(call, a.string, b.string, comparison));
}

static UdonString compared_part(UdonCall *call, uint32_t index) {
    const UdonString whole = call->args[index].string;
    const int64_t start = udon_within(call, call->args[index + 1].integer, 0, whole.length);
    const int64_t length = udon_within(call, call->args[4].integer, 0, INT32_MAX);
    const int64_t left = whole.length - start;
    return (UdonString){start > 0 ? whole.chars + start : whole.chars,
                        length < left ? length : left};
}

// The arguments are (a, start, b, start, length, ...).
static UdonValue compare_parts(UdonCall *call) {
    const UdonComparison comparison = comparison_arg(call, (UdonComparison)call->variant);
    if (call->args[0].type == NULL || call->args[2].type == NULL) {
        return udon_int(udon_compare(call, call->args[0], call->args[2]));
    }
    const UdonString a = compared_part(call, 0);
    return udon_int(udon_compare_strings(call, a, compared_part(call, 2), comparison));
}

static UdonValue equals(UdonCall *call) {
    const UdonComparison comparison = comparison_arg(call, UDON_ORDINAL);
    const UdonValue a = call->args[0];
    const UdonValue b = call->args[1];
    return udon_bool(a.type == b.type && a.string.length == b.string.length &&
                     matches_at(call, a.string, 0, b.string, comparison));
}

typedef enum End {
    BOTH_ENDS,
    START,
    END
} End;

static UdonValue has_end(UdonCall *call) {
    const UdonComparison comparison = search_comparison(call, UDON_BY_CULTURE);
    const UdonString string = call->args[0].string;
    const UdonString part = udon_chars_arg(call, 1);
    return udon_bool(matches_at(
        call, string, call->variant == END ? string.length - part.length : 0, part, comparison));
}

static bool is_among(UdonCall *call, uint16_t c, UdonString set) {
    udon_charge(call, set.length);
    for (int64_t i = 0; i < set.length; i++) {
        if (set.chars[i] == c) {
            return true;
        }
    }
    return false;
}

static int64_t position_arg(const UdonCall *call, uint32_t index, int64_t fallback) {
    return index < call->count && call->external->inputs[index].type->kind == UDON_INT32
               ? call->args[index].integer
               : fallback;
}

// Searches `count` characters from `first`, for `args[1]` or, if that is an array, any of it.
static int64_t search(UdonCall *call, int64_t first, int64_t count, bool backward,
                      UdonComparison fallback) {
    const bool any = udon_kind(call->args[1]) == UDON_ARRAY;
    const UdonComparison comparison = search_comparison(call, fallback);
    const UdonString string = call->args[0].string;
    const UdonString part = udon_chars_arg(call, 1);
    udon_check_span(call, first, count, string.length);
    const int64_t places = count - (any ? 1 : part.length) + 1;
    for (int64_t i = 0; i < places; i++) {
        const int64_t at = first + (backward ? places - 1 - i : i);
        if (any ? is_among(call, string.chars[at], part)
                : matches_at(call, string, at, part, comparison)) {
            return at;
        }
    }
    return -1;
}

static UdonValue contains(UdonCall *call) {
    return udon_bool(search(call, 0, call->args[0].string.length, false, UDON_ORDINAL) >= 0);
}

static UdonValue index_of(UdonCall *call) {
    const int64_t start = position_arg(call, 2, 0);
    const int64_t count = position_arg(call, 3, call->args[0].string.length - start);
    return udon_int(search(call, start, count, false, UDON_BY_CULTURE));
}

static UdonValue last_index_of(UdonCall *call) {
    const int64_t length = call->args[0].string.length;
    const bool is_string = udon_kind(udon_required(call, 1)) == UDON_STRING;
    const bool is_empty = is_string && call->args[1].string.length == 0;
    int64_t start = position_arg(call, 2, length - 1);
    int64_t count = position_arg(call, 3, start + 1);
    if (length == 0 && (!is_string || start == -1 || start == 0)) {
        return udon_int(is_empty ? 0 : -1);
    }
    if (udon_within(call, start, 0, length - !is_string) == length) {
        start--;
        count -= count > 0;
    }
    const int64_t found = search(call, start + 1 - count, count, true, UDON_BY_CULTURE);
    return udon_int(is_empty ? start : found);
}

UdonValue udon_replace(UdonCall *call, UdonString string, UdonString old, UdonString replacement,
                       UdonComparison comparison) {
    if (old.length == 0) {
        udon_throw_bad_argument(call, "the text to replace is empty");
    }
    udon_charge(call, string.length);
    UdonBuilder builder = {0};
    int64_t copied = 0;
    for (int64_t at = 0; at < string.length; at++) {
        if (at >= copied && matches_at(call, string, at, old, comparison)) {
            udon_append(call, &builder, udon_slice(string, copied, at - copied));
            udon_append(call, &builder, replacement);
            copied = at + old.length;
        }
    }
    udon_append(call, &builder, udon_slice(string, copied, string.length - copied));
    return udon_built(&builder);
}

static UdonValue replace(UdonCall *call) {
    const UdonComparison comparison = search_comparison(call, UDON_ORDINAL);
    return udon_replace(call, call->args[0].string, udon_chars_arg(call, 1),
                        udon_chars_arg(call, 2), comparison);
}

// Whether `c` is among the characters in `args[1]` or, if there are none, is white space.
static bool is_listed(UdonCall *call, uint16_t c) {
    const UdonString set = call->count > 1 ? udon_chars_arg(call, 1) : (UdonString){0};
    return set.length > 0 ? is_among(call, c, set) : udon_is_white(c);
}

static UdonValue trim(UdonCall *call) {
    const UdonString string = call->args[0].string;
    int64_t start = 0;
    int64_t end = string.length;
    udon_charge(call, end);
    while (call->variant != END && start < end && is_listed(call, string.chars[start])) {
        start++;
    }
    while (call->variant != START && start < end && is_listed(call, string.chars[end - 1])) {
        end--;
    }
    return udon_string_of(udon_slice(string, start, end - start));
}

// 0 if none starts here.
static int64_t separator_length(UdonCall *call, int64_t at) {
    const UdonString string = call->args[0].string;
    const UdonValue separators = call->args[1];
    const UdonType *type = call->external->inputs[1].type;
    if (type->kind == UDON_STRING) {
        return matches_at(call, string, at, separators.string, UDON_ORDINAL)
                   ? separators.string.length
                   : 0;
    }
    if (type != udon_builtin[UDON_STRING].array || separators.array.length == 0) {
        return is_listed(call, string.chars[at]);
    }
    udon_charge(call, separators.array.length);
    for (int64_t i = 0; i < separators.array.length; i++) {
        const UdonString separator = udon_array_get(separators, i).string;
        if (separator.length > 0 && matches_at(call, string, at, separator, UDON_ORDINAL)) {
            return separator.length;
        }
    }
    return 0;
}

static UdonValue split(UdonCall *call) {
    const UdonString string = call->args[0].string;
    const int64_t limit = udon_within(call, position_arg(call, 2, INT32_MAX), 0, INT32_MAX);
    const bool has_options = call->external->inputs[call->count - 1].type->kind == UDON_NAMED;
    const uint64_t drops_empty = has_options ? call->args[call->count - 1].bits[0] : 0;
    if (drops_empty > 1) {
        udon_throw_bad_argument(call, "the options for splitting are not valid");
    }
    US_LIST(UdonValue) parts = {0};
    int64_t start = 0;
    for (int64_t at = 0; at < string.length && limit > 1;) {
        const int64_t length = separator_length(call, at);
        const bool keeps = length > 0 && (at > start || !drops_empty);
        udon_reserve(call, sizeof(UdonValue));
        if (keeps && parts.count + 1 == limit) {
            break;
        }
        if (keeps) {
            US_PUSH(udon_arena(call), parts, udon_string_of(udon_slice(string, start, at - start)));
        }
        at += length > 0 ? length : 1;
        start = length > 0 ? at : start;
    }
    if (limit > 0 && (start < string.length || !drops_empty)) {
        US_PUSH(udon_arena(call), parts,
                udon_string_of(udon_slice(string, start, string.length - start)));
    }
    const UdonType *type = udon_builtin[UDON_STRING].array;
    return parts.count > 0 ? (UdonValue){.type = type, .array = {parts.items, parts.count}}
                           : udon_new_array(call, type, 0);
}

static const UdonRow rows[] = {
    {"Compare", "ss?e|ssb?p", .run = compare, .variant = UDON_BY_CULTURE},
    {"CompareOrdinal", "ss?e|ssb?p", .run = compare, .variant = UDON_ORDINAL},
    {"Compare", "sisii?e|sisiib?p", .run = compare_parts, .variant = UDON_BY_CULTURE},
    {"CompareOrdinal", "sisii?e|sisiib?p", .run = compare_parts, .variant = UDON_ORDINAL},
    {"Equals", ".se|sse", .run = equals},
    {"StartsWith", ".s?e|.c|.sbp", .run = has_end, .variant = START},
    {"EndsWith", ".s?e|.c|.sbp", .run = has_end, .variant = END},
    {"Contains", ".s?e|.c?e", .run = contains},
    {"IndexOf", ".s*|.c*", .run = index_of},
    {"IndexOfAny", ".C?ii", .run = index_of, .effects = UDON_READS},
    {"LastIndexOf", ".s*|.c*", .run = last_index_of},
    {"LastIndexOfAny", ".C?ii", .run = last_index_of, .effects = UDON_READS},
    {"Replace", ".ss*|.cc", .run = replace},
    {"Trim", ".?C|.c", .run = trim, .variant = BOTH_ENDS, .effects = UDON_READS},
    {"TrimStart", ".?C|.c", .run = trim, .variant = START, .effects = UDON_READS},
    {"TrimEnd", ".?C|.c", .run = trim, .variant = END, .effects = UDON_READS},
    {"Split", ".C*|.c*|.S*|.s*", .run = split, .effects = UDON_READS},
};

const UdonTable udon_string_search_tables[] = {
    {"SystemString", UDON_ROWS(rows)},
    {0},
};
