// The ways in which Unity and VRChat put bytes into a text file.
#ifndef MODEL_UDON_LOAD_FORMAT_ENCODING_H
#define MODEL_UDON_LOAD_FORMAT_ENCODING_H

#include <udonsim/error.h>

typedef struct UnityBytes {
    const uint8_t *bytes;
    size_t size;
} UnityBytes;

// These return false for text that is not in the encoding.
bool unity_decode_hex(UsArena *arena, const char *text, UnityBytes *decoded);
bool unity_decode_base64(UsArena *arena, const char *text, UnityBytes *decoded);
bool unity_gunzip(UsArena *arena, UnityBytes packed, size_t size_max, UnityBytes *unpacked,
                  UsError *error);

// A little-endian integer of 1 to 8 bytes.
uint64_t unity_unsigned_at(const uint8_t *bytes, uint32_t size);
int64_t unity_signed_at(const uint8_t *bytes, uint32_t size);

#endif
