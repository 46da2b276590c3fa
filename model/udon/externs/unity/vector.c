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

typedef enum Component {
    X,
    Y,
    Z,
    W
} Component;

static UdonValue get(UdonCall *call) {
    return udon_component(call->args[0],
                          checked_index(call, udon_integer_or(call, 1, call->variant)));
}

static UdonValue set(UdonCall *call) {
    UdonVec v = arg(call, 0);
    v.at[checked_index(call, call->count == 3 ? call->args[1].integer : call->variant)] =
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

typedef enum Constant {
    ZERO,
    ONE,
    RIGHT,
    LEFT,
    UP,
    DOWN,
    FORWARD,
    BACK,
    IDENTITY,
    PLUS_INFINITY,
    MINUS_INFINITY
} Constant;

static UdonValue constant(UdonCall *call) {
    static const UdonVec values[] = {
        [ZERO] = {{0, 0, 0, 0}},
        [ONE] = {{1, 1, 1, 1}},
        [RIGHT] = {{1, 0, 0, 0}},
        [LEFT] = {{-1, 0, 0, 0}},
        [UP] = {{0, 1, 0, 0}},
        [DOWN] = {{0, -1, 0, 0}},
        [FORWARD] = {{0, 0, 1, 0}},
        [BACK] = {{0, 0, -1, 0}},
        [IDENTITY] = {{0, 0, 0, 1}},
        [PLUS_INFINITY] = {{INFINITY, INFINITY, INFINITY, INFINITY}},
        [MINUS_INFINITY] = {{-INFINITY, -INFINITY, -INFINITY, -INFINITY}},
    };
    return own(call, values[call->variant]);
}

typedef enum Epsilon {
    EPSILON,
    EPSILON_NORMAL_SQRT
} Epsilon;

static UdonValue epsilon(UdonCall *call) {
    return udon_single(call->variant == EPSILON_NORMAL_SQRT       ? 1e-15
                       : udon_owner_kind(call) == UDON_QUATERNION ? 1e-6
                                                                  : 1e-5);
}

typedef enum Operation {
    ADD,
    SUBTRACT,
    DIVIDE,
    MIN,
    MAX,
    MULTIPLY
} Operation;

static double combine_reals(int32_t variant, double a, double b) {
    switch (variant) {
    case ADD: return a + b;
    case SUBTRACT: return a - b;
    case DIVIDE: return a / b;
    case MIN: return a < b ? a : b;
    case MAX: return a > b ? a : b;
    default: return a * b;
    }
}

static double combine_ints(UdonCall *call, int64_t a, int64_t b) {
    if (call->variant == DIVIDE && b == 0) {
        udon_throw(call, "DivideByZeroException", "an integer is divided by zero");
    }
    const int64_t results[] = {
        [ADD] = a + b,         [SUBTRACT] = a - b,    [DIVIDE] = b != 0 ? a / b : 0,
        [MIN] = a < b ? a : b, [MAX] = a > b ? a : b, [MULTIPLY] = a * b,
    };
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

typedef enum Rounding {
    FLOOR,
    CEILING,
    NEAREST,
    UNROUNDED
} Rounding;

static UdonValue convert(UdonCall *call) {
    const UdonKind kind = call->external->result->kind;
    if (kind < UDON_VECTOR2 || kind > UDON_COLOR32) {
        udon_cannot_answer(call, "the result is no vector");
    }
    static double (*const roundings[])(double) = {
        [FLOOR] = floor,
        [CEILING] = ceil,
        [NEAREST] = rint,
    };
    UdonVec v = arg(call, 0);
    for (uint32_t i = 0; call->variant != UNROUNDED && i < 4; i++) {
        v.at[i] = roundings[call->variant](v.at[i]);
    }
    return udon_vec_value(kind, v);
}

typedef enum Clamping {
    CLAMPED,
    UNCLAMPED
} Clamping;

static UdonValue lerp(UdonCall *call) {
    const double t = call->args[2].single;
    return own(call, udon_vec_lerp(arg(call, 0), arg(call, 1),
                                   call->variant == CLAMPED ? udon_clamp(t, 0, 1) : t));
}

typedef enum Measure {
    LENGTH,
    SQUARE
} Measure;

static UdonValue length(UdonCall *call) {
    const UdonVec v =
        call->count == 2 ? udon_vec_add(arg(call, 0), arg(call, 1), -1) : arg(call, 0);
    if (call->variant == LENGTH) {
        return udon_single(udon_vec_length(v));
    }
    const double square = udon_vec_dot(v, v);
    return udon_owner_kind(call) >= UDON_VECTOR2INT ? udon_int((int64_t)fmod(square, 0x1p32))
                                                    : udon_single(square);
}

static UdonValue dot(UdonCall *call) {
    return udon_single(udon_vec_dot(arg(call, 0), arg(call, 1)));
}

typedef enum OfOne {
    NEGATED,
    PERPENDICULAR,
    NORMALIZED
} OfOne;

static UdonValue of_one(UdonCall *call) {
    const UdonVec v = arg(call, 0);
    return own(call, call->variant == NEGATED         ? udon_vec_scale(v, -1)
                     : call->variant == PERPENDICULAR ? (UdonVec){{-v.y, v.x, 0, 0}}
                                                      : udon_vec_normalized(v));
}

typedef enum OfTwo {
    CROSS,
    PROJECT,
    PROJECT_ON_PLANE,
    REFLECT
} OfTwo;

static UdonValue of_two(UdonCall *call) {
    const UdonVec a = arg(call, 0);
    const UdonVec b = arg(call, 1);
    const double share =
        udon_vec_dot(b, b) < 0x1p-149 ? 0 : udon_vec_dot(a, b) / udon_vec_dot(b, b);
    switch (call->variant) {
    case CROSS: return own(call, udon_vec_cross(a, b));
    case PROJECT: return own(call, udon_vec_scale(b, share));
    case PROJECT_ON_PLANE: return own(call, udon_vec_add(a, b, -share));
    default: return own(call, udon_vec_add(a, b, -2 * udon_vec_dot(a, b)));
    }
}

typedef enum Angle {
    UNSIGNED,
    SIGNED
} Angle;

static UdonValue angle(UdonCall *call) {
    const UdonVec axis =
        call->count == 3 ? arg(call, 2) : (UdonVec){{0, 0, call->variant == SIGNED, 0}};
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
        call->variant == CLAMPED ? udon_clamp(call->args[2].single, 0, 1) : call->args[2].single;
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

static bool is_vector(const UdonExtern *external) {
    const UdonKind kind = external->owner->kind;
    return kind >= UDON_VECTOR2 && kind <= UDON_COLOR32 && kind != UDON_PLANE &&
           kind != UDON_LAYER_MASK;
}

static const UdonRow rows[] = {
    {"get_x", ".", .run = get, .variant = X},
    {"get_y", ".", .run = get, .variant = Y},
    {"get_z", ".", .run = get, .variant = Z},
    {"get_w", ".", .run = get, .variant = W},
    {"get_r", ".", .run = get, .variant = X},
    {"get_g", ".", .run = get, .variant = Y},
    {"get_b", ".", .run = get, .variant = Z},
    {"get_a", ".", .run = get, .variant = W},
    {"get_Item", ".i", .run = get},
    {"set_x", ".n", .run = set, .variant = X},
    {"set_y", ".n", .run = set, .variant = Y},
    {"set_z", ".n", .run = set, .variant = Z},
    {"set_w", ".n", .run = set, .variant = W},
    {"set_r", ".n", .run = set, .variant = X},
    {"set_g", ".n", .run = set, .variant = Y},
    {"set_b", ".n", .run = set, .variant = Z},
    {"set_a", ".n", .run = set, .variant = W},
    {"set_Item", ".in", .run = set},
    {"ctor", "nn?nn>@|.nn?nn", .run = create},
    {"Set", "nn?nn>@|.nn?nn", .run = create},
    {"get_zero", "", .run = constant, .variant = ZERO},
    {"get_one", "", .run = constant, .variant = ONE},
    {"get_right", "", .run = constant, .variant = RIGHT},
    {"get_left", "", .run = constant, .variant = LEFT},
    {"get_up", "", .run = constant, .variant = UP},
    {"get_down", "", .run = constant, .variant = DOWN},
    {"get_forward", "", .run = constant, .variant = FORWARD},
    {"get_back", "", .run = constant, .variant = BACK},
    {"get_identity", "", .run = constant, .variant = IDENTITY},
    {"get_positiveInfinity", "", .run = constant, .variant = PLUS_INFINITY},
    {"get_negativeInfinity", "", .run = constant, .variant = MINUS_INFINITY},
    {"get_kEpsilon", "", .run = epsilon, .variant = EPSILON},
    {"get_kEpsilonNormalSqrt", "", .run = epsilon, .variant = EPSILON_NORMAL_SQRT},
    {"op_Addition", "@@|@n|n@|.@", .run = combine, .variant = ADD},
    {"op_Subtraction", "@@|@n|n@|.@", .run = combine, .variant = SUBTRACT},
    {"op_Division", "@@|@n|n@|.@", .run = combine, .variant = DIVIDE},
    {"Min", "@@|@n|n@|.@", .run = combine, .variant = MIN},
    {"Max", "@@|@n|n@|.@", .run = combine, .variant = MAX},
    {"op_Multiply", "@@|@n|n@|.@", .run = combine, .variant = MULTIPLY},
    {"Scale", "@@|@n|n@|.@", .run = combine, .variant = MULTIPLY},
    {"op_Equality", "@@", .run = equality, .variant = UDON_EQUAL},
    {"op_Inequality", "@@", .run = equality, .variant = UDON_UNEQUAL},
    {"FloorToInt", "@>o|2>o|3>o|4>o", .run = convert, .variant = FLOOR},
    {"CeilToInt", "@>o|2>o|3>o|4>o", .run = convert, .variant = CEILING},
    {"RoundToInt", "@>o|2>o|3>o|4>o", .run = convert, .variant = NEAREST},
    {"op_Implicit", "@>o|2>o|3>o|4>o", .run = convert, .variant = UNROUNDED},
    {"op_Explicit", "@>o|2>o|3>o|4>o", .run = convert, .variant = UNROUNDED},
    {"Lerp", "@@f", .run = lerp, .variant = CLAMPED},
    {"LerpUnclamped", "@@f", .run = lerp, .variant = UNCLAMPED},
    {"get_magnitude", ".|@?@", .run = length, .variant = LENGTH},
    {"Magnitude", ".|@?@", .run = length, .variant = LENGTH},
    {"Distance", ".|@?@", .run = length, .variant = LENGTH},
    {"get_sqrMagnitude", ".|@?@", .run = length, .variant = SQUARE},
    {"SqrMagnitude", ".|@?@", .run = length, .variant = SQUARE},
    {"Dot", "@@", .run = dot},
    {"op_UnaryNegation", ".|@", .run = of_one, .variant = NEGATED},
    {"Perpendicular", ".|@", .run = of_one, .variant = PERPENDICULAR},
    {"get_normalized", ".|@", .run = of_one, .variant = NORMALIZED},
    {"Normalize", ".|@", .run = of_one, .variant = NORMALIZED},
    {"Cross", "@@", .run = of_two, .variant = CROSS},
    {"Project", "@@", .run = of_two, .variant = PROJECT},
    {"ProjectOnPlane", "@@", .run = of_two, .variant = PROJECT_ON_PLANE},
    {"Reflect", "@@", .run = of_two, .variant = REFLECT},
    {"Angle", "@@?@", .run = angle, .variant = UNSIGNED},
    {"SignedAngle", "@@?@", .run = angle, .variant = SIGNED},
    {"ClampMagnitude", "@f", .run = clamp_magnitude},
    {"Clamp", ".@@", .run = clamp},
    {"MoveTowards", "@@f", .run = move},
    {"Slerp", "33f?f", .run = turn, .variant = CLAMPED},
    {"SlerpUnclamped", "33f?f", .run = turn, .variant = UNCLAMPED},
    {"RotateTowards", "33f?f", .run = turn, .variant = UNCLAMPED},
    {"OrthoNormalize", "3&3&?3&", .run = ortho_normalize},
    {"SmoothDamp", "@@@&f?ff", .run = smooth_damp},
};

const UdonTable udon_vector_tables[] = {
    {.covers = is_vector, UDON_ROWS(rows)},
    {0},
};
