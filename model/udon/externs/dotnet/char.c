// System.Char. Classes and case are known for Latin-1, Greek, Cyrillic, Japanese, Chinese and
// Korean text, and for common symbols.
#include "model/udon/externs/dotnet/strings.h"

typedef enum Class {
    UPPER = 1,
    LOWER = 2,
    CASELESS = 4,
    DIGIT = 8,
    NUMERAL = 16,
    PUNCTUATION = 32,
    SYMBOL = 64,
    SEPARATOR = 128,
    OTHER = 256,
    UNCLASSED = 512, // Known only to be no digit, and to have no case.
    LETTER = UPPER | LOWER | CASELESS
} Class;

typedef struct Range {
    uint16_t first;
    uint16_t last;
    Class class;
    uint16_t case_distance; // From a capital up to its small letter.
} Range;

// The first that holds a character counts.
static const Range ranges[] = {
    {'a', 'z', LOWER, 32},
    {'A', 'Z', UPPER, 32},
    {'0', '9', DIGIT, 0},
    {' ', ' ', SEPARATOR, 0},
    {'$', '$', SYMBOL, 0},
    {'+', '+', SYMBOL, 0},
    {'<', '>', SYMBOL, 0},
    {'^', '^', SYMBOL, 0},
    {'`', '`', SYMBOL, 0},
    {'|', '|', SYMBOL, 0},
    {'~', '~', SYMBOL, 0},
    {'!', '}', PUNCTUATION, 0},
    {0, 0x9f, OTHER, 0},
    {0xa0, 0xa0, SEPARATOR, 0},
    {0xb2, 0xb3, NUMERAL, 0},
    {0xbc, 0xbe, NUMERAL, 0},
    {0xa1, 0xb4, UNCLASSED, 0},
    {0xb6, 0xbf, UNCLASSED, 0},
    {0xd7, 0xd7, SYMBOL, 0},
    {0xf7, 0xf7, SYMBOL, 0},
    {0xc0, 0xde, UPPER, 32},
    {0xdf, 0xdf, LOWER, 0},
    {0xe0, 0xfe, LOWER, 32},
    {0x391, 0x3a1, UPPER, 32},
    {0x3a3, 0x3ab, UPPER, 32},
    {0x3b1, 0x3c1, LOWER, 32},
    {0x3c3, 0x3cb, LOWER, 32},
    {0x400, 0x40f, UPPER, 80},
    {0x410, 0x42f, UPPER, 32},
    {0x430, 0x44f, LOWER, 32},
    {0x450, 0x45f, LOWER, 80},
    {0x2010, 0x2027, PUNCTUATION, 0},
    {0x2000, 0x20ff, UNCLASSED, 0},
    {0x2190, 0x22ff, SYMBOL, 0},
    {0x2300, 0x24b5, UNCLASSED, 0},
    {0x2500, 0x26cd, SYMBOL, 0},
    {0x26ce, 0x2bff, UNCLASSED, 0},
    {0x3000, 0x3000, SEPARATOR, 0},
    {0x3001, 0x3003, PUNCTUATION, 0},
    {0x3008, 0x3011, PUNCTUATION, 0},
    {0x3041, 0x3096, CASELESS, 0},
    {0x30a1, 0x30fa, CASELESS, 0},
    {0x30fc, 0x30ff, CASELESS, 0},
    {0x4e00, 0x9fcc, CASELESS, 0},
    {0x2e00, 0xa4ff, UNCLASSED, 0},
    {0xac00, 0xd7a3, CASELESS, 0},
    {0xd800, 0xf8ff, OTHER, 0},
    {0xff10, 0xff19, DIGIT, 0},
    {0xff21, 0xff3a, UPPER, 32},
    {0xff41, 0xff5a, LOWER, 32},
    {0xfe00, 0xffff, UNCLASSED, 0},
};

static const Range *find_range(UdonCall *call, uint16_t c, bool needs_class) {
    const Range *range = ranges;
    while (range < ranges + US_COUNT(ranges) && (c < range->first || c > range->last)) {
        range++;
    }
    if (range == ranges + US_COUNT(ranges) || (needs_class && range->class == UNCLASSED)) {
        udon_cannot_answer(call, "the class and case of this character are not known");
    }
    return range;
}

uint16_t udon_change_case(UdonCall *call, uint16_t c, bool upper) {
    const Range *range = find_range(call, c, false);
    if (range->class != (upper ? LOWER : UPPER)) {
        return c;
    }
    return (uint16_t)(upper ? c - range->case_distance : c + range->case_distance);
}

bool udon_is_white(uint16_t c) {
    return c == ' ' || (c >= '\t' && c <= '\r') || c == 0x85 || c == 0xa0 || c == 0x1680 ||
           (c >= 0x2000 && c <= 0x200a) || c == 0x2028 || c == 0x2029 || c == 0x202f ||
           c == 0x205f || c == 0x3000;
}

uint8_t udon_hex_digit(uint16_t c) {
    if (c >= '0' && c <= '9') {
        return (uint8_t)(c - '0');
    }
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (uint8_t)((c | 0x20) - 'a' + 10) : 16;
}

