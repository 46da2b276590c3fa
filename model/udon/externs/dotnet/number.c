// Operators and constants of Boolean, Char and the binary numbers. Integers wrap around.
#include "model/udon/externs/families.h"

#include <float.h>
#include <math.h>

typedef enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER
} Operation;

static UdonValue integer_result(const UdonCall *call, uint64_t bits) {
    const UdonKind kind = call->external->result->kind;
    return kind == UDON_INT32 ? udon_int((int64_t)bits) : udon_integer(kind, (int64_t)bits);
}

static uint64_t divide(UdonCall *call) {
    const int64_t a = call->args[0].integer;
    const int64_t b = call->args[1].integer;
    if (b == 0) {
        udon_throw(call, "DivideByZeroException", "an integer is divided by zero");
    }
    if (udon_owner_kind(call) == UDON_UINT64) {
        return call->variant == DIVIDE ? (uint64_t)a / (uint64_t)b : (uint64_t)a % (uint64_t)b;
    }
    if (b == -1 && a == (udon_owner_kind(call) == UDON_INT64 ? INT64_MIN : INT32_MIN)) {
        udon_throw_overflow(call);
    }
    return (uint64_t)(call->variant == DIVIDE ? a / b : a % b);
}

static UdonValue integer_arithmetic(UdonCall *call) {
    const uint64_t a = call->args[0].bits[0];
    const uint64_t b = call->args[1].bits[0];
    switch (call->variant) {
    case ADD: return integer_result(call, a + b);
    case SUBTRACT: return integer_result(call, a - b);
    case MULTIPLY: return integer_result(call, a * b);
    default: return integer_result(call, divide(call));
    }
}

typedef enum Bitwise {
    AND,
    OR,
    XOR
} Bitwise;

static UdonValue bitwise(UdonCall *call) {
    const uint64_t a = call->args[0].bits[0];
    const uint64_t b = call->args[1].bits[0];
    const uint64_t results[] = {
        [AND] = a & b,
        [OR] = a | b,
        [XOR] = a ^ b,
    };
    return integer_result(call, results[call->variant]);
}

typedef enum Shift {
    LEFT,
    RIGHT
} Shift;

static UdonValue shift(UdonCall *call) {
    const UdonValue a = call->args[0];
    const uint64_t by = call->args[1].bits[0] & (a.type->packed_size == 8 ? 63 : 31);
    if (call->variant == LEFT) {
        return integer_result(call, a.bits[0] << by);
    }
    const bool negative = udon_is_signed(a.type->kind) && a.integer < 0;
    return integer_result(call, negative ? ~(~a.bits[0] >> by) : a.bits[0] >> by);
}

static UdonValue integer_relation(UdonCall *call) {
    const uint64_t flip = udon_owner_kind(call) == UDON_UINT64 ? UINT64_C(1) << 63 : 0;
    return udon_relation(call, udon_order((int64_t)(call->args[0].bits[0] ^ flip),
                                          (int64_t)(call->args[1].bits[0] ^ flip)));
}

static UdonValue integer_negate(UdonCall *call) {
    return integer_result(call, 0 - call->args[0].bits[0]);
}

static UdonValue logical_not(UdonCall *call) {
    return udon_bool(!call->args[0].integer);
}

typedef enum Constant {
    LEAST,
    GREATEST,
    EPSILON,
    NOT_A_NUMBER,
    PLUS_INFINITY,
    MINUS_INFINITY
} Constant;

static UdonValue integer_limit(UdonCall *call) {
    const UdonType *type = call->external->owner;
    const uint64_t least =
        udon_is_signed(type->kind) ? UINT64_C(1) << (8 * type->packed_size - 1) : 0;
    return udon_integer(type->kind, (int64_t)(least - (call->variant == GREATEST)));
}

static UdonValue truth_name(UdonCall *call) {
    return udon_from_utf8(udon_arena(call), call->variant ? "True" : "False");
}

