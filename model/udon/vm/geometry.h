// Unity's vectors, quaternions and matrices, in double. A host's transforms can use these too.
#ifndef MODEL_UDON_VM_GEOMETRY_H
#define MODEL_UDON_VM_GEOMETRY_H

#include "model/udon/vm/elementary.h"
#include "model/udon/vm/value.h"

#define UDON_DEGREE (UDON_PI / 180)

// A vector, a colour or a quaternion. Components that it lacks are zero.
typedef union UdonVec {
    struct {
        double x, y, z, w;
    };
    double at[4];
} UdonVec;

// Of any struct made of floats, ints or bytes.
UdonValue udon_component(UdonValue value, uint32_t index);
UdonVec udon_vec(UdonValue value);
UdonValue udon_vec_value(UdonKind kind, UdonVec v);
UdonValue udon_vector3(UdonVec v);
UdonVec udon_vec3_at(const float *floats);

// a + b * times
static inline UdonVec udon_vec_add(UdonVec a, UdonVec b, double times) {
    return (UdonVec){{a.x + b.x * times, a.y + b.y * times, a.z + b.z * times, a.w + b.w * times}};
}

static inline UdonVec udon_vec_scale(UdonVec v, double factor) {
    return (UdonVec){{v.x * factor, v.y * factor, v.z * factor, v.w == 0 ? 0 : v.w * factor}};
}

UdonVec udon_vec_lerp(UdonVec a, UdonVec b, double t);

static inline UdonVec udon_vec_cross(UdonVec a, UdonVec b) {
    return (UdonVec){{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x, 0}};
}

UdonVec udon_vec_normalized(UdonVec v); // Zero if it is very short.

static inline double udon_vec_dot(UdonVec a, UdonVec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

double udon_vec_length(UdonVec v);
double udon_vec_angle(UdonVec a, UdonVec b); // In radians.
// A unit vector at right angles to both, even if they are parallel.
UdonVec udon_vec_axis(UdonVec a, UdonVec b);

static inline UdonVec udon_quat_multiply(UdonVec a, UdonVec b) {
    UdonVec product = udon_vec_add(udon_vec_add(udon_vec_cross(a, b), a, b.w), b, a.w);
    product.w = a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z;
    return product;
}

static inline UdonVec udon_quat_inverse(UdonVec q) {
    return (UdonVec){{-q.x, -q.y, -q.z, q.w}};
}

static inline UdonVec udon_quat_rotate(UdonVec q, UdonVec v) {
    const UdonVec turn = udon_vec_cross(q, v);
    return udon_vec_add(udon_vec_add(v, turn, 2 * q.w), udon_vec_cross(q, turn), 2);
}

UdonVec udon_quat_about(UdonVec axis, double radians);
UdonVec udon_quat_from_euler(UdonVec degrees);
UdonVec udon_quat_to_euler(UdonVec q);
UdonVec udon_quat_look(UdonVec forward, UdonVec up);

double udon_clamp(double x, double low, double high);

// These three are in externs/unity/color.c.
double udon_to_linear(double gamma);
double udon_to_gamma(double linear);
UdonVec udon_from_hsv(UdonVec hsv);

#endif
