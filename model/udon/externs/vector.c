// What all of Unity's small structs of numbers share, and the geometry of its vectors.
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

#include <math.h>

static UdonVec arg(const UdonCall *call, uint32_t index) {
    return udon_vec(call->args[index]);
}

// A method with no result changes its instance.
static UdonValue own(UdonCall *call, UdonVec v) {
    const UdonValue value = udon_vec_value(udon_owner_kind(call), v);
    return call->external->result == NULL && call->count > 0 ? udon_set(call, 0, value) : value;
}

static uint32_t checked_index(UdonCall *call, int64_t index) {
    const UdonType *type = call->external->owner;
    if (index < 0 || index >= (type->kind == UDON_COLOR32 ? 4 : type->packed_size / 4)) {
        udon_throw_bad_index(call);
    }
    return (uint32_t)index;
}

static UdonValue get(UdonCall *call) {
    return udon_component(call->args[0],
                          checked_index(call, udon_integer_or(call, 1, call->variant % 4)));
}

static UdonValue set(UdonCall *call) {
    UdonVec v = arg(call, 0);
    v.at[checked_index(call, call->count == 3 ? call->args[1].integer : call->variant % 4)] =
        udon_real_of(call->args[call->count - 1]);
    return own(call, v);
}

static UdonValue create(UdonCall *call) {
    UdonVec v = {{0, 0, 0, udon_owner_kind(call) == UDON_COLOR}};
    const uint32_t first = call->external->has_instance;
    for (uint32_t i = first; i < call->count; i++) {
        v.at[i - first] = udon_real_of(call->args[i]);
    }
    return own(call, v);
}

static UdonValue constant(UdonCall *call) {
    static const UdonVec values[] = {{{0, 0, 0, 0}},
                                     {{1, 1, 1, 1}},
                                     {{1, 0, 0, 0}},
                                     {{-1, 0, 0, 0}},
                                     {{0, 1, 0, 0}},
                                     {{0, -1, 0, 0}},
                                     {{0, 0, 1, 0}},
                                     {{0, 0, -1, 0}},
                                     {{0, 0, 0, 1}},
                                     {{INFINITY, INFINITY, INFINITY, INFINITY}},
                                     {{-INFINITY, -INFINITY, -INFINITY, -INFINITY}}};
    return own(call, values[call->variant]);
}

static UdonValue epsilon(UdonCall *call) {
    return udon_single(call->variant == 1                         ? 1e-15
                       : udon_owner_kind(call) == UDON_QUATERNION ? 1e-6
                                                                  : 1e-5);
}

static double combine_reals(int32_t variant, double a, double b) {
    switch (variant) {
    case 0: return a + b;
    case 1: return a - b;
    case 2: return a / b;
    case 3: return a < b ? a : b;
    case 4: return a > b ? a : b;
    default: return a * b;
    }
}

static double combine_ints(UdonCall *call, int64_t a, int64_t b) {
    if (call->variant == 2 && b == 0) {
        udon_throw(call, "DivideByZeroException", "an integer is divided by zero");
    }
    const int64_t results[] = {a + b, a - b, b != 0 ? a / b : 0, a < b ? a : b, a > b ? a : b,
                               a * b, a * b};
    return (double)udon_int(results[call->variant]).integer;
}

static UdonVec spread(UdonValue value) {
    const double x = udon_real_of(value);
    return udon_is_primitive(udon_kind(value)) ? (UdonVec){{x, x, x, x}} : udon_vec(value);
}

static UdonValue combine(UdonCall *call) {
    UdonVec a = spread(call->args[0]);
    const UdonVec b = spread(call->args[1]);
    for (uint32_t i = 0; 4 * i < call->external->owner->packed_size; i++) {
        a.at[i] = udon_owner_kind(call) >= UDON_VECTOR2INT
                      ? combine_ints(call, udon_truncate(a.at[i]), udon_truncate(b.at[i]))
                      : combine_reals(call->variant, a.at[i], b.at[i]);
    }
    return own(call, a);
}

