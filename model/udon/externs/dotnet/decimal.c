// System.Decimal, by pencil-and-paper arithmetic on its digits: it is rare in worlds, so being
// short matters more here than being fast.
#include "model/udon/externs/dotnet/digits.h"

// Enough places on each side of the point for any product or quotient, before rounding.
enum {
    WHOLE_PLACES = 60,
    PLACES = 120,
    QUOTIENT_SCALE = 30
};

// Most significant first. Until it is carried, a place may hold any number.
typedef struct Columns {
    int32_t places[PLACES];
} Columns;

static void add_to(Columns *sum, const UdonDigits *number, int32_t factor, int32_t shift) {
    for (int32_t i = 0; i < number->count; i++) {
        sum->places[WHOLE_PLACES - number->point - shift + i] += factor * number->digits[i];
    }
}

// Returns whether the sum is negative.
static bool carry(Columns *sum) {
    int32_t carried = 0;
    for (int32_t i = PLACES - 1; i >= 0; i--) {
        const int32_t total = sum->places[i] + carried;
        sum->places[i] = (total % 10 + 10) % 10;
        carried = (total - sum->places[i]) / 10;
    }
    return carried < 0;
}

static UdonDigits total(Columns sum, bool negate) {
    const bool negative = carry(&sum);
    for (int32_t i = 0; negative && i < PLACES; i++) {
        sum.places[i] = -sum.places[i];
    }
    carry(&sum);
    UdonDigits number = {.negative = negative != negate, .point = WHOLE_PLACES};
    for (int32_t i = 0; i < PLACES; i++) {
        udon_add_digit(&number, (uint8_t)sum.places[i]);
    }
    udon_round_digits(&number, UDON_DIGITS_MAX, UDON_TOWARD_ZERO);
    return number;
}

static UdonDigits add(UdonDigits a, UdonDigits b, bool subtract) {
    Columns sum = {{0}};
    add_to(&sum, &a, 1, 0);
    add_to(&sum, &b, (a.negative != b.negative) != subtract ? -1 : 1, 0);
    return total(sum, a.negative);
}

static UdonDigits multiply(UdonDigits a, UdonDigits b) {
    Columns sum = {{0}};
    for (int32_t i = 0; i < b.count; i++) {
        add_to(&sum, &a, b.digits[i], b.point - 1 - i);
    }
    return total(sum, a.negative != b.negative);
}

// The quotient to `scale` decimals, and what is left over.
static UdonDigits divide(UdonDigits a, UdonDigits b, int32_t scale, UdonDigits *remainder) {
    Columns rest = {{0}};
    Columns quotient = {{0}};
    add_to(&rest, &a, 1, 0);
    for (int32_t shift = a.point - b.point; shift >= -scale;) {
        Columns less = rest;
        add_to(&less, &b, -1, shift);
        if (carry(&less)) {
            shift--;
        } else {
            rest = less;
            quotient.places[WHOLE_PLACES - 1 - shift]++;
        }
    }
    *remainder = total(rest, a.negative);
    quotient.places[PLACES - 1] = remainder->count > 0; // So that it is never taken for a tie.
    return total(quotient, a.negative != b.negative);
}

int32_t udon_compare_decimals(UdonValue a, UdonValue b) {
    const UdonDigits difference = add(udon_digits_of(a, 0), udon_digits_of(b, 0), true);
    return difference.count == 0 ? 0 : difference.negative ? -1 : 1;
}

static UdonValue fitted(UdonCall *call, UdonDigits number, int32_t scale) {
    const UdonValue decimal = udon_decimal(&number, scale);
    if (decimal.type == NULL) {
        udon_throw_overflow(call);
    }
    return decimal;
}

typedef enum Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER
} Operation;