// The character, or the one after it or else 0, from (char), (char, char) or (string, index).
static uint16_t char_arg(UdonCall *call, uint32_t offset) {
    if (udon_kind(call->args[0]) == UDON_CHAR) {
        return (uint16_t)udon_integer_or(call, offset, 0);
    }
    const UdonString string = udon_required(call, 0).string;
    const int64_t at = udon_within(call, call->args[1].integer, 0, string.length - 1) + offset;
    return at < string.length ? string.chars[at] : 0;
}

// The variant is a set of classes.
static UdonValue has_class(UdonCall *call) {
    const Range *range = find_range(call, char_arg(call, 0), call->variant != DIGIT);
    return udon_bool(((int32_t)range->class & call->variant) != 0);
}

static bool is_high(uint16_t c) {
    return c >> 10 == 0x36;
}

static bool is_low(uint16_t c) {
    return c >> 10 == 0x37;
}

typedef enum CodeTest {
    WHITE,
    CONTROL,
    HIGH_SURROGATE,
    LOW_SURROGATE,
    SURROGATE,
    SURROGATE_PAIR
} CodeTest;

static UdonValue has_code(UdonCall *call) {
    const uint16_t c = char_arg(call, 0);
    const bool answers[] = {
        [WHITE] = udon_is_white(c),
        [CONTROL] = c < ' ' || (c >= 0x7f && c <= 0x9f),
        [HIGH_SURROGATE] = is_high(c),
        [LOW_SURROGATE] = is_low(c),
        [SURROGATE] = is_high(c) || is_low(c),
        [SURROGATE_PAIR] = is_high(c) && is_low(char_arg(call, 1)),
    };
    return udon_bool(answers[call->variant]);
}

static UdonValue numeric_value(UdonCall *call) {
    const uint16_t c = char_arg(call, 0);
    const Range *range = find_range(call, c, true);
    if (range->class == NUMERAL) {
        udon_cannot_answer(call, "the value of this numeral is not known");
    }
    return udon_double(range->class == DIGIT ? c - range->first : -1);
}

static UdonValue change_case(UdonCall *call) {
    return udon_integer(UDON_CHAR,
                        udon_change_case(call, char_arg(call, 0), call->variant == UPPER));
}

static UdonValue to_utf32(UdonCall *call) {
    const uint16_t high = char_arg(call, 0);
    const uint16_t low = char_arg(call, 1);
    if (is_high(high) && is_low(low)) {
        return udon_int((high - 0xd7c0) << 10 | (low & 0x3ff));
    }
    if (udon_kind(call->args[0]) == UDON_CHAR) {
        udon_throw_out_of_range(call);
    }
    if (is_high(high) || is_low(high)) {
        udon_throw_bad_argument(call, "a surrogate is not one of a pair");
    }
    return udon_int(high);
}

static UdonValue from_utf32(UdonCall *call) {
    const int64_t point = udon_within(call, call->args[0].integer, 0, 0x10ffff);
    if (point >> 11 == 0x1b) {
        udon_throw_out_of_range(call);
    }
    UdonBuilder builder = {0};
    udon_append_repeated(call, &builder, (uint16_t)(0xd7c0 + (point >> 10)), point > 0xffff);
    udon_append_repeated(call, &builder,
                         (uint16_t)(point > 0xffff ? 0xdc00 | (point & 0x3ff) : point), 1);
    return udon_built(&builder);
}

static const UdonRow rows[] = {
    {"IsUpper", "c|si", .run = has_class, .variant = UPPER},
    {"IsLower", "c|si", .run = has_class, .variant = LOWER},
    {"IsLetter", "c|si", .run = has_class, .variant = LETTER},
    {"IsLetterOrDigit", "c|si", .run = has_class, .variant = LETTER | DIGIT},
    {"IsDigit", "c|si", .run = has_class, .variant = DIGIT},
    {"IsNumber", "c|si", .run = has_class, .variant = DIGIT | NUMERAL},
    {"IsPunctuation", "c|si", .run = has_class, .variant = PUNCTUATION},
    {"IsSymbol", "c|si", .run = has_class, .variant = SYMBOL},
    {"IsSeparator", "c|si", .run = has_class, .variant = SEPARATOR},
    {"IsWhiteSpace", "c?c|si", .run = has_code, .variant = WHITE},
    {"IsControl", "c?c|si", .run = has_code, .variant = CONTROL},
    {"IsHighSurrogate", "c?c|si", .run = has_code, .variant = HIGH_SURROGATE},
    {"IsLowSurrogate", "c?c|si", .run = has_code, .variant = LOW_SURROGATE},
    {"IsSurrogate", "c?c|si", .run = has_code, .variant = SURROGATE},
    {"IsSurrogatePair", "c?c|si", .run = has_code, .variant = SURROGATE_PAIR},
    {"GetNumericValue", "c|si", .run = numeric_value},
    {"ToLower", "c?p", .run = change_case, .variant = LOWER},
    {"ToUpper", "c?p", .run = change_case, .variant = UPPER},
    {"ToLowerInvariant", "c?p", .run = change_case, .variant = LOWER},
    {"ToUpperInvariant", "c?p", .run = change_case, .variant = UPPER},
    {"ConvertToUtf32", "cc|si", .run = to_utf32},
    {"ConvertFromUtf32", "i", .run = from_utf32},
};

const UdonTable udon_char_tables[] = {
    {"SystemChar", UDON_ROWS(rows)},
    {0},
};
