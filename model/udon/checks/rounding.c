#include "model/udon/checks/rounding.h"

#include <math.h>

static bool are_close(double a, double b, double most) {
    return fabs(a - b) <= most;
}

static bool are_close_vectors(UsValue a, UsValue b, double most) {
    const float *left = a.data;
    const float *right = b.data;
    const uint32_t count = a.type == US_VECTOR2 ? 2 : a.type == US_VECTOR3 ? 3 : 4;
    bool all = true;
    for (uint32_t i = 0; i < count; i++) {
        all &= are_close((double)left[i], (double)right[i], most);
    }
    return all;
}

static bool are_close_scalars(UsValue a, UsValue b, double most) {
    if (us_value_equal(a, b)) {
        return true;
    }
    if (a.type == US_FLOAT || a.type == US_DOUBLE) {
        return are_close(a.real, b.real, most);
    }
    return a.type >= US_VECTOR2 && a.type <= US_COLOR && are_close_vectors(a, b, most);
}

bool are_within(UsValue a, UsValue b, double most) {
    if (a.type != b.type || a.is_array != b.is_array) {
        return false;
    }
    if (!a.is_array) {
        return are_close_scalars(a, b, most);
    }
    bool all = a.count == b.count && (a.data == NULL) == (b.data == NULL);
    for (uint32_t i = 0; all && i < a.count; i++) {
        all = are_close_scalars(us_value_element(a, i), us_value_element(b, i), most);
    }
    return all;
}

uint32_t first_difference(UsValue a, UsValue b) {
    for (uint32_t i = 0; a.is_array && a.count == b.count && i < a.count; i++) {
        if (!us_value_equal(us_value_element(a, i), us_value_element(b, i))) {
            return i;
        }
    }
    return UINT32_MAX;
}