static UdonValue arithmetic(UdonCall *call) {
    const UdonDigits a = udon_digits_of(call->args[0], 0);
    const UdonDigits b = udon_digits_of(call->args[1], 0);
    const int32_t scale_a = udon_decimal_scale(call->args[0]);
    const int32_t scale_b = udon_decimal_scale(call->args[1]);
    const int32_t scale = scale_a > scale_b ? scale_a : scale_b;
    const Operation operation = (Operation)call->variant;
    const bool divides = operation == DIVIDE || operation == REMAINDER;
    udon_charge(call, divides ? PLACES * PLACES : PLACES);
    if (!divides) {
        return operation == MULTIPLY ? fitted(call, multiply(a, b), scale_a + scale_b)
                                     : fitted(call, add(a, b, operation == SUBTRACT), scale);
    }
    if (b.count == 0) {
        udon_throw(call, "DivideByZeroException", "a decimal is divided by zero");
    }
    UdonDigits remainder;
    const UdonDigits quotient = divide(a, b, operation == DIVIDE ? QUOTIENT_SCALE : 0, &remainder);
    if (operation == REMAINDER) {
        return fitted(call, remainder, quotient.point > 0 ? scale : scale_a);
    }
    // An exact quotient keeps the difference of the scales; no other ends in a zero.
    const UdonDigits rounded = udon_digits_of(fitted(call, quotient, QUOTIENT_SCALE), 0);
    const int32_t needed = rounded.count - rounded.point;
    return fitted(call, rounded,
                  needed > scale_a - scale_b || remainder.count > 0 ? needed : scale_a - scale_b);
}

static UdonValue step(UdonCall *call) {
    call->args[1] = udon_bits(UDON_DECIMAL, 1, 0);
    return arithmetic(call);
}

typedef enum Sign {
    NEGATED,
    UNCHANGED,
    ABSOLUTE
} Sign;

static UdonValue with_sign(UdonCall *call) {
    UdonValue decimal = call->args[0];
    const bool negatives[] = {
        [NEGATED] = decimal.ints[3] >= 0,
        [UNCHANGED] = decimal.ints[3] < 0,
        [ABSOLUTE] = false,
    };
    decimal.bytes[15] = negatives[call->variant] ? 0x80 : 0;
    return decimal;
}

typedef enum Rounding {
    NEAREST,
    TRUNCATE,
    FLOOR,
    CEILING
} Rounding;

static UdonValue round_decimal(UdonCall *call) {
    const bool has_places = call->external->inputs[call->count > 1].type->kind == UDON_INT32;
    const int32_t places =
        has_places ? (int32_t)udon_within(call, call->args[1].integer, 0, UDON_DECIMAL_SCALE_MAX)
                   : 0;
    const int64_t mode = udon_integer_or(call, has_places ? 2 : 1, UDON_HALF_TO_EVEN);
    if (mode != UDON_HALF_TO_EVEN && mode != UDON_HALF_AWAY) {
        udon_throw_bad_argument(call, "the mode of rounding is not valid");
    }
    UdonDigits number = udon_digits_of(call->args[0], 0);
    const UdonRounding roundings[] = {
        [NEAREST] = (UdonRounding)mode,
        [TRUNCATE] = UDON_TOWARD_ZERO,
        [FLOOR] = number.negative ? UDON_AWAY : UDON_TOWARD_ZERO,
        [CEILING] = number.negative ? UDON_TOWARD_ZERO : UDON_AWAY,
    };
    udon_round_digits(&number, number.point + places, roundings[call->variant]);
    const int32_t scale = udon_decimal_scale(call->args[0]);
    return fitted(call, number, places < scale ? places : scale);
}

// Unlike Convert, these drop a fraction.
static UdonValue cast(UdonCall *call) {
    const UdonKind kind = call->external->result->kind;
    if (!udon_is_integer(kind)) {
        const UdonValue value = call->args[0];
        return udon_convert(call, udon_kind(value) == UDON_CHAR ? udon_int(value.integer) : value,
                            kind);
    }
    UdonDigits number = udon_digits_of(call->args[0], 0);
    udon_round_digits(&number, number.point, UDON_TOWARD_ZERO);
    const UdonValue value = udon_digits_value(&number, kind);
    if (value.type == NULL) {
        udon_throw_overflow(call);
    }
    return value;
}

static UdonValue get_bits(UdonCall *call) {
    const UdonValue array = udon_new_array(call, udon_builtin[UDON_INT32].array, 4);
    memcpy(array.array.items, call->args[0].words, sizeof call->args[0].words);
    return array;
}