static UdonValue equality(UdonCall *call) {
    const UdonVec gap = udon_vec_add(arg(call, 0), arg(call, 1), -1);
    const double tolerance = udon_owner_kind(call) == UDON_RECT ? 0x1p-1074 : 1e-10;
    return udon_relation(call, !(udon_vec_dot(gap, gap) < tolerance));
}

static UdonValue convert(UdonCall *call) {
    const UdonKind kind = call->external->result->kind;
    if (kind < UDON_VECTOR2 || kind > UDON_COLOR32) {
        udon_unsupported(call, "the result is no vector");
    }
    static double (*const roundings[])(double) = {floor, ceil, rint};
    UdonVec v = arg(call, 0);
    for (uint32_t i = 0; call->variant < 3 && i < 4; i++) {
        v.at[i] = roundings[call->variant](v.at[i]);
    }
    return udon_vec_value(kind, v);
}

static UdonValue lerp(UdonCall *call) {
    const double t = call->args[2].single;
    return own(call, udon_vec_lerp(arg(call, 0), arg(call, 1),
                                   call->variant == 0 ? udon_clamp(t, 0, 1) : t));
}

static UdonValue length(UdonCall *call) {
    const UdonVec v =
        call->count == 2 ? udon_vec_add(arg(call, 0), arg(call, 1), -1) : arg(call, 0);
    if (call->variant < 3) {
        return udon_single(udon_vec_length(v));
    }
    const double square = udon_vec_dot(v, v);
    return udon_owner_kind(call) >= UDON_VECTOR2INT ? udon_int((int64_t)fmod(square, 0x1p32))
                                                    : udon_single(square);
}

static UdonValue dot(UdonCall *call) {
    return udon_single(udon_vec_dot(arg(call, 0), arg(call, 1)));
}

static UdonValue of_one(UdonCall *call) {
    const UdonVec v = arg(call, 0);
    return own(call, call->variant == 0   ? udon_vec_scale(v, -1)
                     : call->variant == 1 ? (UdonVec){{-v.y, v.x, 0, 0}}
                                          : udon_vec_normalized(v));
}

static UdonValue of_two(UdonCall *call) {
    const UdonVec a = arg(call, 0);
    const UdonVec b = arg(call, 1);
    const double share =
        udon_vec_dot(b, b) < 0x1p-149 ? 0 : udon_vec_dot(a, b) / udon_vec_dot(b, b);
    switch (call->variant) {
    case 0: return own(call, udon_vec_cross(a, b));
    case 1: return own(call, udon_vec_scale(b, share));
    case 2: return own(call, udon_vec_add(a, b, -share));
    default: return own(call, udon_vec_add(a, b, -2 * udon_vec_dot(a, b)));
    }
}

static UdonValue angle(UdonCall *call) {
    const UdonVec axis = call->count == 3 ? arg(call, 2) : (UdonVec){{0, 0, call->variant, 0}};
    const double side = udon_vec_dot(axis, udon_vec_cross(arg(call, 0), arg(call, 1)));
    return udon_single(udon_vec_angle(arg(call, 0), arg(call, 1)) /
                       (side < 0 ? -UDON_DEGREE : UDON_DEGREE));
}

static UdonValue clamp_magnitude(UdonCall *call) {
    const double now = udon_vec_length(arg(call, 0));
    const double limit = call->args[1].single;
    return own(call, udon_vec_scale(arg(call, 0), now > fabs(limit) ? limit / now : 1));
}

static UdonValue clamp(UdonCall *call) {
    UdonVec v = arg(call, 0);
    for (uint32_t i = 0; i < 4; i++) {
        v.at[i] = fmin(fmax(v.at[i], arg(call, 1).at[i]), arg(call, 2).at[i]);
    }
    return own(call, v);
}

static UdonVec move_towards(UdonVec from, UdonVec to, double step) {
    const double distance = udon_vec_length(udon_vec_add(to, from, -1));
    return distance == 0 || distance <= step ? to : udon_vec_lerp(from, to, step / distance);
}

static UdonValue move(UdonCall *call) {
    return own(call, move_towards(arg(call, 0), arg(call, 1), call->args[2].single));
}

