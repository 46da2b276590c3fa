// Between numbers and their decimal digits.
#include "model/udon/externs/dotnet/digits.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DECIMAL_DIGITS_MAX = 29
};

uint8_t udon_digit_at(const UdonDigits *number, int32_t index) {
    return index >= 0 && index < number->count ? number->digits[index] : 0;
}

void udon_add_digit(UdonDigits *number, uint8_t digit) {
    if (number->count == UDON_DIGITS_MAX) {
        number->digits[UDON_DIGITS_MAX - 1] |= digit != 0;
    } else if (number->count > 0 || digit != 0) {
        number->digits[number->count++] = digit;
    } else {
        number->point--;
    }
}

static void drop_trailing_zeros(UdonDigits *number) {
    while (number->count > 0 && number->digits[number->count - 1] == 0) {
        number->count--;
    }
    number->point = number->count > 0 ? number->point : 0;
}

// `words` are the 96 bits of a whole number, least first.
static UdonDigits digits_of_words(uint32_t *words, bool negative, int32_t scale) {
    uint8_t reversed[DECIMAL_DIGITS_MAX];
    int32_t count = 0;
    while ((words[0] | words[1] | words[2]) != 0) {
        uint64_t rest = 0;
        for (int32_t i = 2; i >= 0; i--) {
            rest = rest << 32 | words[i];
            words[i] = (uint32_t)(rest / 10);
            rest %= 10;
        }
        reversed[count++] = (uint8_t)rest;
    }
    UdonDigits number = {.negative = negative, .point = count - scale};
    while (count > 0) {
        udon_add_digit(&number, reversed[--count]);
    }
    drop_trailing_zeros(&number);
    return number;
}

UdonDigits udon_digits_of(UdonValue number, int32_t precision) {
    const UdonKind kind = udon_kind(number);
    if (kind == UDON_DECIMAL) {
        return digits_of_words(number.words, number.ints[3] < 0, udon_decimal_scale(number));
    }
    if (!udon_is_real(kind)) {
        const bool negative = kind != UDON_UINT64 && number.integer < 0;
        number.bits[0] = negative ? 0 - number.bits[0] : number.bits[0];
        return digits_of_words(number.words, negative, 0);
    }
    // printf would round a tie to even, where .NET rounds it up.
    char text[64];
    snprintf(text, sizeof text, "%.30e", fabs(udon_real_of(number)));
    UdonDigits digits = {.negative = udon_real_of(number) < 0,
                         .point = (int32_t)strtol(strchr(text, 'e') + 1, NULL, 10) + 1};
    for (const char *c = text; *c != 'e'; c++) {
        if (*c != '.') {
            udon_add_digit(&digits, (uint8_t)(*c - '0'));
        }
    }
    udon_round_digits(&digits, precision, UDON_HALF_AWAY);
    return digits;
}

void udon_round_digits(UdonDigits *number, int32_t count, UdonRounding rounding) {
    drop_trailing_zeros(number);
    if (count >= number->count || number->count == 0) {
        return;
    }
    const uint8_t next = udon_digit_at(number, count);
    const bool is_tie = next == 5 && count + 1 == number->count;
    const bool goes_up[] = {
        [UDON_HALF_TO_EVEN] = is_tie ? udon_digit_at(number, count - 1) % 2 == 1 : next >= 5,
        [UDON_HALF_AWAY] = next >= 5,
        [UDON_TOWARD_ZERO] = false,
        [UDON_AWAY] = true,
    };
    number->count = count > 0 ? count : 0;
    if (goes_up[rounding]) {
        while (number->count > 0 && number->digits[number->count - 1] == 9) {
            number->count--;
        }
        if (number->count > 0) {
            number->digits[number->count - 1]++;
        } else {
            number->point += count < 0 ? 1 - count : 1;
            udon_add_digit(number, 1);
        }
    }
    drop_trailing_zeros(number);
}

// Takes the first `count` digits as a whole number. False if that needs more than 96 bits.
static bool words_of_digits(const UdonDigits *number, int32_t count, uint32_t *words) {
    memset(words, 0, 3 * sizeof *words);
    uint64_t carry = 0;
    for (int32_t at = 0; at < count && carry == 0 && number->count > 0; at++) {
        carry = udon_digit_at(number, at);
        for (int32_t i = 0; i < 3; i++) {
            carry += (uint64_t)words[i] * 10;
            words[i] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    return carry == 0;
}

static UdonValue real_of_digits(const UdonDigits *number, UdonKind kind) {
    char text[UDON_DIGITS_MAX + 24] = "-0.";
    for (int32_t i = 0; i < number->count; i++) {
        text[3 + i] = (char)('0' + number->digits[i]);
    }
    snprintf(text + 3 + number->count, 20, "e%d", number->point);
    const double real = strtod(text + (!number->negative || number->count == 0), NULL);
    const UdonValue value = kind == UDON_SINGLE ? udon_single(real) : udon_double(real);
    return isinf(udon_real_of(value)) ? udon_null() : value;
}

UdonValue udon_digits_value(const UdonDigits *number, UdonKind kind) {
    if (udon_is_real(kind)) {
        return real_of_digits(number, kind);
    }
    UdonDigits whole = *number;
    drop_trailing_zeros(&whole);
    uint32_t words[3];
    if (whole.count > whole.point || !words_of_digits(&whole, whole.point, words) ||
        words[2] != 0) {
        return udon_null();
    }
    const uint64_t magnitude = (uint64_t)words[1] << 32 | words[0];
    const uint64_t bits = whole.negative ? 0 - magnitude : magnitude;
    const UdonValue value = udon_integer(kind, (int64_t)bits);
    const bool negative = kind != UDON_UINT64 && value.integer < 0;
    return value.bits[0] == bits && (negative == whole.negative || bits == 0) ? value : udon_null();
}

int32_t udon_decimal_scale(UdonValue decimal) {
    return decimal.bytes[14] % (UDON_DECIMAL_SCALE_MAX + 1);
}

UdonValue udon_decimal(const UdonDigits *number, int32_t scale) {
    scale = scale < 0 ? 0 : scale > UDON_DECIMAL_SCALE_MAX ? UDON_DECIMAL_SCALE_MAX : scale;
    for (; scale >= 0; scale--) {
        UdonDigits rounded = *number;
        udon_round_digits(&rounded, rounded.point + scale, UDON_HALF_TO_EVEN);
        UdonValue decimal = udon_bits(UDON_DECIMAL, 0, 0);
        if (words_of_digits(&rounded, rounded.point + scale, decimal.words)) {
            decimal.words[3] = (uint32_t)scale << 16 | (uint32_t)number->negative << 31;
            return decimal;
        }
    }
    return udon_null();
}
