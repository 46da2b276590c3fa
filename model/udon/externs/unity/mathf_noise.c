// Mathf.PerlinNoise: Perlin's improved noise in a plane, which Unity scales to about 0 to 1.
#include "model/udon/externs/families.h"

#include <math.h>

static uint32_t permuted(uint32_t index) {
    static const uint8_t table[256] = {
        151, 160, 137, 91,  90,  15,  131, 13,  201, 95,  96,  53,  194, 233, 7,   225, 140, 36,
        103, 30,  69,  142, 8,   99,  37,  240, 21,  10,  23,  190, 6,   148, 247, 120, 234, 75,
        0,   26,  197, 62,  94,  252, 219, 203, 117, 35,  11,  32,  57,  177, 33,  88,  237, 149,
        56,  87,  174, 20,  125, 136, 171, 168, 68,  175, 74,  165, 71,  134, 139, 48,  27,  166,
        77,  146, 158, 231, 83,  111, 229, 122, 60,  211, 133, 230, 220, 105, 92,  41,  55,  46,
        245, 40,  244, 102, 143, 54,  65,  25,  63,  161, 1,   216, 80,  73,  209, 76,  132, 187,
        208, 89,  18,  169, 200, 196, 135, 130, 116, 188, 159, 86,  164, 100, 109, 198, 173, 186,
        3,   64,  52,  217, 226, 250, 124, 123, 5,   202, 38,  147, 118, 126, 255, 82,  85,  212,
        207, 206, 59,  227, 47,  16,  58,  17,  182, 189, 28,  42,  223, 183, 170, 213, 119, 248,
        152, 2,   44,  154, 163, 70,  221, 153, 101, 155, 167, 43,  172, 9,   129, 22,  39,  253,
        19,  98,  108, 110, 79,  113, 224, 232, 178, 185, 112, 104, 218, 246, 97,  228, 251, 34,
        242, 193, 238, 210, 144, 12,  191, 179, 162, 241, 81,  51,  145, 235, 249, 14,  239, 107,
        49,  192, 214, 31,  181, 199, 106, 157, 184, 84,  204, 176, 115, 121, 50,  45,  127, 4,
        150, 254, 138, 236, 205, 93,  222, 114, 67,  29,  24,  72,  243, 141, 128, 195, 78,  66,
        215, 61,  156, 180};
    return table[index % 256];
}

// What the slope at a corner of the grid comes to, at an offset from it.
static double slope(uint32_t column, uint32_t row, double x, double y) {
    const uint32_t hash = permuted(permuted(permuted(column) + row)) % 16;
    const double u = hash < 8 ? x : y;
    const double v = hash < 4 ? y : hash == 12 || hash == 14 ? x : 0;
    return ((hash & 1) == 0 ? u : -u) + ((hash & 2) == 0 ? v : -v);
}

static double blend(double from, double to, double t) {
    return from + (to - from) * t * t * t * (t * (t * 6 - 15) + 10);
}

static UdonValue noise(UdonCall *call) {
    const double across = fabsf(call->args[0].single);
    const double along = fabsf(call->args[1].single);
    const uint32_t column = (uint32_t)udon_truncate(across);
    const uint32_t row = (uint32_t)udon_truncate(along);
    const double x = across - floor(across);
    const double y = along - floor(along);
    const double low = blend(slope(column, row, x, y), slope(column + 1, row, x - 1, y), x);
    const double high =
        blend(slope(column, row + 1, x, y - 1), slope(column + 1, row + 1, x - 1, y - 1), x);
    return udon_single((blend(low, high, y) + 0.69) / 1.483);
}

static const UdonCaveat own_noise = {UDON_APPROXIMATE, NULL,
                                     .text = "the values have not been compared with Unity's"};

static const UdonRow rows[] = {
    {"PerlinNoise", "ff", .run = noise, .caveat = &own_noise},
};

const UdonTable udon_mathf_noise_tables[] = {
    {"UnityEngineMathf", UDON_ROWS(rows)},
    {0},
};
