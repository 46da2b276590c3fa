// A number as decimal digits: the form in which numbers are formatted and parsed, and in which
// Decimal does its arithmetic.
#ifndef MODEL_UDON_EXTERNS_DOTNET_DIGITS_H
#define MODEL_UDON_EXTERNS_DOTNET_DIGITS_H

#include "model/udon/externs/families.h"

enum {
    UDON_DIGITS_MAX = 96,
    UDON_DECIMAL_SCALE_MAX = 28 // A Decimal's places after the point.
};

// The value is 0.DIGITS times ten to the `point`. The first digit is not 0, and zero has none.
typedef struct UdonDigits {
    bool negative;
    int32_t point;
    int32_t count;
    uint8_t digits[UDON_DIGITS_MAX];
} UdonDigits;

// The first two are numbered as MidpointRounding.
typedef enum UdonRounding {
    UDON_HALF_TO_EVEN,
    UDON_HALF_AWAY,
    UDON_TOWARD_ZERO,
    UDON_AWAY
} UdonRounding;

// Of an integer or a Decimal, or of a finite float to `precision` digits.
UdonDigits udon_digits_of(UdonValue number, int32_t precision);
// Zero outside the digits.
uint8_t udon_digit_at(const UdonDigits *number, int32_t index);
// Adds a digit at the end; a leading zero lowers `point` instead. Past the limit it only makes the
// last digit odd if anything is lost, which is enough to round correctly.
void udon_add_digit(UdonDigits *number, uint8_t digit);
void udon_round_digits(UdonDigits *number, int32_t count, UdonRounding rounding);
// As any integer kind, Single or Double. Null if it is too large or, for an integer, not whole.
UdonValue udon_digits_value(const UdonDigits *number, UdonKind kind);

// With as many of `scale` decimals as fit. Null if it is too large.
UdonValue udon_decimal(const UdonDigits *number, int32_t scale);
int32_t udon_decimal_scale(UdonValue decimal);
int32_t udon_compare_decimals(UdonValue a, UdonValue b);

void udon_format_number(UdonCall *call, UsText *text, UdonValue number, const char *format);
// X.Parse(text), for a primitive kind or Decimal.
UdonValue udon_parse(UdonCall *call, UdonValue text, UdonKind kind);

#endif
