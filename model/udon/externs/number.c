// Operators and constants of Boolean, Char and the binary numbers. Integers wrap around.
#include "model/udon/externs/families.h"

#include <float.h>
#include <math.h>

#define ARITHMETIC "op_Addition op_Subtraction op_Multiplication op_Division op_Remainder"

enum {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE
};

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

static UdonValue bitwise(UdonCall *call) {
    const uint64_t a = call->args[0].bits[0];
    const uint64_t b = call->args[1].bits[0];
    const uint64_t results[] = {a & b, a | b, a ^ b};
    return integer_result(call, results[call->variant % 3]);
}

static UdonValue shift(UdonCall *call) {
    const UdonValue a = call->args[0];
    const uint64_t by = call->args[1].bits[0] & (a.type->packed_size == 8 ? 63 : 31);
    if (call->variant == 0) {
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

static UdonValue integer_limit(UdonCall *call) {
    const UdonType *type = call->external->owner;
    const uint64_t least =
        udon_is_signed(type->kind) ? UINT64_C(1) << (8 * type->packed_size - 1) : 0;
    return udon_integer(type->kind, (int64_t)(least - (uint64_t)call->variant));
}

static UdonValue truth_name(UdonCall *call) {
    return udon_from_utf8(udon_arena(call), call->variant == 0 ? "False" : "True");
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
    return isunordered(a, b) ? udon_bool(call->variant == 1)
                             : udon_relation(call, (a > b) - (a < b));
}

static UdonValue real_negate(UdonCall *call) {
    return real_result(call, -udon_real_of(call->args[0]));
}

static UdonValue classify(UdonCall *call) {
    const double x = udon_real_of(call->args[0]);
    const bool answers[] = {isnan(x), isinf(x), x == INFINITY, x == -INFINITY, isfinite(x)};
    return udon_bool(answers[call->variant]);
}

static UdonValue real_constant(UdonCall *call) {
    static const double values[][2] = {{-FLT_MAX, -DBL_MAX},  {FLT_MAX, DBL_MAX},
                                       {0x1p-149, 0x1p-1074}, {NAN, NAN},
                                       {INFINITY, INFINITY},  {-INFINITY, -INFINITY}};
    return real_result(call, values[call->variant][udon_owner_kind(call) == UDON_DOUBLE]);
}

bool udon_number_family(UdonExtern *external) {
    static const UdonMethod booleans[] = {
        {"op_LogicalAnd op_LogicalOr op_LogicalXor op_ConditionalAnd op_ConditionalOr "
         "op_ConditionalXor",
         "bb>b", bitwise},
        {"op_Equality op_Inequality", "bb", integer_relation},
        {"op_UnaryNegation", "b", logical_not},
        {"get_FalseString get_TrueString", "", truth_name},
    };
    static const UdonMethod integers[] = {
        {ARITHMETIC, "@@>z", integer_arithmetic},
        {"op_LogicalAnd op_LogicalOr op_LogicalXor", "@@>z", bitwise},
        {"op_LeftShift op_RightShift", "@z>z", shift},
        {UDON_RELATIONS, "@@", integer_relation},
        {"op_UnaryMinus", "@>z", integer_negate},
        {"get_MinValue get_MaxValue", "", integer_limit},
    };
    static const UdonMethod reals[] = {
        {ARITHMETIC, "@@", real_arithmetic},
        {UDON_RELATIONS, "@@", real_relation},
        {"op_UnaryMinus", "@", real_negate},
        {"IsNaN IsInfinity IsPositiveInfinity IsNegativeInfinity IsFinite", "@", classify},
        {"get_MinValue get_MaxValue get_Epsilon get_NaN get_PositiveInfinity get_NegativeInfinity",
         "", real_constant},
    };
    const UdonKind kind = external->owner->kind;
    return (kind == UDON_BOOLEAN && UDON_BIND(external, booleans)) ||
           (udon_is_integer(kind) && UDON_BIND(external, integers)) ||
           (udon_is_real(kind) && UDON_BIND(external, reals));
}
