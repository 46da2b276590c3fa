// .NET's standard and custom numeric formats. As in Unity's Mono, a float is first cut to 7 digits
// and a double to 15, and those are then rounded half away from zero.
#include "model/udon/externs/dotnet/digits.h"

#include <math.h>
#include <stdlib.h>

static void add_digit(UsText *text, const UdonDigits *number, int32_t index) {
    us_text_add_char(text, (char)('0' + udon_digit_at(number, index)));
}

// At least `width` digits before the point.
static void add_fixed(UsText *text, const UdonDigits *number, int32_t width, int32_t decimals,
                      bool grouped) {
    for (int32_t left = number->point > width ? number->point : width; left > 0; left--) {
        add_digit(text, number, number->point - left);
        us_text_add(text, grouped && left > 1 && left % 3 == 1 ? "," : "");
    }
    us_text_add(text, decimals > 0 ? "." : "");
    for (int32_t i = 0; i < decimals; i++) {
        add_digit(text, number, number->point + i);
    }
}

static void add_sign(UsText *text, const UdonDigits *number) {
    us_text_add(text, number->negative && number->count > 0 ? "-" : "");
}

static void add_scientific(UsText *text, UdonDigits number, int32_t decimals, char letter,
                           int32_t exponent_width) {
    const int32_t exponent = number.count > 0 ? number.point - 1 : 0;
    number.point = 1;
    add_fixed(text, &number, 1, decimals, false);
    us_text_format(text, "%c%+0*d", letter, exponent_width + 1, exponent);
}

static void add_general(UsText *text, UdonDigits number, int32_t precision, char exponent_letter) {
    udon_round_digits(&number, precision, UDON_HALF_AWAY);
    add_sign(text, &number);
    if (number.point > precision || number.point < -3) {
        add_scientific(text, number, number.count - 1, exponent_letter, 2);
    } else {
        add_fixed(text, &number, 1, number.count - number.point, false);
    }
}

// C, F, N and P.
static void add_rounded(UsText *text, UdonDigits number, char letter, int32_t decimals) {
    number.point += letter == 'P' ? 2 : 0;
    udon_round_digits(&number, number.point + decimals, UDON_HALF_AWAY);
    const bool negative = number.negative && number.count > 0;
    if (letter == 'C') {
        us_text_add(text, negative ? "(\xc2\xa4" : "\xc2\xa4");
    } else {
        add_sign(text, &number);
    }
    add_fixed(text, &number, 1, decimals, letter != 'F');
    us_text_add(text, letter == 'P' ? " %" : letter == 'C' && negative ? ")" : "");
}

static int32_t usual_precision(UdonValue value) {
    return udon_kind(value) == UDON_SINGLE ? 7 : udon_kind(value) == UDON_DOUBLE ? 15 : 29;
}

static void add_round_trip(UsText *text, UdonValue value) {
    int32_t precision = usual_precision(value);
    const UdonDigits usual = udon_digits_of(value, precision);
    precision +=
        udon_real_of(udon_digits_value(&usual, udon_kind(value))) == udon_real_of(value) ? 0 : 2;
    add_general(text, udon_digits_of(value, precision), precision, 'E');
}

// `precision` is -1 if the format has none. False if the letter does not suit the value.
static bool add_standard(UsText *text, UdonValue value, char letter, int32_t precision) {
    const UdonKind kind = udon_kind(value);
    const char upper = (char)(letter & ~0x20);
    const char exponent_letter = letter == upper ? 'E' : 'e';
    const int32_t usual = usual_precision(value);
    const bool needs_all =
        (upper == 'G' && precision > usual) || (upper == 'E' && precision >= usual);
    UdonDigits number = udon_digits_of(value, needs_all ? usual + 2 : usual);
    if (upper == 'G' && kind == UDON_DECIMAL && precision < 0) {
        add_rounded(text, number, 'F', udon_decimal_scale(value));
    } else if (upper == 'G') {
        add_general(text, number, precision > 0 ? precision : usual, exponent_letter);
    } else if (strchr("CFNP", upper) != NULL) {
        add_rounded(text, number, upper, precision < 0 ? 2 : precision);
    } else if (upper == 'E') {
        precision = precision < 0 ? 6 : precision;
        udon_round_digits(&number, precision + 1, UDON_HALF_AWAY);
        add_sign(text, &number);
        add_scientific(text, number, precision, exponent_letter, 3);
    } else if (upper == 'D' && udon_is_integer(kind)) {
        add_sign(text, &number);
        add_fixed(text, &number, precision > 1 ? precision : 1, 0, false);
    } else if (upper == 'X' && udon_is_integer(kind)) {
        const unsigned long long bits =
            value.bits[0] & UINT64_MAX >> (64 - 8 * value.type->packed_size);
        us_text_format(text, letter == 'X' ? "%0*llX" : "%0*llx", precision > 1 ? precision : 1,
                       bits);
    } else if (upper == 'R' && udon_is_real(kind)) {
        add_round_trip(text, value);
    } else {
        return false;
    }
    return true;
}

// Past a quoted literal, an escaped character, an exponent such as E+00, or else one character.
static const char *next_item(const char *at) {
    if (*at == '\'' || *at == '"') {
        const char *close = strchr(at + 1, *at);
        return close != NULL ? close + 1 : at + strlen(at);
    }
    const char *zeros = at + 1 + (at[1] == '+' || at[1] == '-');
    if ((*at | 0x20) == 'e' && *zeros == '0') {
        return zeros + strspn(zeros, "0");
    }
    return at + 1 + (*at == '\\' && at[1] != '\0');
}

static bool is_exponent(const char *at) {
    return (*at | 0x20) == 'e' && next_item(at) > at + 1;
}

