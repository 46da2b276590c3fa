// C#'s literals, each with the type that C# gives it.
#include "sim/expression/tokens.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

UsValue us_chars_of(UsArena *arena, const char *text) {
    uint16_t *units = US_NEW(arena, uint16_t, strlen(text) + 1);
    uint32_t count = 0;
    for (const uint8_t *c = (const uint8_t *)text; *c != 0;) {
        const uint32_t more = (uint32_t)((*c >= 0xc0) + (*c >= 0xe0) + (*c >= 0xf0));
        uint32_t code = *c++ & (0x7fU >> more);
        uint32_t taken = 0;
        for (; taken < more && *c != 0; taken++) {
            code = code << 6 | (*c++ & 0x3fU);
        }
        if (code > 0xffff) {
            units[count++] = (uint16_t)(0xd800 + ((code - 0x10000) >> 10));
            code = 0xdc00 + (code & 0x3ffU);
        }
        units[count++] = (uint16_t)code;
    }
    return (UsValue){.type = US_CHAR, .is_array = true, .count = count, .data = units};
}

static bool read_char(UsArena *arena, const char *text, UsValue *value, UsError *error) {
    *value = (UsValue){.type = US_CHAR, .integer = us_same(text, "'\\''") ? '\'' : 0};
    if (value->integer != 0 || us_same(text, "'\\0'")) {
        return true;
    }
    if (strchr(text, '"') != NULL) {
        return us_fail(error, "the character \" is written '\\u0022'");
    }
    const char *inside = NULL;
    if (!us_unquote(arena, us_format(arena, "\"%.*s\"", (int)strlen(text) - 2, text + 1), &inside,
                    error)) {
        return false;
    }
    const UsValue chars = us_chars_of(arena, inside);
    if (chars.count != 1) {
        return us_fail(error, "%.200s is not one character; text goes in double quotes", text);
    }
    *value = us_value_element(chars, 0);
    return true;
}

// The first of int, uint, long and ulong that the suffix allows and that can hold it.
static UsType integer_type(uint64_t number, const char *suffix) {
    const bool is_unsigned = strpbrk(suffix, "uU") != NULL;
    if (strpbrk(suffix, "lL") == NULL && number <= UINT32_MAX) {
        return is_unsigned || number > INT32_MAX ? US_UINT32 : US_INT32;
    }
    return is_unsigned || number > INT64_MAX ? US_UINT64 : US_INT64;
}

static bool is_integer_suffix(const char *suffix) {
    static const char *const suffixes[] = {"", "u", "l", "ul", "lu"};
    bool is_one = false;
    for (uint32_t i = 0; i < US_COUNT(suffixes); i++) {
        is_one |= us_same_word(suffix, suffixes[i]);
    }
    return is_one;
}

static bool read_integer(const char *text, UsValue *value) {
    const bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    const bool is_binary = text[0] == '0' && (text[1] == 'b' || text[1] == 'B');
    const char *digits = text + (is_hex || is_binary ? 2 : 0);
    const size_t length = strspn(digits, is_hex      ? "0123456789abcdefABCDEF"
                                         : is_binary ? "01"
                                                     : "0123456789");
    errno = 0;
    const uint64_t number = strtoull(digits, NULL, is_hex ? 16 : is_binary ? 2 : 10);
    *value = (UsValue){.type = (uint8_t)integer_type(number, digits + length),
                       .integer = (int64_t)number};
    return length > 0 && errno == 0 && is_integer_suffix(digits + length);
}

static bool read_real(const char *text, UsValue *value) {
    char *suffix = NULL;
    *value = us_double(strtod(text, &suffix));
    if (us_same_word(suffix, "f")) {
        *value = us_float(strtof(text, NULL));
    } else if (!us_same_word(suffix, "d") && (*suffix != '\0' || strpbrk(text, ".eE") == NULL)) {
        return false;
    }
    return strpbrk(text, "xX") == NULL && isfinite(value->real);
}

static bool read_number(UsArena *arena, const char *text, UsValue *value, UsError *error) {
    UsText plain = {.arena = arena};
    for (const char *c = text; *c != '\0'; c++) {
        us_text_add_chars(&plain, c, *c != '_');
    }
    return read_integer(us_text_string(&plain), value) ||
           read_real(us_text_string(&plain), value) ||
           us_fail(error,
                   "%.200s is not a number that an int, a long, a float or a double can hold",
                   text);
}

bool us_read_literal(UsArena *arena, const char *text, UsValue *value, UsError *error) {
    if (text[0] == '"') {
        *value = us_string(NULL);
        return us_unquote(arena, text, &value->text, error);
    }
    return text[0] == '\'' ? read_char(arena, text, value, error)
                           : read_number(arena, text, value, error);
}
