#include "model/udon/load/format/clip.h"

#include "model/udon/load/format/encoding.h"

#include <udonsim/file.h>

#include <string.h>

enum {
    CLIP_BYTES_MAX = 128 * 1024 * 1024
};

// Each chunk is a name, a size and contents. The format's has the bytes per second.
static double wave_length(const uint8_t *bytes, size_t size) {
    uint64_t rate = 0;
    for (uint64_t at = 12; at + 20 <= size;) {
        const uint64_t chunk_size = unity_unsigned_at(bytes + at + 4, 4);
        if (memcmp(bytes + at, "fmt ", 4) == 0) {
            rate = unity_unsigned_at(bytes + at + 16, 4);
        } else if (memcmp(bytes + at, "data", 4) == 0 && rate > 0 && chunk_size <= size) {
            return (double)chunk_size / (double)rate;
        }
        at += 8 + chunk_size + chunk_size % 2;
    }
    return 0;
}

// The first page has the samples per second, and the last how many samples there are.
static double vorbis_length(const uint8_t *bytes, size_t size) {
    if (size < 44 || memcmp(bytes + 28, "\1vorbis", 7) != 0) {
        return 0;
    }
    const uint64_t rate = unity_unsigned_at(bytes + 40, 4);
    for (size_t at = size - 14; at > 0 && rate > 0; at--) {
        if (memcmp(bytes + at, "OggS", 5) == 0) {
            return (double)unity_unsigned_at(bytes + at + 6, 8) / (double)rate;
        }
    }
    return 0;
}

// An ID3 tag gives its size in four bytes of seven bits.
static size_t tag_size(const uint8_t *bytes, size_t size) {
    size_t length = 0;
    for (uint32_t i = 6; i < 10 && size >= 10; i++) {
        length = length << 7 | (bytes[i] & 0x7fU);
    }
    return memcmp(bytes, "ID3", 3) == 0 ? 10 + length : 0;
}

// MP3 has no total, so add up its frames. Each header has the MPEG version, bit rate and sample
// rate.
static double mp3_length(const uint8_t *bytes, size_t size) {
    static const uint16_t kilobits[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0}};
    static const uint32_t sample_rates[4] = {44100, 48000, 32000, 0};
    static const uint32_t halvings[4] = {2, 0, 1, 0};
    double length = 0;
    for (size_t at = tag_size(bytes, size);
         at + 4 <= size && bytes[at] == 0xff && (bytes[at + 1] & 0xe6U) == 0xe2U;) {
        const uint32_t version = bytes[at + 1] >> 3 & 3U;
        const uint32_t samples = version == 3 ? 1152 : 576;
        const uint32_t bit_rate = 1000U * kilobits[version == 3][bytes[at + 2] >> 4];
        const uint32_t sample_rate = sample_rates[bytes[at + 2] >> 2 & 3U] >> halvings[version];
        if (bit_rate == 0 || sample_rate == 0) {
            return 0;
        }
        length += (double)samples / sample_rate;
        at += samples / 8 * bit_rate / sample_rate + (bytes[at + 2] >> 1 & 1U);
    }
    return length;
}

double unity_clip_length(const char *path) {
    UsArena scratch = {0};
    UsError error;
    size_t size = 0;
    const uint8_t *bytes = (uint8_t *)us_read_file(&scratch, path, CLIP_BYTES_MAX, &size, &error);
    const double length = bytes == NULL || size < 4       ? 0
                          : memcmp(bytes, "RIFF", 4) == 0 ? wave_length(bytes, size)
                          : memcmp(bytes, "OggS", 4) == 0 ? vorbis_length(bytes, size)
                                                          : mp3_length(bytes, size);
    us_arena_free(&scratch);
    return length;
}
