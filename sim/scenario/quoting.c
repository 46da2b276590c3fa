// Quoted strings, whose escapes are JSON's, and the UTF-8 inside them.
#include "sim/scenario/lexer.h"

#include <udonsim/words.h>

#include <stdlib.h>
#include <string.h>

static bool is_surrogate(uint32_t code) {
    return code >= 0xd800 && code <= 0xdfff;
}

bool us_is_utf8(const char *text) {
    static const uint32_t least_code[] = {0, 0x80, 0x800, 0x10000};
    for (const uint8_t *c = (const uint8_t *)text; *c != 0;) {
        const uint32_t lead = *c++;
        const uint32_t more = (uint32_t)((lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0));
        uint32_t code = lead & (0x7fU >> more);
        for (uint32_t i = 0; i < more; i++, c++) {
            if ((*c & 0xc0U) != 0x80U) {
                return false;
            }
            code = code << 6 | (*c & 0x3fU);
        }
        if ((lead >= 0x80 && more == 0) || code < least_code[more] || code > 0x10ffff ||
            is_surrogate(code)) {
            return false;
        }
    }
    return true;
}

// The code unit that `\uXXXX` names, or 0.
static uint32_t escaped_unit(const char *c) {
    if (c[0] != '\\' || c[1] != 'u' || strspn(c + 2, "0123456789abcdefABCDEF") < 4) {
        return 0;
    }
    return (uint32_t)strtoul((const char[]){c[2], c[3], c[4], c[5], '\0'}, NULL, 16);
}

// Returns how long the escape was, or 0 if it is not one.
static size_t add_escape(UsText *text, const char *c) {
    static const char letters[] = "\"\\/nrtbf";
    static const char meanings[] = "\"\\/\n\r\t\b\f";
    const char *letter = c[1] != '\0' ? strchr(letters, c[1]) : NULL;
    if (letter != NULL) {
        us_text_add_char(text, meanings[letter - letters]);
        return 2;
    }
    const uint32_t unit = escaped_unit(c);
    if (unit != 0 && !is_surrogate(unit)) {
        us_text_add_code_point(text, unit);
        return 6;
    }
    if (unit >> 10 == 0x36 && escaped_unit(c + 6) >> 10 == 0x37) {
        us_text_add_code_point(text,
                               0x10000 + ((unit & 0x3ffU) << 10 | (escaped_unit(c + 6) & 0x3ffU)));
        return 12;
    }
    return 0;
}

bool us_unquote(UsArena *arena, const char *word, const char **text, UsError *error) {
    *text = word;
    if (word[0] != '"') {
        return true;
    }
    UsText inside = {.arena = arena};
    const char *c = word + 1;
    while (*c != '"') {
        size_t length = strcspn(c, "\\\"");
        us_text_add_chars(&inside, c, length);
        length = length > 0 ? length : add_escape(&inside, c);
        if (length == 0) {
            return us_fail(error, "bad escape in %.200s; a backslash itself is written \\\\", word);
        }
        c += length;
    }
    *text = us_text_string(&inside);
    return c[1] == '\0' || us_fail(error, "a space must follow the closing quote in %.200s", word);
}
