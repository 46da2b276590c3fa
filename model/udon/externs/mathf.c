// What Unity's Mathf has beyond System.Math.
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

#include <math.h>

// The quotient is rounded as a float's would be, since the floor can turn on its last bit.
UdonVec udon_smooth_damp(UdonCall *call, UdonVec from, UdonVec to, UdonVec *velocity) {
    const UdonHost *host = call->machine->host;
    if (call->count < 6 && (host == NULL || host->delta_time == NULL)) {
        udon_unsupported(call, "the host has no frame time");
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

static UdonValue of_one(UdonCall *call) {
    const double x = call->args[0].single;
    switch (call->variant) {
    case 0: return udon_single(udon_clamp(x, 0, 1));
    case 1: return udon_single(x >= 0 ? 1 : -1);
    case 2: return udon_single(udon_to_linear(x));
    default: return udon_single(udon_to_gamma(x));
    }
}

static UdonValue of_two(UdonCall *call) {
    const double a = call->args[0].single;
    const double b = call->args[1].single;
    switch (call->variant) {
    case 0: return udon_single(repeat(a, b));
    case 1: return udon_single(b - fabs(repeat(a, 2 * b) - b));
    case 2: return udon_single(delta_angle(a, b));
    default: return udon_bool(fabs(b - a) < fmax(1e-6 * fmax(fabs(a), fabs(b)), 0x1p-146));
    }
}

static UdonValue of_three(UdonCall *call) {
    const double a = call->args[0].single;
    const double b = call->args[1].single;
    const double c = call->args[2].single;
    const double t = udon_clamp(c, 0, 1);
    switch (call->variant) {
    case 0: return udon_single(a + (b - a) * t);
    case 1: return udon_single(a + (b - a) * c);
    case 2: return udon_single(a + delta_angle(a, b) * t);
    case 3: return udon_single(a != b ? udon_clamp((c - a) / (b - a), 0, 1) : 0);
    case 4: return udon_single(a + (b - a) * t * t * (3 - 2 * t));
    case 5: return udon_single(move_towards(a, b, c));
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

static bool beats(const UdonCall *call, UdonValue a, UdonValue b) {
    return call->variant == 0 ? udon_real_of(a) < udon_real_of(b)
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

static UdonValue power_of_two(UdonCall *call) {
    const int64_t x = call->args[0].integer;
    int64_t next = x > 0;
    while (next < x) {
        next *= 2;
    }
    return call->variant == 2
               ? udon_bool((uint32_t)(x & (x - 1)) == 0)
               : udon_int(call->variant == 1 && x - next / 2 < next - x ? next / 2 : next);
}

static UdonValue smooth_damp(UdonCall *call) {
    const double from = call->args[0].single;
    const double to =
        call->variant == 0 ? call->args[1].single : from + delta_angle(from, call->args[1].single);
    UdonVec velocity = {{call->args[2].single, 0, 0, 0}};
    const UdonVec next =
        udon_smooth_damp(call, (UdonVec){{from, 0, 0, 0}}, (UdonVec){{to, 0, 0, 0}}, &velocity);
    udon_set(call, 2, udon_single(velocity.x));
    return udon_single(next.x);
}

bool udon_mathf_family(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"Clamp01 Sign GammaToLinearSpace LinearToGammaSpace", "f", of_one},
        {"Repeat PingPong DeltaAngle Approximately", "ff", of_two},
        {"Lerp LerpUnclamped LerpAngle InverseLerp SmoothStep MoveTowards MoveTowardsAngle", "fff",
         of_three},
        {"Clamp", "fff|iii", clamp},
        {"Min Max", "ff|ii", extreme},
        {"Min Max", "F|I", extreme_of_array},
        {"NextPowerOfTwo ClosestPowerOfTwo IsPowerOfTwo", "i", power_of_two},
        {"SmoothDamp SmoothDampAngle", "fff&f?ff", smooth_damp},
    };
    return udon_owned_by(external, "UnityEngineMathf") && UDON_BIND(external, methods);
}
