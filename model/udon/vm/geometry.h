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

UdonVec udon_vec_add(UdonVec a, UdonVec b, double times); // a + b * times
UdonVec udon_vec_scale(UdonVec v, double factor);
UdonVec udon_vec_lerp(UdonVec a, UdonVec b, double t);
UdonVec udon_vec_cross(UdonVec a, UdonVec b);
UdonVec udon_vec_normalized(UdonVec v); // Zero if it is very short.
double udon_vec_dot(UdonVec a, UdonVec b);
double udon_vec_length(UdonVec v);
double udon_vec_angle(UdonVec a, UdonVec b); // In radians.
// A unit vector at right angles to both, even if they are parallel.
UdonVec udon_vec_axis(UdonVec a, UdonVec b);

UdonVec udon_quat_multiply(UdonVec a, UdonVec b);
UdonVec udon_quat_inverse(UdonVec q);
UdonVec udon_quat_rotate(UdonVec q, UdonVec v);
UdonVec udon_quat_about(UdonVec axis, double radians);
UdonVec udon_quat_from_euler(UdonVec degrees);
UdonVec udon_quat_to_euler(UdonVec q);
UdonVec udon_quat_look(UdonVec forward, UdonVec up);

double udon_clamp(double x, double low, double high);
double udon_to_linear(double gamma);
double udon_to_gamma(double linear);
UdonVec udon_from_hsv(UdonVec hsv);

#endif
