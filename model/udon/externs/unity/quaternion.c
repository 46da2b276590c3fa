// Quaternion, where it differs from a vector of four.
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

#include <math.h>

#define SAME_DOT (1 - 1e-6)

static UdonVec arg(const UdonCall *call, uint32_t index) {
    return udon_vec(call->args[index]);
}

// A method with no result changes its instance.
static UdonValue own(UdonCall *call, UdonVec q) {
    const UdonValue value = udon_vec_value(UDON_QUATERNION, q);
    return call->external->result == NULL ? udon_set(call, 0, value) : value;
}

static UdonVec unit(UdonVec q) {
    const double length = udon_vec_length(q);
    return length < 0x1p-149 ? (UdonVec){{0, 0, 0, 1}} : udon_vec_scale(q, 1 / length);
}

static UdonValue multiply(UdonCall *call) {
    return udon_kind(call->args[1]) == UDON_VECTOR3
               ? udon_vector3(udon_quat_rotate(arg(call, 0), arg(call, 1)))
               : own(call, udon_quat_multiply(arg(call, 0), arg(call, 1)));
}

static UdonValue equality(UdonCall *call) {
    return udon_relation(call, !(udon_vec_dot(arg(call, 0), arg(call, 1)) > SAME_DOT));
}

typedef enum OfOne {
    INVERSE,
    NORMALIZED
} OfOne;

static UdonValue of_one(UdonCall *call) {
    return own(call, (call->variant == INVERSE ? udon_quat_inverse : unit)(arg(call, 0)));
}

static UdonValue euler(UdonCall *call) {
    const UdonValue *args = call->args;
    return own(call,
               udon_quat_from_euler(
                   call->count == 3 ? (UdonVec){{args[0].single, args[1].single, args[2].single, 0}}
                                    : arg(call, call->count - 1)));
}

static UdonValue euler_angles(UdonCall *call) {
    return udon_vector3(udon_quat_to_euler(arg(call, 0)));
}

static UdonValue angle_axis(UdonCall *call) {
    return own(call, udon_quat_about(arg(call, 1), call->args[0].single * UDON_DEGREE));
}

static UdonValue to_angle_axis(UdonCall *call) {
    const UdonVec q = unit(arg(call, 0));
    const UdonVec axis = udon_vec_normalized((UdonVec){{q.x, q.y, q.z, 0}});
    udon_set(call, 1, udon_single(2 * udon_acos(udon_clamp(q.w, -1, 1)) / UDON_DEGREE));
    return udon_set(call, 2,
                    udon_vector3(udon_vec_dot(axis, axis) > 0 ? axis : (UdonVec){{1, 0, 0, 0}}));
}

static UdonValue from_to(UdonCall *call) {
    const UdonVec from = arg(call, call->count - 2);
    const UdonVec to = arg(call, call->count - 1);
    return own(call, udon_quat_about(udon_vec_axis(from, to), udon_vec_angle(from, to)));
}

static UdonValue look(UdonCall *call) {
    const uint32_t first = call->external->has_instance;
    return own(call,
               udon_quat_look(arg(call, first), first + 1 < call->count ? arg(call, first + 1)
                                                                        : (UdonVec){{0, 1, 0, 0}}));
}

static double degrees_apart(const UdonCall *call) {
    const double dot = fabs(udon_vec_dot(arg(call, 0), arg(call, 1)));
    return dot > SAME_DOT ? 0 : 2 * udon_acos(dot) / UDON_DEGREE;
}

static UdonValue angle(UdonCall *call) {
    return udon_single(degrees_apart(call));
}

// The short way round. Unity blends nearby rotations linearly.
static UdonValue blend(UdonCall *call, double t, bool spherical) {
    const UdonVec a = arg(call, 0);
    const double dot = udon_vec_dot(a, arg(call, 1));
    const UdonVec b = udon_vec_scale(arg(call, 1), dot < 0 ? -1 : 1);
    if (!spherical || fabs(dot) >= 0.95) {
        return own(call, unit(udon_vec_lerp(a, b, t)));
    }
    const double arc = udon_acos(fabs(dot));
    return own(call, udon_vec_add(udon_vec_scale(a, udon_sin(arc * (1 - t)) / udon_sin(arc)), b,
                                  udon_sin(arc * t) / udon_sin(arc)));
}

typedef enum Blend {
    LERP,
    LERP_UNCLAMPED,
    SLERP,
    SLERP_UNCLAMPED
} Blend;

static UdonValue interpolate(UdonCall *call) {
    const double t = call->args[2].single;
    return blend(call, call->variant == LERP || call->variant == SLERP ? udon_clamp(t, 0, 1) : t,
                 call->variant == SLERP || call->variant == SLERP_UNCLAMPED);
}

static UdonValue rotate_towards(UdonCall *call) {
    const double apart = degrees_apart(call);
    return apart == 0 ? call->args[1]
                      : blend(call, udon_clamp(call->args[2].single / apart, -INFINITY, 1), true);
}

static const UdonRow rows[] = {
    {"op_Multiply", "qq|q3", .run = multiply},
    {"op_Equality", "qq", .run = equality, .variant = UDON_EQUAL},
    {"op_Inequality", "qq", .run = equality, .variant = UDON_UNEQUAL},
    {"Inverse", "q|.", .run = of_one, .variant = INVERSE},
    {"Normalize", "q|.", .run = of_one, .variant = NORMALIZED},
    {"get_normalized", "q|.", .run = of_one, .variant = NORMALIZED},
    {"Euler", "fff|3", .run = euler},
    {"set_eulerAngles", ".3", .run = euler},
    {"get_eulerAngles", ".", .run = euler_angles},
    {"AngleAxis", "f3", .run = angle_axis},
    {"ToAngleAxis", ".f&3&", .run = to_angle_axis},
    {"FromToRotation", "33>q|.33", .run = from_to},
    {"SetFromToRotation", "33>q|.33", .run = from_to},
    {"LookRotation", "3?3>q|.3?3", .run = look},
    {"SetLookRotation", "3?3>q|.3?3", .run = look},
    {"Angle", "qq", .run = angle},
    {"Lerp", "qqf", .run = interpolate, .variant = LERP},
    {"LerpUnclamped", "qqf", .run = interpolate, .variant = LERP_UNCLAMPED},
    {"Slerp", "qqf", .run = interpolate, .variant = SLERP},
    {"SlerpUnclamped", "qqf", .run = interpolate, .variant = SLERP_UNCLAMPED},
    {"RotateTowards", "qqf", .run = rotate_towards},
};

const UdonTable udon_quaternion_tables[] = {
    {"UnityEngineQuaternion", UDON_ROWS(rows)},
    {0},
};