// Of the sections for positive, negative and zero; the first where that one is missing or empty.
static const char *find_section(const char *format, int32_t section) {
    const char *at = format;
    for (; section > 0 && *at != '\0'; at = next_item(at)) {
        section -= *at == ';';
    }
    return *at == '\0' || *at == ';' ? format : at;
}

// What a custom format's section asks for. Places count its # and 0 marks.
typedef struct Picture {
    int32_t places;
    int32_t whole_places;
    int32_t first_zero;
    int32_t last_zero; // One past it.
    int32_t scale;     // A power of ten, from % and from commas before the point.
    bool grouped;
    bool scientific;
} Picture;

static Picture read_picture(const char *section) {
    Picture picture = {.whole_places = -1, .first_zero = INT32_MAX};
    int32_t comma_place = -1;
    int32_t commas = 0;
    for (const char *at = section; *at != '\0' && *at != ';'; at = next_item(at)) {
        if (*at == '0') {
            picture.first_zero = picture.last_zero == 0 ? picture.places : picture.first_zero;
            picture.last_zero = picture.places + 1;
        } else if (*at == '.' && picture.whole_places < 0) {
            picture.whole_places = picture.places;
        } else if (*at == ',' && picture.places > 0 && picture.whole_places < 0) {
            picture.grouped |= comma_place >= 0 && comma_place != picture.places;
            commas = comma_place == picture.places ? commas + 1 : 1;
            comma_place = picture.places;
        }
        picture.places += *at == '0' || *at == '#';
        picture.scale += *at == '%' ? 2 : us_starts_with(at, "\xe2\x80\xb0") ? 3 : 0;
        picture.scientific |= is_exponent(at);
    }
    picture.whole_places = picture.whole_places < 0 ? picture.places : picture.whole_places;
    picture.scale -= comma_place == picture.whole_places ? 3 * commas : 0;
    picture.grouped |= comma_place >= 0 && comma_place != picture.whole_places;
    return picture;
}

// `power` counts down to 1 for the units, 0 for the tenths.
static void add_place(UsText *text, const UdonDigits *number, const Picture *picture,
                      int32_t power) {
    const int32_t index = number->point - power;
    const int32_t place = picture->whole_places - power;
    if (power > 0 ? index >= 0 || place >= picture->first_zero
                  : index < number->count || place < picture->last_zero) {
        add_digit(text, number, index);
        us_text_add(text, picture->grouped && power > 1 && power % 3 == 1 ? "," : "");
    }
}

static void add_literal(UsText *text, const char *at) {
    const char *end = next_item(at);
    const bool quoted = *at == '\'' || *at == '"';
    end -= quoted && end > at + 1 && end[-1] == *at;
    at += quoted || *at == '\\';
    us_text_add_chars(text, at, (size_t)(end - at));
}

static void add_picture(UsText *text, UdonDigits number, const char *section, Picture picture) {
    const int32_t exponent = number.count > 0 ? number.point - picture.whole_places : 0;
    number.point = picture.scientific ? picture.whole_places : number.point;
    int32_t power = number.point > picture.whole_places ? number.point : picture.whole_places;
    bool has_point = false;
    for (const char *at = section; *at != '\0' && *at != ';'; at = next_item(at)) {
        while (strchr("#0.", *at) != NULL && power > picture.whole_places) {
            add_place(text, &number, &picture, power--);
        }
        if (*at == '#' || *at == '0') {
            add_place(text, &number, &picture, power--);
        } else if (*at == '.') {
            const bool shown =
                picture.last_zero > picture.whole_places ||
                (picture.places > picture.whole_places && number.count > number.point);
            us_text_add(text, shown && !has_point ? "." : "");
            has_point = true;
        } else if (is_exponent(at) && picture.scientific) {
            const int32_t width = (int32_t)(next_item(at) - at) - 1 - (at[1] != '0');
            us_text_format(text, "%c%s%0*d", *at,
                           exponent < 0   ? "-"
                           : at[1] == '+' ? "+"
                                          : "",
                           width < 10 ? width : 10, abs(exponent));
            picture.scientific = false;
        } else if (*at != ',') {
            add_literal(text, at);
        }
    }
}

static void add_custom(UsText *text, UdonDigits number, const char *format) {
    const char *section = find_section(format, number.negative ? 1 : 0);
    Picture picture = read_picture(section);
    number.point += picture.scale;
    const int32_t decimals = picture.places - picture.whole_places;
    udon_round_digits(&number, picture.scientific ? picture.places : number.point + decimals,
                      UDON_HALF_AWAY);
    if (number.count == 0) {
        section = find_section(format, 2);
        picture = read_picture(section);
    }
    if (section == format) {
        add_sign(text, &number);
    }
    add_picture(text, number, section, picture);
}

void udon_format_number(UdonCall *call, UsText *text, UdonValue number, const char *format) {
    const double real = udon_is_real(udon_kind(number)) ? udon_real_of(number) : 0;
    if (!isfinite(real)) {
        us_text_add(text, isnan(real) ? "NaN" : real > 0 ? "Infinity" : "-Infinity");
        return;
    }
    format = *format == '\0' ? "G" : format;
    const size_t length = strlen(format);
    udon_charge(call, 16 * (int64_t)length);
    const bool is_standard = (*format | 0x20) >= 'a' && (*format | 0x20) <= 'z' && length <= 3 &&
                             strspn(format + 1, "0123456789") == length - 1;
    if (!is_standard) {
        add_custom(text, udon_digits_of(number, usual_precision(number)), format);
    } else if (!add_standard(text, number, *format,
                             length > 1 ? (int32_t)strtol(format + 1, NULL, 10) : -1)) {
        udon_throw_bad_format(call);
    }
}
