// System.Decimal, by pencil-and-paper arithmetic on its digits: it is rare in worlds, so being
// short matters more here than being fast.
#include "model/udon/externs/digits.h"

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

static UdonValue arithmetic(UdonCall *call) {
    const UdonDigits a = udon_digits_of(call->args[0], 0);
    const UdonDigits b = udon_digits_of(call->args[1], 0);
    const int32_t scale_a = udon_decimal_scale(call->args[0]);
    const int32_t scale_b = udon_decimal_scale(call->args[1]);
    const int32_t scale = scale_a > scale_b ? scale_a : scale_b;
    const int32_t operation = call->variant % 5;
    udon_charge(call, operation < 3 ? PLACES : PLACES * PLACES);
    if (operation < 3) {
        return operation == 2 ? fitted(call, multiply(a, b), scale_a + scale_b)
                              : fitted(call, add(a, b, operation == 1), scale);
    }
    if (b.count == 0) {
        udon_throw(call, "DivideByZeroException", "a decimal is divided by zero");
    }
    UdonDigits remainder;
    const UdonDigits quotient = divide(a, b, operation == 3 ? QUOTIENT_SCALE : 0, &remainder);
    if (operation == 4) {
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

static UdonValue with_sign(UdonCall *call) {
    UdonValue decimal = call->args[0];
    const bool negatives[] = {decimal.ints[3] >= 0, decimal.ints[3] >= 0, decimal.ints[3] < 0,
                              false};
    decimal.bytes[15] = negatives[call->variant] ? 0x80 : 0;
    return decimal;
}

static UdonValue round_decimal(UdonCall *call) {
    const bool has_places = call->external->inputs[call->count > 1].type->kind == UDON_INT32;
    const int32_t places =
        has_places ? (int32_t)udon_within(call, call->args[1].integer, 0, 28) : 0;
    const int64_t mode = udon_integer_or(call, has_places ? 2 : 1, UDON_HALF_TO_EVEN);
    if (mode != UDON_HALF_TO_EVEN && mode != UDON_HALF_AWAY) {
        udon_throw_bad_argument(call, "the mode of rounding is not valid");
    }
    UdonDigits number = udon_digits_of(call->args[0], 0);
    const UdonRounding roundings[] = {(UdonRounding)mode, UDON_TOWARD_ZERO,
                                      number.negative ? UDON_AWAY : UDON_TOWARD_ZERO,
                                      number.negative ? UDON_TOWARD_ZERO : UDON_AWAY};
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
    if (array.length != 4 || (decimal.words[3] & 0x7f00ffff) != 0 || decimal.bytes[14] > 28) {
        udon_throw_bad_argument(call, "these are not the bits of a decimal");
    }
    return decimal;
}

static UdonValue constant(UdonCall *call) {
    static const uint64_t bits[][2] = {{0, 0},
                                       {1, 0},
                                       {1, UINT64_C(1) << 63},
                                       {UINT64_MAX, UINT32_MAX},
                                       {UINT64_MAX, UINT64_C(1) << 63 | UINT32_MAX}};
    return udon_bits(UDON_DECIMAL, bits[call->variant][0], bits[call->variant][1]);
}

bool udon_decimal_family(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"op_Addition op_Subtraction op_Multiply op_Division op_Modulus Add Subtract Multiply "
         "Divide Remainder",
         "mm", arithmetic},
        {"op_Increment op_Decrement", "m", step},
        {"op_UnaryNegation Negate op_UnaryPlus Abs", "m", with_sign},
        {"Round Truncate Floor Ceiling", "m?ie|me", round_decimal},
        {"op_Explicit op_Implicit ctor ToByte ToSByte ToInt16 ToUInt16 ToInt32 ToUInt32 ToInt64 "
         "ToUInt64 ToSingle ToDouble",
         "m>n|n>m", cast},
        {"GetBits", "m", get_bits},
        {"ctor", "I", from_bits},
        {"get_Zero get_One get_MinusOne get_MaxValue get_MinValue", "", constant},
    };
    return udon_owned_by(external, "SystemDecimal SystemMath") && UDON_BIND(external, methods);
}
