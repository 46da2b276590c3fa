// System.Math, and what Mathf shares with it.
#include "model/udon/externs/families.h"
#include "model/udon/vm/elementary.h"

#include <math.h>

static UdonValue result(const UdonCall *call, double number) {
    switch (call->external->result->kind) {
    case UDON_SINGLE: return udon_single(number);
    case UDON_DOUBLE: return udon_double(number);
    default: return udon_int(udon_truncate(number));
    }
}

static UdonValue unary(UdonCall *call) {
    static double (*const functions[])(double) = {
        udon_sin,  udon_cos,  udon_tan, udon_asin, udon_acos,  udon_atan, udon_sinh,
        udon_cosh, udon_tanh, udon_exp, udon_log,  udon_log10, sqrt,      fabs};
    return result(call, functions[call->variant](udon_real_of(call->args[0])));
}

static UdonValue to_whole(UdonCall *call) {
    static double (*const functions[])(double) = {floor, ceil, rint,  floor,
                                                  ceil,  rint, trunc, ceil};
    return result(call, functions[call->variant](udon_real_of(call->args[0])));
}

static double log_in_base(double x, double base) {
    return base == 1 || (x != 1 && (base == 0 || base == INFINITY)) ? NAN
                                                                    : udon_log(x) / udon_log(base);
}

static UdonValue binary(UdonCall *call) {
    static double (*const functions[])(double, double) = {udon_pow, udon_atan2, log_in_base,
                                                          remainder};
    return result(
        call, functions[call->variant](udon_real_of(call->args[0]), udon_real_of(call->args[1])));
}

static UdonValue round_places(UdonCall *call) {
    const bool has_places = call->external->inputs[1].type->kind == UDON_INT32;
    const double scale =
        udon_pow(10, has_places ? (double)udon_within(call, call->args[1].integer, 0, 15) : 0);
    const uint64_t away = (uint64_t)udon_integer_or(call, has_places ? 2 : 1, 0);
    if (away > 1) {
        udon_throw_bad_argument(call, "the mode of rounding is not valid");
    }
    const double x = call->args[0].real;
    return udon_double(fabs(x) < 1e16 ? (away ? round : rint)(x * scale) / scale : x);
}

static UdonValue integer_abs(UdonCall *call) {
    const UdonValue x = call->args[0];
    const UdonValue positive =
        udon_integer(x.type->kind, (int64_t)(x.integer < 0 ? 0 - x.bits[0] : x.bits[0]));
    if (positive.integer < 0) {
        udon_throw_overflow(call);
    }
    return positive;
}

static bool is_nan(UdonValue value) {
    return udon_is_real(udon_kind(value)) && isnan(udon_real_of(value));
}

static UdonValue sign(UdonCall *call) {
    if (is_nan(call->args[0])) {
        udon_throw(call, "ArithmeticException", "NaN has no sign");
    }
    return udon_int(
        udon_order(udon_compare(call, call->args[0], udon_default(call->args[0].type)), 0));
}

static UdonValue extreme(UdonCall *call) {
    const UdonValue a = call->args[0];
    const UdonValue b = call->args[1];
    if (is_nan(a) || is_nan(b)) {
        return is_nan(a) ? a : b;
    }
    return udon_compare(call, a, b) * (call->variant == 0 ? -1 : 1) > 0 ? a : b;
}

static UdonValue constant(UdonCall *call) {
    static const double values[] = {
        UDON_PI,  2.718281828459045, (float)UDON_PI / 180, 1 / ((float)UDON_PI / 180), 0x1p-149,
        INFINITY, -INFINITY};
    return result(call, values[call->variant]);
}

bool udon_math_family(UdonExtern *external) {
    static const UdonMethod shared[] = {
        {"Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Exp Log Log10 Sqrt Abs", "d>n|f>n", unary},
        {"Floor Ceil Round FloorToInt CeilToInt RoundToInt Truncate Ceiling", "d>n|f>n", to_whole},
        {"Pow Atan2 Log IEEERemainder", "dd>n|ff>n", binary},
        {"Abs", "z", integer_abs},
        {"get_PI get_E get_Deg2Rad get_Rad2Deg get_Epsilon get_Infinity get_NegativeInfinity", ">n",
         constant},
    };
    static const UdonMethod own[] = {
        {"Round", "di?e|de", round_places}, {"Sign", "n|m", sign}, {"Min Max", "nn|mm", extreme}};
    return (udon_owned_by(external, "SystemMath UnityEngineMathf") &&
            UDON_BIND(external, shared)) ||
           (udon_owned_by(external, "SystemMath") && UDON_BIND(external, own));
}
