// Between Udon's UTF-16 and UTF-8.
#include "model/udon/vm/value.h"

enum {
    REPLACEMENT = 0xfffd
};

// An ill-formed sequence is replaced as far as it could have been well-formed.
static uint32_t decode_one(const uint8_t *bytes, size_t size, size_t *at, bool lossless) {
    const uint32_t lead = bytes[(*at)++];
    if (lead < 0x80) {
        return lead;
    }
    if ((lead < 0xc2 && !(lossless && lead == 0xc0)) || lead > 0xf4) {
        return REPLACEMENT;
    }
    const uint32_t trail_count = lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
    uint32_t low = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
    uint32_t high = lead == 0xf4 ? 0x8f : lead == 0xed && !lossless ? 0x9f : 0xbf;
    uint32_t point = lead & (0x3fU >> trail_count);
    for (uint32_t i = 0; i < trail_count; i++, low = 0x80, high = 0xbf) {
        if (*at == size || bytes[*at] < low || bytes[*at] > high) {
            return REPLACEMENT;
        }
        point = point << 6 | (bytes[(*at)++] & 0x3fU);
    }
    return point;
}

size_t udon_decode_utf8(const uint8_t *bytes, size_t size, bool lossless, uint16_t *out) {
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        const uint32_t point = decode_one(bytes, size, &at, lossless);
        if (point > 0xffff) {
            out[length++] = (uint16_t)(0xd7c0 + (point >> 10));
        }
        out[length++] = (uint16_t)(point > 0xffff ? 0xdc00 | (point & 0x3ff) : point);
    }
    return length;
}

size_t udon_encode_utf8(UdonString string, bool lossless, uint8_t *out) {
    size_t size = 0;
    for (int64_t i = 0; i < string.length; i++) {
        uint32_t point = string.chars[i];
        if (point < 0x80 && (point > 0 || !lossless)) {
            out[size++] = (uint8_t)point;
            continue;
        }
        if (point >> 10 == 0x36 && i + 1 < string.length && string.chars[i + 1] >> 10 == 0x37) {
            point = ((point - 0xd7c0) << 10) | (string.chars[++i] & 0x3ffU);
        } else if (point >> 11 == 0x1b && !lossless) {
            point = REPLACEMENT;
        }
        uint32_t trail_count = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
        out[size++] = (uint8_t)(0xff80U >> trail_count | point >> 6 * trail_count);
        while (trail_count-- > 0) {
            out[size++] = (uint8_t)(0x80 | (point >> 6 * trail_count & 0x3f));
        }
    }
    return size;
}

UdonValue udon_from_utf8(UsArena *arena, const char *text) {
    if (text == NULL) {
        return udon_null();
    }
    const size_t size = strlen(text);
    uint16_t *chars = us_alloc_raw(arena, size * sizeof *chars);
    return udon_string(chars, (int64_t)udon_decode_utf8((const uint8_t *)text, size, true, chars));
}

const char *udon_to_utf8(UsArena *arena, UdonValue string) {
    if (udon_kind(string) != UDON_STRING && udon_kind(string) != UDON_URL) {
        return NULL;
    }
    size_t size_max = 1;
    for (int64_t i = 0; i < string.string.length; i++) {
        size_max += string.string.chars[i] > 0 && string.string.chars[i] < 0x80 ? 1 : 3;
    }
    uint8_t *bytes = us_alloc_raw(arena, size_max);
    bytes[udon_encode_utf8(string.string, true, bytes)] = '\0';
    return (const char *)bytes;
}
