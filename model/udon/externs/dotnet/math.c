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

typedef enum Unary {
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    SINH,
    COSH,
    TANH,
    EXP,
    LOG,
    LOG10,
    SQRT,
    ABS
} Unary;

static UdonValue unary(UdonCall *call) {
    static double (*const functions[])(double) = {
        [SIN] = udon_sin,   [COS] = udon_cos,   [TAN] = udon_tan,   [ASIN] = udon_asin,
        [ACOS] = udon_acos, [ATAN] = udon_atan, [SINH] = udon_sinh, [COSH] = udon_cosh,
        [TANH] = udon_tanh, [EXP] = udon_exp,   [LOG] = udon_log,   [LOG10] = udon_log10,
        [SQRT] = sqrt,      [ABS] = fabs,
    };
    return result(call, functions[call->variant](udon_real_of(call->args[0])));
}

typedef enum Rounding {
    FLOOR,
    CEILING,
    NEAREST,
    TRUNCATE
} Rounding;

static UdonValue to_whole(UdonCall *call) {
    static double (*const functions[])(double) = {
        [FLOOR] = floor,
        [CEILING] = ceil,
        [NEAREST] = rint,
        [TRUNCATE] = trunc,
    };
    return result(call, functions[call->variant](udon_real_of(call->args[0])));
}

static double log_in_base(double x, double base) {
    return base == 1 || (x != 1 && (base == 0 || base == INFINITY)) ? NAN
                                                                    : udon_log(x) / udon_log(base);
}

typedef enum Binary {
    POW,
    ATAN2,
    LOG_IN_BASE,
    REMAINDER
} Binary;

static UdonValue binary(UdonCall *call) {
    static double (*const functions[])(double, double) = {
        [POW] = udon_pow,
        [ATAN2] = udon_atan2,
        [LOG_IN_BASE] = log_in_base,
        [REMAINDER] = remainder,
    };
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

typedef enum Extreme {
    LEAST,
    GREATEST
} Extreme;

static UdonValue extreme(UdonCall *call) {
    const UdonValue a = call->args[0];
    const UdonValue b = call->args[1];
    if (is_nan(a) || is_nan(b)) {
        return is_nan(a) ? a : b;
    }
    return udon_compare(call, a, b) * (call->variant == LEAST ? -1 : 1) > 0 ? a : b;
}

typedef enum Constant {
    PI,
    EULER,
    DEGREE,
    RADIAN,
    EPSILON,
    PLUS_INFINITY,
    MINUS_INFINITY
} Constant;

static UdonValue constant(UdonCall *call) {
    static const double values[] = {
        [PI] = UDON_PI,
        [EULER] = 2.718281828459045,
        [DEGREE] = (float)UDON_PI / 180,
        [RADIAN] = 1 / ((float)UDON_PI / 180),
        [EPSILON] = 0x1p-149,
        [PLUS_INFINITY] = INFINITY,
        [MINUS_INFINITY] = -INFINITY,
    };
    return result(call, values[call->variant]);
}

static const UdonRow shared_rows[] = {
    {"Sin", "d>n|f>n", .run = unary, .variant = SIN},
    {"Cos", "d>n|f>n", .run = unary, .variant = COS},
    {"Tan", "d>n|f>n", .run = unary, .variant = TAN},
    {"Asin", "d>n|f>n", .run = unary, .variant = ASIN},
    {"Acos", "d>n|f>n", .run = unary, .variant = ACOS},
    {"Atan", "d>n|f>n", .run = unary, .variant = ATAN},
    {"Sinh", "d>n|f>n", .run = unary, .variant = SINH},
    {"Cosh", "d>n|f>n", .run = unary, .variant = COSH},
    {"Tanh", "d>n|f>n", .run = unary, .variant = TANH},
    {"Exp", "d>n|f>n", .run = unary, .variant = EXP},
    {"Log", "d>n|f>n", .run = unary, .variant = LOG},
    {"Log10", "d>n|f>n", .run = unary, .variant = LOG10},
    {"Sqrt", "d>n|f>n", .run = unary, .variant = SQRT},
    {"Abs", "d>n|f>n", .run = unary, .variant = ABS},
    {"Floor", "d>n|f>n", .run = to_whole, .variant = FLOOR},
    {"Ceil", "d>n|f>n", .run = to_whole, .variant = CEILING},
    {"Round", "d>n|f>n", .run = to_whole, .variant = NEAREST},
    {"FloorToInt", "d>n|f>n", .run = to_whole, .variant = FLOOR},
    {"CeilToInt", "d>n|f>n", .run = to_whole, .variant = CEILING},
    {"RoundToInt", "d>n|f>n", .run = to_whole, .variant = NEAREST},
    {"Truncate", "d>n|f>n", .run = to_whole, .variant = TRUNCATE},
    {"Ceiling", "d>n|f>n", .run = to_whole, .variant = CEILING},
    {"Pow", "dd>n|ff>n", .run = binary, .variant = POW},
    {"Atan2", "dd>n|ff>n", .run = binary, .variant = ATAN2},
    {"Log", "dd>n|ff>n", .run = binary, .variant = LOG_IN_BASE},
    {"IEEERemainder", "dd>n|ff>n", .run = binary, .variant = REMAINDER},
    {"Abs", "z", .run = integer_abs},
    {"get_PI", ">n", .run = constant, .variant = PI},
    {"get_E", ">n", .run = constant, .variant = EULER},
    {"get_Deg2Rad", ">n", .run = constant, .variant = DEGREE},
    {"get_Rad2Deg", ">n", .run = constant, .variant = RADIAN},
    {"get_Epsilon", ">n", .run = constant, .variant = EPSILON},
    {"get_Infinity", ">n", .run = constant, .variant = PLUS_INFINITY},
    {"get_NegativeInfinity", ">n", .run = constant, .variant = MINUS_INFINITY},
};

static const UdonRow math_rows[] = {
    {"Round", "di?e|de", .run = round_places},
    {"Sign", "n|m", .run = sign},
    {"Min", "nn|mm", .run = extreme, .variant = LEAST},
    {"Max", "nn|mm", .run = extreme, .variant = GREATEST},
};

const UdonTable udon_math_tables[] = {
    {"SystemMath UnityEngineMathf", UDON_ROWS(shared_rows)},
    {"SystemMath", UDON_ROWS(math_rows)},
    {0},
};
