// System.Text.Encoding: UTF-8, ASCII and UTF-16. An encoding's value is its code page.
#include "model/udon/externs/dotnet/strings.h"

enum {
    UTF16 = 1200,
    UTF16_BIG_ENDIAN = 1201,
    ASCII = 20127,
    UTF8 = 65001
};

static UdonValue get_encoding(UdonCall *call) {
    return udon_bits(UDON_ENCODING, (uint64_t)call->variant, 0);
}

// Where in its UTF-16 unit the text's byte number `index` lies, in bits.
static int64_t utf16_shift(int64_t page, int64_t index) {
    return (index + (page == UTF16_BIG_ENDIAN)) % 2 * 8;
}

// Passing through UTF-8 replaces each lone surrogate.
static UdonString well_formed(UdonCall *call, UdonString string) {
    udon_reserve(call, 9 * string.length);
    uint8_t *bytes = us_alloc_raw(udon_arena(call), 3 * (size_t)string.length);
    const size_t size = udon_encode_utf8(string, false, bytes);
    uint16_t *chars = us_alloc_raw(udon_arena(call), 2 * size);
    return (UdonString){chars, (int64_t)udon_decode_utf8(bytes, size, false, chars)};
}

static UdonValue encode(UdonCall *call, UdonString string) {
    const int64_t page = call->args[0].integer;
    UdonValue array = udon_new_array(call, udon_builtin[UDON_BYTE].array, 3 * string.length);
    uint8_t *bytes = array.array.items;
    if (page == UTF8) {
        array.array.length = (int64_t)udon_encode_utf8(string, false, bytes);
        return array;
    }
    string = page == ASCII ? string : well_formed(call, string);
    array.array.length = page == ASCII ? string.length : 2 * string.length;
    for (int64_t i = 0; i < array.array.length; i++) {
        if (page == ASCII) {
            bytes[i] = string.chars[i] < 128 ? (uint8_t)string.chars[i] : '?';
        } else {
            bytes[i] = (uint8_t)(string.chars[i / 2] >> utf16_shift(page, i));
        }
    }
    return array;
}

static UdonValue decode(UdonCall *call, const uint8_t *bytes, int64_t size) {
    const int64_t page = call->args[0].integer;
    UdonValue array = udon_new_array(call, udon_builtin[UDON_CHAR].array, size);
    uint16_t *chars = array.array.items;
    if (page == UTF8) {
        array.array.length = (int64_t)udon_decode_utf8(bytes, (size_t)size, false, chars);
        return array;
    }
    for (int64_t i = 0; i < size; i++) {
        if (page == ASCII) {
            chars[i] = bytes[i] < 128 ? bytes[i] : '?';
        } else {
            chars[i / 2] |= (uint16_t)(bytes[i] << utf16_shift(page, i));
        }
    }
    if (page != ASCII) {
        memcpy(chars, well_formed(call, (UdonString){chars, size / 2}).chars, (size_t)size / 2 * 2);
        array.array.length = (size + 1) / 2;
        if (size % 2 == 1) {
            chars[size / 2] = 0xfffd;
        }
    }
    return array;
}

typedef enum Delivery {
    AS_ARRAY,
    AS_COUNT,
    AS_STRING
} Delivery;

// The array itself, its length, or its length once it has been copied into `args[4]`.
static UdonValue deliver(UdonCall *call, UdonValue array) {
    if (call->count == 6) {
        const UdonArray target = udon_required(call, 4).array;
        const int64_t start = udon_within(call, call->args[5].integer, 0, target.length);
        const size_t size = array.type->element->packed_size;
        udon_check_range(call, start, array.array.length, target.length);
        memcpy((uint8_t *)target.items + (size_t)start * size, array.array.items,
               (size_t)array.array.length * size);
    }
    return call->count == 6 || call->variant == AS_COUNT ? udon_int(array.array.length) : array;
}

static UdonValue get_bytes(UdonCall *call) {
    udon_required(call, 1);
    return deliver(call, encode(call, udon_span_arg(call, 1)));
}

static UdonValue get_chars(UdonCall *call) {
    const UdonArray bytes = udon_required(call, 1).array;
    const int64_t start = udon_integer_or(call, 2, 0);
    const int64_t count = udon_integer_or(call, 3, bytes.length);
    udon_check_span(call, start, count, bytes.length);
    const UdonValue chars = decode(call, (const uint8_t *)bytes.items + start, count);
    return call->variant == AS_STRING ? udon_string(chars.array.items, chars.array.length)
                                      : deliver(call, chars);
}

static const UdonRow rows[] = {
    {"get_UTF8", "", .run = get_encoding, .variant = UTF8},
    {"get_ASCII", "", .run = get_encoding, .variant = ASCII},
    {"get_Unicode", "", .run = get_encoding, .variant = UTF16},
    {"get_BigEndianUnicode", "", .run = get_encoding, .variant = UTF16_BIG_ENDIAN},
    {"GetBytes", ".s?ii|.C?ii", .run = get_bytes, .variant = AS_ARRAY, .effects = UDON_READS},
    {"GetBytes", ".siiYi|.CiiYi", .run = get_bytes, .variant = AS_COUNT,
     .effects = UDON_READS | UDON_WRITES},
    {"GetByteCount", ".s?ii|.C?ii", .run = get_bytes, .variant = AS_COUNT, .effects = UDON_READS},
    {"GetChars", ".Y?ii", .run = get_chars, .variant = AS_ARRAY, .effects = UDON_READS},
    {"GetChars", ".YiiCi", .run = get_chars, .variant = AS_COUNT,
     .effects = UDON_READS | UDON_WRITES},
    {"GetCharCount", ".Y?ii", .run = get_chars, .variant = AS_COUNT, .effects = UDON_READS},
    {"GetString", ".Y?ii", .run = get_chars, .variant = AS_STRING, .effects = UDON_READS},
};

const UdonTable udon_encoding_tables[] = {
    {"SystemTextEncoding", UDON_ROWS(rows)},
    {0},
};
