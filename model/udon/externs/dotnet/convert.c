// System.Convert between primitives, which is also how UdonSharp casts. It rounds half to even, and
// throws on a value that does not fit.
#include "model/udon/externs/dotnet/digits.h"
#include "model/udon/externs/dotnet/strings.h"
#include "model/udon/vm/elementary.h"

#include <math.h>

static UdonValue integer_from_integer(UdonValue value, UdonKind kind) {
    const UdonValue result = udon_integer(kind, value.integer);
    const bool changes_sign =
        value.integer < 0 && (kind == UDON_UINT64) != (udon_kind(value) == UDON_UINT64);
    return result.integer == value.integer && !changes_sign ? result : udon_null();
}

static UdonValue integer_from_real(double real, UdonKind kind) {
    const double whole = rint(real);
    if (whole >= 0 && whole < 0x1p64) {
        return integer_from_integer(udon_bits(UDON_UINT64, (uint64_t)whole, 0), kind);
    }
    return whole < 0 && whole >= -0x1p63
               ? integer_from_integer(udon_integer(UDON_INT64, (int64_t)whole), kind)
               : udon_null();
}

static UdonValue through_digits(UdonValue value, UdonKind kind) {
    const UdonKind from = udon_kind(value);
    if (udon_is_real(from) && !isfinite(udon_real_of(value))) {
        return udon_null();
    }
    if (udon_is_real(kind)) {
        const double whole = (double)value.bits[0] + value.words[2] * 0x1p64;
        const double real =
            (value.ints[3] < 0 ? -whole : whole) / udon_pow(10, udon_decimal_scale(value));
        return kind == UDON_SINGLE ? udon_single(real) : udon_double(real);
    }
    UdonDigits number = udon_digits_of(value, UDON_DIGITS_MAX);
    if (kind == UDON_DECIMAL) {
        udon_round_digits(&number,
                          from == UDON_SINGLE   ? 7
                          : from == UDON_DOUBLE ? 15
                                                : 20,
                          UDON_HALF_TO_EVEN);
        udon_round_digits(&number, number.point + UDON_DECIMAL_SCALE_MAX, UDON_HALF_TO_EVEN);
        return udon_decimal(&number, number.count - number.point);
    }
    if (udon_is_integer(kind)) {
        udon_round_digits(&number, number.point, UDON_HALF_TO_EVEN);
    }
    return kind == UDON_BOOLEAN ? udon_bool(number.count > 0) : udon_digits_value(&number, kind);
}

// Null if it does not fit.
static UdonValue convert_number(UdonValue value, UdonKind kind) {
    const UdonKind from = udon_kind(value);
    if (from == UDON_DECIMAL || kind == UDON_DECIMAL) {
        return through_digits(value, kind);
    }
    switch (kind) {
    case UDON_BOOLEAN: return udon_bool(udon_real_of(value) != 0);
    case UDON_DOUBLE: return udon_double(udon_real_of(value));
    case UDON_SINGLE: return udon_single(udon_real_of(value));
    default:
        return udon_is_real(from) ? integer_from_real(udon_real_of(value), kind)
                                  : integer_from_integer(value, kind);
    }
}

UdonValue udon_convert(UdonCall *call, UdonValue value, UdonKind kind) {
    if (udon_kind(value) == UDON_NAMED) {
        value = udon_integer(UDON_INT64, value.integer);
    }
    const UdonKind from = udon_kind(value);
    if (from == kind || from == UDON_NULL) {
        return from == kind ? value : udon_default(&udon_builtin[kind]);
    }
    if (from == UDON_STRING) {
        return udon_parse(call, value, kind);
    }
    if (from == UDON_OPAQUE) {
        udon_cannot_answer(call, "what this object holds is not known");
    }
    const bool has_char = from == UDON_CHAR || kind == UDON_CHAR;
    if (from > UDON_DECIMAL || (has_char && !(udon_is_integer(from) && udon_is_integer(kind)))) {
        udon_throw(call, "InvalidCastException", "the value cannot be converted to %s",
                   udon_builtin[kind].full_name);
    }
    const UdonValue result = convert_number(value, kind);
    if (result.type == NULL) {
        udon_throw(call, "OverflowException", "%s does not fit %s", udon_format(call, value, NULL),
                   udon_builtin[kind].full_name);
    }
    return result;
}

