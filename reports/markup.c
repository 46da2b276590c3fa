#include "reports/markup.h"

#include <udonsim/words.h>

#include <string.h>

// How many bytes make the character at `text`; 0 if they are none that XML allows.
static size_t character_length(const char *text) {
    const uint8_t first = (uint8_t)text[0];
    const size_t length = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    char character[5] = {0};
    for (size_t i = 0; i < length && text[i] != '\0'; i++) {
        character[i] = text[i];
    }
    const bool is_allowed =
        length == 1 || (us_is_utf8(character) && !us_same(character, "\xef\xbf\xbe") &&
                        !us_same(character, "\xef\xbf\xbf"));
    return is_allowed ? length : 0;
}

typedef void Escape(UsText *text, char c);

static void add_escaped(UsText *text, const char *string, bool keeps_lines, Escape *escape) {
    while (*string != '\0') {
        const size_t length = character_length(string);
        const uint8_t first = (uint8_t)*string;
        if (length == 0) {
            us_text_add(text, "\xef\xbf\xbd");
        } else if (length > 1) {
            us_text_add_chars(text, string, length);
        } else if ((first < 0x20 || first == 0x7f) && !(keeps_lines && first == '\n')) {
            us_text_format(text, "\\u%04x", first);
        } else {
            escape(text, *string);
        }
        string += length > 0 ? length : 1;
    }
}

static void escape_markup(UsText *text, char c) {
    switch (c) {
    case '&': us_text_add(text, "&amp;"); break;
    case '<': us_text_add(text, "&lt;"); break;
    case '>': us_text_add(text, "&gt;"); break;
    case '"': us_text_add(text, "&quot;"); break;
    case '\n': us_text_add(text, "&#10;"); break;
    default: us_text_add_char(text, c); break;
    }
}

static void escape_markdown(UsText *text, char c) {
    us_text_add(text, strchr("\\`*_[]<>|&~$#", c) != NULL ? "\\" : "");
    us_text_add_char(text, c);
}

static void fill(UsText *text, Escape *escape, const char *format, va_list arguments) {
    for (; *format != '\0'; format++) {
        switch (*format == '%' ? *++format : '\0') {
        case 's':
            add_escaped(text, va_arg(arguments, const char *), escape == escape_markup, escape);
            break;
        case 'd': us_text_format(text, "%d", va_arg(arguments, int)); break;
        case 'u': us_text_format(text, "%u", va_arg(arguments, unsigned)); break;
        default: us_text_add_char(text, *format); break;
        }
    }
}

void us_markup(UsText *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(text, escape_markup, format, arguments);
    va_end(arguments);
}

void us_markdown(UsText *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fill(text, escape_markdown, format, arguments);
    va_end(arguments);
}

// A fence is closed only by as many backticks as opened it.
void us_markdown_code(UsText *text, const char *code) {
    size_t length = 3;
    for (const char *run = strchr(code, '`'); run != NULL; run = strchr(run, '`')) {
        const size_t count = strspn(run, "`");
        length = count >= length ? count + 1 : length;
        run += count;
    }
    char *fence = memset(us_alloc(text->arena, length + 1), '`', length);
    us_text_format(text, "%s\n", fence);
    add_escaped(text, code, true, us_text_add_char);
    us_text_format(text, "%s%s\n\n", us_ends_with(code, "\n") ? "" : "\n", fence);
}

const char *us_printable(UsArena *arena, const char *text) {
    UsText printable = {.arena = arena};
    add_escaped(&printable, text, false, us_text_add_char);
    return us_text_string(&printable);
}

// A character's width is counted at its first byte. From 0xe3 on, that is U+3000 and above.
static uint32_t byte_columns(char byte) {
    return (uint8_t)byte >= 0xe3 ? 2 : ((uint8_t)byte & 0xc0) != 0x80;
}

uint32_t us_columns(const char *text) {
    uint32_t columns = 0;
    for (; *text != '\0'; text++) {
        columns += byte_columns(*text);
    }
    return columns;
}

size_t us_fitting_length(const char *text, uint32_t columns) {
    size_t length = 0;
    for (; text[length] != '\0' && byte_columns(text[length]) <= columns; length++) {
        columns -= byte_columns(text[length]);
    }
    return length;
}

const char *us_clipped(UsArena *arena, const char *text, uint32_t columns) {
    text = us_printable(arena, us_copy_chars(arena, text, us_fitting_length(text, columns + 2)));
    return us_columns(text) <= columns
               ? text
               : us_format(arena, "%.*s…", (int)us_fitting_length(text, columns - 1), text);
}
