#include <udonsim/text.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Returns where `length` more characters and a terminator fit.
static char *make_room(UsText *text, size_t length) {
    if (text->length + length >= text->capacity) {
        text->capacity = 2 * text->length + length + 32;
        char *larger = us_alloc_raw(text->arena, text->capacity);
        text->chars = text->length > 0 ? memcpy(larger, text->chars, text->length) : larger;
    }
    return text->chars + text->length;
}

void us_text_add_chars(UsText *text, const char *chars, size_t length) {
    char *end = make_room(text, length);
    if (length > 0) {
        memcpy(end, chars, length);
    }
    end[length] = '\0';
    text->length += length;
}

void us_text_add(UsText *text, const char *string) {
    us_text_add_chars(text, string, strlen(string));
}

void us_text_add_char(UsText *text, char c) {
    us_text_add_chars(text, &c, 1);
}

void us_text_add_code_point(UsText *text, uint32_t code) {
    static const uint32_t lead_bits[] = {0, 0xc0, 0xe0, 0xf0};
    uint32_t more = (uint32_t)((code >= 0x80) + (code >= 0x800) + (code >= 0x10000));
    us_text_add_char(text, (char)(lead_bits[more] | code >> 6 * more));
    while (more-- > 0) {
        us_text_add_char(text, (char)(0x80U | (code >> 6 * more & 0x3fU)));
    }
}

void us_text_vformat(UsText *text, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    vsnprintf(make_room(text, length), length + 1, format, again);
    va_end(again);
    text->length += length;
}

void us_text_format(UsText *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    us_text_vformat(text, format, arguments);
    va_end(arguments);
}

const char *us_format(UsArena *arena, const char *format, ...) {
    UsText text = {.arena = arena};
    va_list arguments;
    va_start(arguments, format);
    us_text_vformat(&text, format, arguments);
    va_end(arguments);
    return text.chars;
}

void us_text_add_quoted(UsText *text, const char *string) {
    static const char special[] = "\"\\\n\r\t";
    static const char letters[] = "\"\\nrt";
    us_text_add_char(text, '"');
    for (const char *c = string; *c != '\0'; c++) {
        const char *found = strchr(special, *c);
        if (found != NULL) {
            us_text_format(text, "\\%c", letters[found - special]);
        } else if ((uint8_t)*c < 0x20 || *c == 0x7f) {
            us_text_format(text, "\\u%04x", (uint8_t)*c);
        } else {
            us_text_add_char(text, *c);
        }
    }
    us_text_add_char(text, '"');
}

void us_shortest_digits(char digits[US_DIGITS_SIZE], double number, bool single) {
    // %g drops trailing zeros, and starting at six digits keeps 100 from becoming 1e+02.
    for (int32_t precision = 6; precision <= 17; precision++) {
        snprintf(digits, US_DIGITS_SIZE, "%.*g", precision, number);
        if ((single ? (double)strtof(digits, NULL) : strtod(digits, NULL)) == number) {
            break;
        }
    }
}

static void add_shortest(UsText *text, double number, bool single) {
    if (isnan(number)) {
        us_text_add(text, "nan"); // printf would show a sign that differs between machines.
        return;
    }
    char digits[US_DIGITS_SIZE];
    us_shortest_digits(digits, number, single);
    us_text_add(text, digits);
}

void us_text_add_float(UsText *text, float number) {
    add_shortest(text, number, true);
}

void us_text_add_double(UsText *text, double number) {
    add_shortest(text, number, false);
}

const char *us_text_string(const UsText *text) {
    return text->length > 0 ? text->chars : "";
}