static UdonValue real_result(const UdonCall *call, double number) {
    return udon_owner_kind(call) == UDON_SINGLE ? udon_single(number) : udon_double(number);
}

// A double has more than twice a float's digits, so rounding twice gives the float result.
static UdonValue real_arithmetic(UdonCall *call) {
    const double a = udon_real_of(call->args[0]);
    const double b = udon_real_of(call->args[1]);
    switch (call->variant) {
    case ADD: return real_result(call, a + b);
    case SUBTRACT: return real_result(call, a - b);
    case MULTIPLY: return real_result(call, a * b);
    case DIVIDE: return real_result(call, a / b);
    default: return real_result(call, fmod(a, b));
    }
}

static UdonValue real_relation(UdonCall *call) {
    const double a = udon_real_of(call->args[0]);
    const double b = udon_real_of(call->args[1]);
    return isunordered(a, b) ? udon_bool(call->variant == UDON_UNEQUAL)
                             : udon_relation(call, (a > b) - (a < b));
}

static UdonValue real_negate(UdonCall *call) {
    return real_result(call, -udon_real_of(call->args[0]));
}

typedef enum Class {
    IS_NAN,
    IS_INFINITE,
    IS_PLUS_INFINITY,
    IS_MINUS_INFINITY,
    IS_FINITE
} Class;

static UdonValue classify(UdonCall *call) {
    const double x = udon_real_of(call->args[0]);
    const bool answers[] = {
        [IS_NAN] = isnan(x),
        [IS_INFINITE] = isinf(x),
        [IS_PLUS_INFINITY] = x == INFINITY,
        [IS_MINUS_INFINITY] = x == -INFINITY,
        [IS_FINITE] = isfinite(x),
    };
    return udon_bool(answers[call->variant]);
}

static UdonValue real_constant(UdonCall *call) {
    static const double values[][2] = {
        [LEAST] = {-FLT_MAX, -DBL_MAX},         [GREATEST] = {FLT_MAX, DBL_MAX},
        [EPSILON] = {0x1p-149, 0x1p-1074},      [NOT_A_NUMBER] = {NAN, NAN},
        [PLUS_INFINITY] = {INFINITY, INFINITY}, [MINUS_INFINITY] = {-INFINITY, -INFINITY},
    };
    return real_result(call, values[call->variant][udon_owner_kind(call) == UDON_DOUBLE]);
}

static bool is_integer(const UdonExtern *external) {
    const UdonKind kind = external->owner->kind;
    return udon_is_integer(kind);
}

static const UdonRow boolean_rows[] = {
    {"op_LogicalAnd", "bb>b", .run = bitwise, .variant = AND},
    {"op_LogicalOr", "bb>b", .run = bitwise, .variant = OR},
    {"op_LogicalXor", "bb>b", .run = bitwise, .variant = XOR},
    {"op_ConditionalAnd", "bb>b", .run = bitwise, .variant = AND},
    {"op_ConditionalOr", "bb>b", .run = bitwise, .variant = OR},
    {"op_ConditionalXor", "bb>b", .run = bitwise, .variant = XOR},
    {"op_Equality", "bb", .run = integer_relation, .variant = UDON_EQUAL},
    {"op_Inequality", "bb", .run = integer_relation, .variant = UDON_UNEQUAL},
    {"op_UnaryNegation", "b", .run = logical_not},
    {"get_FalseString", "", .run = truth_name, .variant = false},
    {"get_TrueString", "", .run = truth_name, .variant = true},
};

