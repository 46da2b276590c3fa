// System.Text.Encoding: UTF-8, ASCII and UTF-16. An encoding's value is its code page.
#include "model/udon/externs/strings.h"

enum {
    UTF16 = 1200,
    UTF16_BIG_ENDIAN = 1201,
    ASCII = 20127,
    UTF8 = 65001
};

static UdonValue get_encoding(UdonCall *call) {
    static const uint64_t pages[] = {UTF8, ASCII, UTF16, UTF16_BIG_ENDIAN};
    return udon_bits(UDON_ENCODING, pages[call->variant], 0);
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
            bytes[i] = (uint8_t)(string.chars[i / 2] >> ((i + page) % 2 * 8));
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
            chars[i / 2] |= (uint16_t)(bytes[i] << ((i + page) % 2 * 8));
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
    return call->count == 6 || call->variant == 1 ? udon_int(array.array.length) : array;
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
    return call->variant == 2 ? udon_string(chars.array.items, chars.array.length)
                              : deliver(call, chars);
}

bool udon_encoding_family(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"get_UTF8 get_ASCII get_Unicode get_BigEndianUnicode", "", get_encoding},
        {"GetBytes GetByteCount", ".s?iiYi|.C?iiYi", get_bytes},
        {"GetChars GetCharCount GetString", ".Y?iiCi", get_chars},
    };
    return external->owner->kind == UDON_ENCODING && UDON_BIND(external, methods);
}
