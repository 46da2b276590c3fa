// Parse and TryParse of the primitives and Decimal.
#include "model/udon/externs/dotnet/digits.h"
#include "model/udon/externs/dotnet/strings.h"

#include <math.h>

// NumberStyles.
enum {
    LEADING_WHITE = 1,
    TRAILING_WHITE = 2,
    LEADING_SIGN = 4,
    TRAILING_SIGN = 8,
    PARENTHESES = 16,
    DECIMAL_POINT = 32,
    THOUSANDS = 64,
    EXPONENT = 128,
    HEX = 512,
    INTEGER = LEADING_WHITE | TRAILING_WHITE | LEADING_SIGN
};

typedef struct Scanner {
    const char *at;
    int64_t styles;
    UdonDigits number;
    int32_t scale;
    bool well_formed;
} Scanner;

static bool take(Scanner *scanner, int64_t style, const char *any_of) {
    const bool found =
        (scanner->styles & style) != 0 && *scanner->at != '\0' && strchr(any_of, *scanner->at);
    scanner->at += found;
    return found;
}

static void skip_white(Scanner *scanner, int64_t style) {
    scanner->at += (scanner->styles & style) != 0 ? strspn(scanner->at, " \t\n\v\f\r") : 0;
}

static bool take_sign(Scanner *scanner, int64_t style) {
    const bool found = take(scanner, style, "+-");
    scanner->number.negative |= found && scanner->at[-1] == '-';
    return found;
}

static bool scan_mantissa(Scanner *scanner) {
    bool any = false;
    for (bool in_fraction = false;;) {
        if (udon_hex_digit((uint8_t)*scanner->at) < 10) {
            udon_add_digit(&scanner->number, (uint8_t)(*scanner->at++ - '0'));
            scanner->number.point += !in_fraction;
            scanner->scale += in_fraction;
            any = true;
        } else if (!in_fraction && take(scanner, DECIMAL_POINT, ".")) {
            in_fraction = true;
        } else if (in_fraction || !any || !take(scanner, THOUSANDS, ",")) {
            return any;
        }
    }
}

static bool scan_exponent(Scanner *scanner) {
    if (!take(scanner, EXPONENT, "eE")) {
        return true;
    }
    const bool negative = take(scanner, EXPONENT, "+-") && scanner->at[-1] == '-';
    const char *start = scanner->at;
    int32_t exponent = 0;
    for (; udon_hex_digit((uint8_t)*scanner->at) < 10; scanner->at++) {
        exponent = exponent > 1000 ? 9999 : exponent * 10 + (*scanner->at - '0');
    }
    scanner->number.point += negative ? -exponent : exponent;
    scanner->scale -= negative ? -exponent : exponent;
    return scanner->at > start;
}

static bool at_end(Scanner *scanner) {
    skip_white(scanner, TRAILING_WHITE);
    while (us_starts_with(scanner->at, "\xc0\x80")) {
        scanner->at += 2;
    }
    return *scanner->at == '\0';
}

static UdonValue scan_decimal(Scanner *scanner, UdonKind kind) {
    const bool in_parentheses = take(scanner, PARENTHESES, "(");
    const bool has_sign = in_parentheses || take_sign(scanner, LEADING_SIGN);
    scanner->number.negative |= in_parentheses;
    if (!scan_mantissa(scanner) || !scan_exponent(scanner)) {
        return udon_null();
    }
    skip_white(scanner, TRAILING_WHITE);
    take_sign(scanner, has_sign ? 0 : TRAILING_SIGN);
    if ((in_parentheses && !take(scanner, PARENTHESES, ")")) || !at_end(scanner)) {
        return udon_null();
    }
    scanner->well_formed = true;
    return kind == UDON_DECIMAL ? udon_decimal(&scanner->number, scanner->scale)
                                : udon_digits_value(&scanner->number, kind);
}

static UdonValue scan_hex(Scanner *scanner, UdonKind kind) {
    const char *start = scanner->at;
    uint64_t bits = 0;
    bool fits = true;
    for (; udon_hex_digit((uint8_t)*scanner->at) < 16; scanner->at++) {
        fits &= bits >> (8 * udon_builtin[kind].packed_size - 4) == 0;
        bits = bits << 4 | udon_hex_digit((uint8_t)*scanner->at);
    }
    scanner->well_formed = scanner->at > start && at_end(scanner);
    return scanner->well_formed && fits ? udon_integer(kind, (int64_t)bits) : udon_null();
}

static UdonValue scan_word(const char *word, UdonKind kind) {
    static const double values[] = {NAN, INFINITY, -INFINITY};
    const int32_t index = udon_word_index("NaN Infinity -Infinity", word);
    if (udon_is_real(kind) && index >= 0) {
        return kind == UDON_SINGLE ? udon_single(values[index]) : udon_double(values[index]);
    }
    if (kind == UDON_BOOLEAN && (us_same_word(word, "true") || us_same_word(word, "false"))) {
        return udon_bool(us_same_word(word, "true"));
    }
    return udon_null();
}

static UdonValue parse_text(UdonCall *call, UdonValue text, UdonKind kind, int64_t styles) {
    UdonValue value = udon_null();
    Scanner scanner = {.at = udon_to_utf8(udon_arena(call), text), .styles = styles};
    udon_charge(call, text.string.length);
    if (kind == UDON_CHAR) {
        value = text.string.length == 1 ? udon_integer(kind, text.string.chars[0]) : value;
    } else if (scanner.at != NULL) {
        if (kind != UDON_BOOLEAN) {
            skip_white(&scanner, LEADING_WHITE);
            value = (styles & HEX) != 0 ? scan_hex(&scanner, kind) : scan_decimal(&scanner, kind);
        }
        if (value.type == NULL) {
            value = scan_word(udon_to_utf8(udon_arena(call), udon_trim(text.string)), kind);
        }
    }
    return udon_parsed(call, value, scanner.well_formed ? "OverflowException" : "FormatException");
}

UdonValue udon_parse(UdonCall *call, UdonValue text, UdonKind kind) {
    const int64_t fraction = INTEGER | DECIMAL_POINT | THOUSANDS;
    return parse_text(call, text, kind,
                      kind == UDON_DECIMAL ? fraction | TRAILING_SIGN
                      : udon_is_real(kind) ? fraction | EXPONENT
                                           : INTEGER);
}

static UdonValue parse(UdonCall *call) {
    return udon_parse(call, call->args[0], udon_owner_kind(call));
}

static UdonValue parse_with_styles(UdonCall *call) {
    const UdonKind kind = udon_owner_kind(call);
    const int64_t styles = call->args[1].integer;
    const int64_t with_hex = udon_is_integer(kind) ? HEX | LEADING_WHITE | TRAILING_WHITE : 0;
    if (styles < 0 || (styles >= HEX && (styles & ~with_hex) != 0)) {
        udon_throw_bad_argument(call, "these number styles do not go together");
    }
    return parse_text(call, call->args[0], kind, styles);
}

static bool is_parsed(const UdonExtern *external) {
    const UdonKind kind = external->owner->kind;
    return udon_is_primitive(kind) || kind == UDON_DECIMAL;
}

static const UdonRow rows[] = {
    {"Parse", "s?p", .run = parse},
    {"TryParse", "s@&", .run = parse},
    {"Parse", "se?p", .run = parse_with_styles},
    {"TryParse", "sep@&", .run = parse_with_styles},
};

const UdonTable udon_parse_tables[] = {
    {.covers = is_parsed, UDON_ROWS(rows)},
    {0},
};
