#include "model/udon/checks/rounding.h"

#include <math.h>

// Not relative, or two readings of a large clock could pass for one.
#define ROUNDING_MAX 1e-5

static bool are_close(double a, double b) {
    return fabs(a - b) <= ROUNDING_MAX;
}

static bool are_close_vectors(UsValue a, UsValue b) {
    const float *left = a.data;
    const float *right = b.data;
    const uint32_t count = a.type == US_VECTOR2 ? 2 : a.type == US_VECTOR3 ? 3 : 4;
    bool all = true;
    for (uint32_t i = 0; i < count; i++) {
        all &= are_close((double)left[i], (double)right[i]);
    }
    return all;
}

static bool are_close_scalars(UsValue a, UsValue b) {
    if (us_value_equal(a, b)) {
        return true;
    }
    if (a.type == US_FLOAT || a.type == US_DOUBLE) {
        return are_close(a.real, b.real);
    }
    return a.type >= US_VECTOR2 && a.type <= US_COLOR && are_close_vectors(a, b);
}

bool are_equal_but_for_rounding(UsValue a, UsValue b) {
    if (a.type != b.type || a.is_array != b.is_array) {
        return false;
    }
    if (!a.is_array) {
        return are_close_scalars(a, b);
    }
    bool all = a.count == b.count && (a.data == NULL) == (b.data == NULL);
    for (uint32_t i = 0; all && i < a.count; i++) {
        all = are_close_scalars(us_value_element(a, i), us_value_element(b, i));
    }
    return all;
}
