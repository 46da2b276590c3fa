#include "model/udon/load/format/encoding.h"

#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    GZIP_WINDOW = 16 + MAX_WBITS,
    GZIP_SIZE_MIN = 18
};

static bool decode_digits(UsArena *arena, const char *text, size_t length, const char *alphabet,
                          uint32_t digit_bits, UnityBytes *decoded) {
    uint8_t values[256] = {0}; // One more than each digit's value.
    for (uint8_t i = 0; alphabet[i] != '\0'; i++) {
        values[(uint8_t)alphabet[i]] = (uint8_t)(i + 1);
    }
    uint8_t *bytes = us_alloc_raw(arena, length * digit_bits / 8);
    *decoded = (UnityBytes){.bytes = bytes};
    uint32_t pending = 0;
    uint32_t pending_bits = 0;
    for (size_t i = 0; i < length; i++) {
        const uint32_t value = values[(uint8_t)text[i]];
        if (value == 0) {
            return false;
        }
        pending = pending << digit_bits | (value - 1);
        pending_bits += digit_bits;
        if (pending_bits >= 8) {
            pending_bits -= 8;
            bytes[decoded->size++] = (uint8_t)(pending >> pending_bits);
        }
    }
    return pending_bits < digit_bits;
}

bool unity_decode_hex(UsArena *arena, const char *text, UnityBytes *decoded) {
    return decode_digits(arena, text, strlen(text), "0123456789abcdef", 4, decoded);
}

bool unity_decode_base64(UsArena *arena, const char *text, UnityBytes *decoded) {
    return decode_digits(arena, text, strcspn(text, "="),
                         "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", 6,
                         decoded);
}

// A gzip stream ends with its unpacked size. One that understates it fails on a full buffer.
bool unity_gunzip(UsArena *arena, UnityBytes packed, size_t size_max, UnityBytes *unpacked,
                  UsError *error) {
    if (packed.size < GZIP_SIZE_MIN) {
        return us_fail(error, "its compressed data is cut short");
    }
    const size_t size = (size_t)unity_unsigned_at(packed.bytes + packed.size - 4, 4);
    if (size > size_max) {
        return us_fail(error, "its compressed data is cut short, or unpacks to more than %zu MB",
                       size_max >> 20);
    }
    uint8_t *bytes = us_alloc_raw(arena, size);
    z_stream stream = {.next_in = packed.bytes,
                       .avail_in = (uInt)packed.size,
                       .next_out = bytes,
                       .avail_out = (uInt)size};
    const bool whole =
        inflateInit2(&stream, GZIP_WINDOW) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    *unpacked = (UnityBytes){bytes, stream.total_out};
    inflateEnd(&stream);
    return whole || us_fail(error, "its compressed data is damaged or cut short");
}

uint64_t unity_unsigned_at(const uint8_t *bytes, uint32_t size) {
    uint64_t value = 0;
    for (uint32_t i = 0; i < size; i++) {
        value |= (uint64_t)bytes[i] << (8 * i);
    }
    return value;
}

int64_t unity_signed_at(const uint8_t *bytes, uint32_t size) {
    const uint64_t sign = (uint64_t)1 << ((8 * size - 1) & 63);
    return (int64_t)((unity_unsigned_at(bytes, size) ^ sign) - sign);
}