static const UdonRow integer_rows[] = {
    {"op_Addition", "@@>z", .run = integer_arithmetic, .variant = ADD},
    {"op_Subtraction", "@@>z", .run = integer_arithmetic, .variant = SUBTRACT},
    {"op_Multiplication", "@@>z", .run = integer_arithmetic, .variant = MULTIPLY},
    {"op_Division", "@@>z", .run = integer_arithmetic, .variant = DIVIDE},
    {"op_Remainder", "@@>z", .run = integer_arithmetic, .variant = REMAINDER},
    {"op_LogicalAnd", "@@>z", .run = bitwise, .variant = AND},
    {"op_LogicalOr", "@@>z", .run = bitwise, .variant = OR},
    {"op_LogicalXor", "@@>z", .run = bitwise, .variant = XOR},
    {"op_LeftShift", "@z>z", .run = shift, .variant = LEFT},
    {"op_RightShift", "@z>z", .run = shift, .variant = RIGHT},
    {"op_Equality", "@@", .run = integer_relation, .variant = UDON_EQUAL},
    {"op_Inequality", "@@", .run = integer_relation, .variant = UDON_UNEQUAL},
    {"op_LessThan", "@@", .run = integer_relation, .variant = UDON_LESS},
    {"op_LessThanOrEqual", "@@", .run = integer_relation, .variant = UDON_LESS_OR_EQUAL},
    {"op_GreaterThan", "@@", .run = integer_relation, .variant = UDON_GREATER},
    {"op_GreaterThanOrEqual", "@@", .run = integer_relation, .variant = UDON_GREATER_OR_EQUAL},
    {"op_UnaryMinus", "@>z", .run = integer_negate},
    {"get_MinValue", "", .run = integer_limit, .variant = LEAST},
    {"get_MaxValue", "", .run = integer_limit, .variant = GREATEST},
};

static const UdonRow real_rows[] = {
    {"op_Addition", "@@", .run = real_arithmetic, .variant = ADD},
    {"op_Subtraction", "@@", .run = real_arithmetic, .variant = SUBTRACT},
    {"op_Multiplication", "@@", .run = real_arithmetic, .variant = MULTIPLY},
    {"op_Division", "@@", .run = real_arithmetic, .variant = DIVIDE},
    {"op_Remainder", "@@", .run = real_arithmetic, .variant = REMAINDER},
    {"op_Equality", "@@", .run = real_relation, .variant = UDON_EQUAL},
    {"op_Inequality", "@@", .run = real_relation, .variant = UDON_UNEQUAL},
    {"op_LessThan", "@@", .run = real_relation, .variant = UDON_LESS},
    {"op_LessThanOrEqual", "@@", .run = real_relation, .variant = UDON_LESS_OR_EQUAL},
    {"op_GreaterThan", "@@", .run = real_relation, .variant = UDON_GREATER},
    {"op_GreaterThanOrEqual", "@@", .run = real_relation, .variant = UDON_GREATER_OR_EQUAL},
    {"op_UnaryMinus", "@", .run = real_negate},
    {"IsNaN", "@", .run = classify, .variant = IS_NAN},
    {"IsInfinity", "@", .run = classify, .variant = IS_INFINITE},
    {"IsPositiveInfinity", "@", .run = classify, .variant = IS_PLUS_INFINITY},
    {"IsNegativeInfinity", "@", .run = classify, .variant = IS_MINUS_INFINITY},
    {"IsFinite", "@", .run = classify, .variant = IS_FINITE},
    {"get_MinValue", "", .run = real_constant, .variant = LEAST},
    {"get_MaxValue", "", .run = real_constant, .variant = GREATEST},
    {"get_Epsilon", "", .run = real_constant, .variant = EPSILON},
    {"get_NaN", "", .run = real_constant, .variant = NOT_A_NUMBER},
    {"get_PositiveInfinity", "", .run = real_constant, .variant = PLUS_INFINITY},
    {"get_NegativeInfinity", "", .run = real_constant, .variant = MINUS_INFINITY},
};

const UdonTable udon_number_tables[] = {
    {"SystemBoolean", UDON_ROWS(boolean_rows)},
    {.covers = is_integer, UDON_ROWS(integer_rows)},
    {"SystemSingle SystemDouble", UDON_ROWS(real_rows)},
    {0},
};
