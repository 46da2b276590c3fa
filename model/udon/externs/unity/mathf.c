// What Unity's Mathf has beyond System.Math.
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

#include <math.h>

UdonVec udon_smooth_damp(UdonCall *call, UdonVec from, UdonVec to, UdonVec *velocity) {
    const UdonHost *host = call->machine->host;
    if (call->count < 6 && (host == NULL || host->delta_time == NULL)) {
        udon_cannot_answer(call, "the host has no frame time");
    }
    const double delta = call->count < 6 ? host->delta_time(call) : call->args[5].single;
    const double time = udon_clamp(call->args[3].single, 1e-4, INFINITY);
    const double omega = 2 / time;
    const double x = omega * delta;
    const double decay = 1 / (1 + x + 0.48 * x * x + 0.235 * x * x * x);
    const UdonVec gap = udon_vec_add(from, to, -1);
    const double reach = udon_single_or(call, 4, INFINITY) * time;
    const UdonVec change =
        udon_vec_scale(gap, udon_vec_length(gap) > reach ? reach / udon_vec_length(gap) : 1);
    const UdonVec push = udon_vec_scale(udon_vec_add(*velocity, change, omega), delta);
    const UdonVec next =
        udon_vec_add(udon_vec_add(from, change, -1), udon_vec_add(change, push, 1), decay);
    const bool overshoots = udon_vec_dot(gap, udon_vec_add(next, to, -1)) < 0;
    *velocity = udon_vec_scale(udon_vec_add(*velocity, push, -omega), overshoots ? 0 : decay);
    return overshoots ? to : next;
}

// The quotient is rounded as a float's would be, since the floor can turn on its last bit.
static double repeat(double t, double length) {
    return udon_clamp(t - floor((double)udon_round(t / length)) * length, 0, length);
}

static double delta_angle(double from, double to) {
    const double delta = repeat(to - from, 360);
    return delta > 180 ? delta - 360 : delta;
}

static double move_towards(double from, double to, double step) {
    return fabs(to - from) <= step ? to : from + (to >= from ? step : -step);
}

typedef enum OfOne {
    CLAMP01,
    SIGN,
    TO_LINEAR,
    TO_GAMMA
} OfOne;

static UdonValue of_one(UdonCall *call) {
    const double x = call->args[0].single;
    switch (call->variant) {
    case CLAMP01: return udon_single(udon_clamp(x, 0, 1));
    case SIGN: return udon_single(x >= 0 ? 1 : -1);
    case TO_LINEAR: return udon_single(udon_to_linear(x));
    default: return udon_single(udon_to_gamma(x));
    }
}

typedef enum OfTwo {
    REPEAT,
    PING_PONG,
    DELTA_ANGLE,
    APPROXIMATELY
} OfTwo;

static UdonValue of_two(UdonCall *call) {
    const double a = call->args[0].single;
    const double b = call->args[1].single;
    switch (call->variant) {
    case REPEAT: return udon_single(repeat(a, b));
    case PING_PONG: return udon_single(b - fabs(repeat(a, 2 * b) - b));
    case DELTA_ANGLE: return udon_single(delta_angle(a, b));
    default: return udon_bool(fabs(b - a) < fmax(1e-6 * fmax(fabs(a), fabs(b)), 0x1p-146));
    }
}

typedef enum OfThree {
    LERP,
    LERP_UNCLAMPED,
    LERP_ANGLE,
    INVERSE_LERP,
    SMOOTH_STEP,
    MOVE_TOWARDS,
    MOVE_TOWARDS_ANGLE
} OfThree;

static UdonValue of_three(UdonCall *call) {
    const double a = call->args[0].single;
    const double b = call->args[1].single;
    const double c = call->args[2].single;
    const double t = udon_clamp(c, 0, 1);
    switch (call->variant) {
    case LERP: return udon_single(a + (b - a) * t);
    case LERP_UNCLAMPED: return udon_single(a + (b - a) * c);
    case LERP_ANGLE: return udon_single(a + delta_angle(a, b) * t);
    case INVERSE_LERP: return udon_single(a != b ? udon_clamp((c - a) / (b - a), 0, 1) : 0);
    case SMOOTH_STEP: return udon_single(a + (b - a) * t * t * (3 - 2 * t));
    case MOVE_TOWARDS: return udon_single(move_towards(a, b, c));
    default:
        return udon_single(fabs(delta_angle(a, b)) < c ? b
                                                       : move_towards(a, a + delta_angle(a, b), c));
    }
}

static UdonValue clamp(UdonCall *call) {
    const double x = udon_real_of(call->args[0]);
    return call->args[x < udon_real_of(call->args[1])   ? 1
                      : x > udon_real_of(call->args[2]) ? 2
                                                        : 0];
}

