// Comparing words, and finding the one that a user meant.
#include <udonsim/text.h>

#include <string.h>

enum {
    COMPARED_LENGTH_MAX = 63
};

static char lower_case(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

bool us_same(const char *a, const char *b) {
    return a == b || (a[0] == b[0] && strcmp(a, b) == 0);
}

bool us_same_word(const char *a, const char *b) {
    for (; lower_case(*a) == lower_case(*b); a++, b++) {
        if (*a == '\0') {
            return true;
        }
    }
    return false;
}

bool us_starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool us_ends_with(const char *text, const char *suffix) {
    const size_t length = strlen(text);
    return length >= strlen(suffix) && us_same(text + length - strlen(suffix), suffix);
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

// Edits needed to turn one word into the other; swapping two neighbours counts as one.
static uint32_t edit_distance(const char *a, const char *b) {
    const uint32_t a_length = least((uint32_t)strlen(a), COMPARED_LENGTH_MAX);
    const uint32_t b_length = least((uint32_t)strlen(b), COMPARED_LENGTH_MAX);
    uint32_t cost[COMPARED_LENGTH_MAX + 1][COMPARED_LENGTH_MAX + 1] = {{0}};
    for (uint32_t i = 0; i <= a_length; i++) {
        for (uint32_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const uint32_t differs = lower_case(a[i - 1]) != lower_case(b[j - 1]);
            cost[i][j] =
                least(cost[i - 1][j - 1] + differs, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a_length][b_length];
}

void us_nearest_offer(UsNearest *nearest, const char *candidate) {
    uint32_t distance = edit_distance(nearest->typed, candidate);
    if (strlen(nearest->typed) >= 3 && us_starts_with(candidate, nearest->typed)) {
        distance = least(distance, 1); // Cut short rather than mistyped.
    }
    if (nearest->best == NULL || distance < nearest->distance) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}
