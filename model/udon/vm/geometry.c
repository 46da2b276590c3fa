// Vector and quaternion algebra.
#include "model/udon/vm/geometry.h"

#include <math.h>

double udon_clamp(double x, double low, double high) {
    return x < low ? low : x > high ? high : x;
}

UdonValue udon_component(UdonValue value, uint32_t index) {
    const UdonKind kind = udon_kind(value);
    if (kind == UDON_COLOR32) {
        return udon_integer(UDON_BYTE, value.bytes[index]);
    }
    if (kind >= UDON_MATRIX) {
        return udon_single(value.boxed[index]);
    }
    return kind >= UDON_VECTOR2INT ? udon_int(value.ints[index]) : udon_single(value.floats[index]);
}

UdonVec udon_vec(UdonValue value) {
    UdonVec v;
    for (uint32_t i = 0; i < 4; i++) {
        v.at[i] = udon_kind(value) < UDON_VECTOR2INT ? value.floats[i]
                                                     : udon_real_of(udon_component(value, i));
    }
    return v;
}

UdonValue udon_vec_value(UdonKind kind, UdonVec v) {
    if (kind < UDON_VECTOR2INT) {
        return udon_vector(kind, v.x, v.y, v.z, v.w);
    }
    UdonValue value = udon_bits(kind, 0, 0);
    for (uint32_t i = 0; i < 4; i++) {
        if (kind == UDON_COLOR32) {
            value.bytes[i] = (uint8_t)udon_truncate(v.at[i]);
        } else if (4 * i < value.type->packed_size) {
            value.ints[i] = udon_truncate(v.at[i]);
        }
    }
    return value;
}

UdonValue udon_vector3(UdonVec v) {
    return udon_vec_value(UDON_VECTOR3, v);
}

UdonVec udon_vec3_at(const float *floats) {
    return (UdonVec){{floats[0], floats[1], floats[2], 0}};
}

UdonVec udon_vec_lerp(UdonVec a, UdonVec b, double t) {
    return udon_vec_add(a, udon_vec_add(b, a, -1), t);
}

double udon_vec_length(UdonVec v) {
    return sqrt(udon_vec_dot(v, v));
}

UdonVec udon_vec_normalized(UdonVec v) {
    const double length = udon_vec_length(v);
    return length > 1e-5 ? udon_vec_scale(v, 1 / length) : (UdonVec){{0, 0, 0, 0}};
}

double udon_vec_angle(UdonVec a, UdonVec b) {
    const double lengths = sqrt(udon_vec_dot(a, a) * udon_vec_dot(b, b));
    return lengths < 1e-15 ? 0 : udon_acos(udon_clamp(udon_vec_dot(a, b) / lengths, -1, 1));
}

UdonVec udon_vec_axis(UdonVec a, UdonVec b) {
    a = udon_vec_normalized(a);
    const UdonVec axis = udon_vec_normalized(udon_vec_cross(a, udon_vec_normalized(b)));
    if (udon_vec_dot(axis, axis) > 0) {
        return axis;
    }
    return udon_vec_normalized(a.z * a.z > 0.5 ? (UdonVec){{0, -a.z, a.y, 0}}
                                               : (UdonVec){{-a.y, a.x, 0, 0}});
}

UdonVec udon_quat_about(UdonVec axis, double radians) {
    const double length = udon_vec_length(axis);
    if (!(length > 1e-6)) {
        return (UdonVec){{0, 0, 0, 1}};
    }
    UdonVec q = udon_vec_scale(axis, udon_sin(radians / 2) / length);
    q.w = udon_cos(radians / 2);
    return q;
}

// About z, then x, then y.
UdonVec udon_quat_from_euler(UdonVec degrees) {
    const UdonVec x = udon_quat_about((UdonVec){{1, 0, 0, 0}}, degrees.x * UDON_DEGREE);
    const UdonVec y = udon_quat_about((UdonVec){{0, 1, 0, 0}}, degrees.y * UDON_DEGREE);
    const UdonVec z = udon_quat_about((UdonVec){{0, 0, 1, 0}}, degrees.z * UDON_DEGREE);
    return udon_quat_multiply(udon_quat_multiply(y, x), z);
}

UdonVec udon_quat_to_euler(UdonVec q) {
    q = udon_vec_normalized(q);
    const double sine = 2 * (q.w * q.x - q.y * q.z);
    UdonVec angles = {{copysign(UDON_PI / 2, sine),
                       udon_atan2(2 * (q.w * q.y - q.x * q.z), 1 - 2 * (q.y * q.y + q.z * q.z)), 0,
                       0}};
    if (fabs(sine) < 1 - 1e-7) { // Otherwise y and z turn about one axis, and y takes it all.
        angles.x = udon_asin(sine);
        angles.y = udon_atan2(2 * (q.x * q.z + q.w * q.y), 1 - 2 * (q.x * q.x + q.y * q.y));
        angles.z = udon_atan2(2 * (q.x * q.y + q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z));
    }
    for (uint32_t i = 0; i < 3; i++) {
        angles.at[i] = angles.at[i] / UDON_DEGREE + (angles.at[i] < -1e-4 ? 360 : 0);
    }
    return angles;
}

UdonVec udon_quat_look(UdonVec forward, UdonVec up) {
    const UdonVec z = udon_vec_normalized(forward);
    const UdonVec x = udon_vec_normalized(udon_vec_cross(up, z));
    if (!(udon_vec_dot(x, x) > 0)) {
        const UdonVec ahead = {{0, 0, 1, 0}};
        return udon_quat_about(udon_vec_axis(ahead, z), udon_vec_angle(ahead, z));
    }
    const UdonVec y = udon_vec_cross(z, x);
    // Each row is the answer times one of its components; a large one loses the least.
    const UdonVec rows[] = {{{1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y}},
                            {{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z}},
                            {{x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}},
                            {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
    return udon_vec_normalized(rows[rows[3].w > 1              ? 3
                                    : x.x >= y.y && x.x >= z.z ? 0
                                    : y.y >= z.z               ? 1
                                                               : 2]);
}