// Slerp, SlerpUnclamped and RotateTowards.
static UdonValue turn(UdonCall *call) {
    const UdonVec a = arg(call, 0);
    const UdonVec b = arg(call, 1);
    const double t =
        call->variant == 0 ? udon_clamp(call->args[2].single, 0, 1) : call->args[2].single;
    const double from = udon_vec_length(a);
    const double to = udon_vec_length(b);
    const bool by_steps = call->count == 4;
    const double step = udon_single_or(call, 3, 0);
    if (from < 1e-5 || to < 1e-5) {
        return own(call, by_steps ? move_towards(a, b, step) : udon_vec_lerp(a, b, t));
    }
    const double apart = udon_vec_angle(a, b);
    const double size = from + (by_steps ? udon_clamp(to - from, -step, step) : (to - from) * t);
    const UdonVec rotation = udon_quat_about(
        udon_vec_axis(a, b), by_steps ? udon_clamp(t, -INFINITY, apart) : apart * t);
    return own(call, udon_vec_scale(udon_quat_rotate(rotation, a), size / from));
}

static UdonValue ortho_normalize(UdonCall *call) {
    const UdonVec normal = udon_vec_length(arg(call, 0)) > 1e-5 ? udon_vec_normalized(arg(call, 0))
                                                                : (UdonVec){{1, 0, 0, 0}};
    const UdonVec axis = udon_vec_axis(normal, arg(call, 1));
    if (call->count == 3) {
        udon_set(call, 2,
                 udon_vector3(udon_vec_scale(axis, udon_vec_dot(axis, arg(call, 2)) < 0 ? -1 : 1)));
    }
    udon_set(call, 1, udon_vector3(udon_vec_cross(axis, normal)));
    return udon_set(call, 0, udon_vector3(normal));
}

static UdonValue smooth_damp(UdonCall *call) {
    UdonVec velocity = arg(call, 2);
    const UdonVec next = udon_smooth_damp(call, arg(call, 0), arg(call, 1), &velocity);
    udon_set(call, 2, udon_vec_value(udon_owner_kind(call), velocity));
    return own(call, next);
}

bool udon_vector_family(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"get_x get_y get_z get_w get_r get_g get_b get_a get_Item", ".?i", get},
        {"set_x set_y set_z set_w set_r set_g set_b set_a set_Item", ".n|.in", set},
        {"ctor Set", "nn?nn>@|.nn?nn", create},
        {"get_zero get_one get_right get_left get_up get_down get_forward get_back get_identity "
         "get_positiveInfinity get_negativeInfinity",
         "", constant},
        {"get_kEpsilon get_kEpsilonNormalSqrt", "", epsilon},
        {"op_Addition op_Subtraction op_Division Min Max op_Multiply Scale", "@@|@n|n@|.@",
         combine},
        {"op_Equality op_Inequality", "@@", equality},
        {"FloorToInt CeilToInt RoundToInt op_Implicit op_Explicit", "@>o|2>o|3>o|4>o", convert},
        {"Lerp LerpUnclamped", "@@f", lerp},
        {"get_magnitude Magnitude Distance get_sqrMagnitude SqrMagnitude", ".|@?@", length},
        {"Dot", "@@", dot},
        {"op_UnaryNegation Perpendicular get_normalized Normalize", ".|@", of_one},
        {"Cross Project ProjectOnPlane Reflect", "@@", of_two},
        {"Angle SignedAngle", "@@?@", angle},
        {"ClampMagnitude", "@f", clamp_magnitude},
        {"Clamp", ".@@", clamp},
        {"MoveTowards", "@@f", move},
        {"Slerp SlerpUnclamped RotateTowards", "33f?f", turn},
        {"OrthoNormalize", "3&3&?3&", ortho_normalize},
        {"SmoothDamp", "@@@&f?ff", smooth_damp},
    };
    const UdonKind kind = external->owner->kind;
    return kind >= UDON_VECTOR2 && kind <= UDON_COLOR32 && kind != UDON_PLANE &&
           kind != UDON_LAYER_MASK && UDON_BIND(external, methods);
}