static UdonValue from_bits(UdonCall *call) {
    const UdonArray array = udon_required(call, 0).array;
    UdonValue decimal = udon_bits(UDON_DECIMAL, 0, 0);
    memcpy(decimal.words, array.items, array.length == 4 ? sizeof decimal.words : 0);
    if (array.length != 4 || (decimal.words[3] & 0x7f00ffff) != 0 ||
        decimal.bytes[14] > UDON_DECIMAL_SCALE_MAX) {
        udon_throw_bad_argument(call, "these are not the bits of a decimal");
    }
    return decimal;
}

typedef enum Constant {
    ZERO,
    ONE,
    MINUS_ONE,
    LARGEST,
    LEAST
} Constant;

static UdonValue constant(UdonCall *call) {
    static const uint64_t bits[][2] = {
        [ZERO] = {0, 0},
        [ONE] = {1, 0},
        [MINUS_ONE] = {1, UINT64_C(1) << 63},
        [LARGEST] = {UINT64_MAX, UINT32_MAX},
        [LEAST] = {UINT64_MAX, UINT64_C(1) << 63 | UINT32_MAX},
    };
    return udon_bits(UDON_DECIMAL, bits[call->variant][0], bits[call->variant][1]);
}

static const UdonRow rows[] = {
    {"op_Addition", "mm", .run = arithmetic, .variant = ADD},
    {"op_Subtraction", "mm", .run = arithmetic, .variant = SUBTRACT},
    {"op_Multiply", "mm", .run = arithmetic, .variant = MULTIPLY},
    {"op_Division", "mm", .run = arithmetic, .variant = DIVIDE},
    {"op_Modulus", "mm", .run = arithmetic, .variant = REMAINDER},
    {"Add", "mm", .run = arithmetic, .variant = ADD},
    {"Subtract", "mm", .run = arithmetic, .variant = SUBTRACT},
    {"Multiply", "mm", .run = arithmetic, .variant = MULTIPLY},
    {"Divide", "mm", .run = arithmetic, .variant = DIVIDE},
    {"Remainder", "mm", .run = arithmetic, .variant = REMAINDER},
    {"op_Increment", "m", .run = step, .variant = ADD},
    {"op_Decrement", "m", .run = step, .variant = SUBTRACT},
    {"op_UnaryNegation", "m", .run = with_sign, .variant = NEGATED},
    {"Negate", "m", .run = with_sign, .variant = NEGATED},
    {"op_UnaryPlus", "m", .run = with_sign, .variant = UNCHANGED},
    {"Abs", "m", .run = with_sign, .variant = ABSOLUTE},
    {"Round", "m?ie|me", .run = round_decimal, .variant = NEAREST},
    {"Truncate", "m?ie|me", .run = round_decimal, .variant = TRUNCATE},
    {"Floor", "m?ie|me", .run = round_decimal, .variant = FLOOR},
    {"Ceiling", "m?ie|me", .run = round_decimal, .variant = CEILING},
    {"op_Explicit", "m>n|n>m", .run = cast},
    {"op_Implicit", "m>n|n>m", .run = cast},
    {"ctor", "m>n|n>m", .run = cast},
    {"ToByte", "m>n|n>m", .run = cast},
    {"ToSByte", "m>n|n>m", .run = cast},
    {"ToInt16", "m>n|n>m", .run = cast},
    {"ToUInt16", "m>n|n>m", .run = cast},
    {"ToInt32", "m>n|n>m", .run = cast},
    {"ToUInt32", "m>n|n>m", .run = cast},
    {"ToInt64", "m>n|n>m", .run = cast},
    {"ToUInt64", "m>n|n>m", .run = cast},
    {"ToSingle", "m>n|n>m", .run = cast},
    {"ToDouble", "m>n|n>m", .run = cast},
    {"GetBits", "m", .run = get_bits},
    {"ctor", "I", .run = from_bits, .effects = UDON_READS},
    {"get_Zero", "", .run = constant, .variant = ZERO},
    {"get_One", "", .run = constant, .variant = ONE},
    {"get_MinusOne", "", .run = constant, .variant = MINUS_ONE},
    {"get_MaxValue", "", .run = constant, .variant = LARGEST},
    {"get_MinValue", "", .run = constant, .variant = LEAST},
};

const UdonTable udon_decimal_tables[] = {
    {"SystemDecimal SystemMath", UDON_ROWS(rows)},
    {0},
};