typedef enum Extreme {
    LEAST,
    GREATEST
} Extreme;

static bool beats(const UdonCall *call, UdonValue a, UdonValue b) {
    return call->variant == LEAST ? udon_real_of(a) < udon_real_of(b)
                                  : udon_real_of(a) > udon_real_of(b);
}

static UdonValue extreme(UdonCall *call) {
    return call->args[!beats(call, call->args[0], call->args[1])];
}

static UdonValue extreme_of_array(UdonCall *call) {
    const UdonValue array = call->args[0];
    if (array.type == NULL) {
        udon_throw_null_reference(call);
    }
    udon_charge(call, array.array.length);
    UdonValue best = udon_default(array.type->element);
    for (int64_t i = 0; i < array.array.length; i++) {
        best =
            i == 0 || beats(call, udon_array_get(array, i), best) ? udon_array_get(array, i) : best;
    }
    return best;
}

typedef enum Power {
    NEXT_POWER,
    CLOSEST_POWER,
    IS_POWER
} Power;

static UdonValue power_of_two(UdonCall *call) {
    const int64_t x = call->args[0].integer;
    int64_t next = x > 0;
    while (next < x) {
        next *= 2;
    }
    return call->variant == IS_POWER
               ? udon_bool((uint32_t)(x & (x - 1)) == 0)
               : udon_int(call->variant == CLOSEST_POWER && x - next / 2 < next - x ? next / 2
                                                                                    : next);
}

typedef enum Damping {
    ON_A_LINE,
    ON_A_CIRCLE
} Damping;

static UdonValue smooth_damp(UdonCall *call) {
    const double from = call->args[0].single;
    const double to = call->variant == ON_A_LINE ? call->args[1].single
                                                 : from + delta_angle(from, call->args[1].single);
    UdonVec velocity = {{call->args[2].single, 0, 0, 0}};
    const UdonVec next =
        udon_smooth_damp(call, (UdonVec){{from, 0, 0, 0}}, (UdonVec){{to, 0, 0, 0}}, &velocity);
    udon_set(call, 2, udon_single(velocity.x));
    return udon_single(next.x);
}

static const UdonRow rows[] = {
    {"Clamp01", "f", .run = of_one, .variant = CLAMP01},
    {"Sign", "f", .run = of_one, .variant = SIGN},
    {"GammaToLinearSpace", "f", .run = of_one, .variant = TO_LINEAR},
    {"LinearToGammaSpace", "f", .run = of_one, .variant = TO_GAMMA},
    {"Repeat", "ff", .run = of_two, .variant = REPEAT},
    {"PingPong", "ff", .run = of_two, .variant = PING_PONG},
    {"DeltaAngle", "ff", .run = of_two, .variant = DELTA_ANGLE},
    {"Approximately", "ff", .run = of_two, .variant = APPROXIMATELY},
    {"Lerp", "fff", .run = of_three, .variant = LERP},
    {"LerpUnclamped", "fff", .run = of_three, .variant = LERP_UNCLAMPED},
    {"LerpAngle", "fff", .run = of_three, .variant = LERP_ANGLE},
    {"InverseLerp", "fff", .run = of_three, .variant = INVERSE_LERP},
    {"SmoothStep", "fff", .run = of_three, .variant = SMOOTH_STEP},
    {"MoveTowards", "fff", .run = of_three, .variant = MOVE_TOWARDS},
    {"MoveTowardsAngle", "fff", .run = of_three, .variant = MOVE_TOWARDS_ANGLE},
    {"Clamp", "fff|iii", .run = clamp},
    {"Min", "ff|ii", .run = extreme, .variant = LEAST},
    {"Max", "ff|ii", .run = extreme, .variant = GREATEST},
    {"Min", "F|I", .run = extreme_of_array, .variant = LEAST, .effects = UDON_READS},
    {"Max", "F|I", .run = extreme_of_array, .variant = GREATEST, .effects = UDON_READS},
    {"NextPowerOfTwo", "i", .run = power_of_two, .variant = NEXT_POWER},
    {"ClosestPowerOfTwo", "i", .run = power_of_two, .variant = CLOSEST_POWER},
    {"IsPowerOfTwo", "i", .run = power_of_two, .variant = IS_POWER},
    {"SmoothDamp", "fff&f?ff", .run = smooth_damp, .variant = ON_A_LINE},
    {"SmoothDampAngle", "fff&f?ff", .run = smooth_damp, .variant = ON_A_CIRCLE},
};

const UdonTable udon_mathf_tables[] = {
    {"UnityEngineMathf", UDON_ROWS(rows)},
    {0},
};