static UdonValue convert(UdonCall *call) {
    const UdonKind kind = call->external->result->kind;
    if (kind == UDON_CHAR && call->external->parameters[0].type->kind == UDON_STRING) {
        udon_required(call, 0);
    }
    return udon_convert(call, call->args[0], kind);
}

static uint64_t checked_base(UdonCall *call) {
    const int64_t base = call->args[1].integer;
    if (base != 2 && base != 8 && base != 10 && base != 16) {
        udon_throw_bad_argument(call, "the base must be 2, 8, 10 or 16");
    }
    return (uint64_t)base;
}

static uint64_t all_bits(const UdonType *type) {
    return UINT64_MAX >> (64 - 8 * type->packed_size);
}

static UdonValue to_base(UdonCall *call) {
    const uint64_t base = checked_base(call);
    if (base == 10) {
        return udon_to_string(call, call->args[0]);
    }
    char digits[65] = {0};
    char *first = digits + 64;
    uint64_t rest = call->args[0].bits[0] & all_bits(call->args[0].type);
    do {
        *--first = "0123456789abcdef"[rest % base];
        rest /= base;
    } while (rest > 0);
    return udon_from_utf8(udon_arena(call), first);
}

static UdonValue from_base(UdonCall *call) {
    const uint64_t base = checked_base(call);
    const UdonType *type = call->external->result;
    const char *text = udon_text_arg(call, 0);
    if (text == NULL) {
        return udon_default(type);
    }
    udon_within(call, call->args[0].string.length, 1, INT32_MAX);
    const bool negative = *text == '-';
    if (negative && base != 10) {
        udon_throw_bad_argument(call, "only base 10 has a minus sign");
    }
    if (negative && !udon_is_signed(type->kind)) {
        udon_throw_overflow(call);
    }
    text += negative || *text == '+';
    text += base == 16 && text[0] == '0' && (text[1] | 0x20) == 'x' ? 2 : 0;
    const uint64_t limit =
        base == 10 && udon_is_signed(type->kind) ? all_bits(type) / 2 + negative : all_bits(type);
    uint64_t bits = 0;
    do {
        const uint64_t digit = udon_hex_digit((uint8_t)*text);
        if (digit >= base) {
            udon_throw_bad_format(call);
        }
        if (bits > (limit - digit) / base) {
            udon_throw_overflow(call);
        }
        bits = bits * base + digit;
    } while (*++text != '\0');
    return udon_integer(type->kind, (int64_t)(negative ? 0 - bits : bits));
}

static const UdonRow rows[] = {
    {"ToBoolean", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToChar", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToSByte", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToByte", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToInt16", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToUInt16", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToInt32", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToUInt32", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToInt64", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToUInt64", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToSingle", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToDouble", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToDecimal", "o?p>n|o?p>b|o?p>m", .run = convert},
    {"ToSByte", "si>z", .run = from_base},
    {"ToByte", "si>z", .run = from_base},
    {"ToInt16", "si>z", .run = from_base},
    {"ToUInt16", "si>z", .run = from_base},
    {"ToInt32", "si>z", .run = from_base},
    {"ToUInt32", "si>z", .run = from_base},
    {"ToInt64", "si>z", .run = from_base},
    {"ToUInt64", "si>z", .run = from_base},
    {"ToString", "zi", .run = to_base},
};

const UdonTable udon_convert_tables[] = {
    {"SystemConvert", UDON_ROWS(rows)},
    {0},
};
