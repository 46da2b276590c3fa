// Building and comparing UTF-8 text.
#ifndef UDONSIM_TEXT_H
#define UDONSIM_TEXT_H

#include <udonsim/arena.h>

#include <stdarg.h>
#include <stdbool.h>

#ifdef __MINGW32__ // Where "printf" means Microsoft's, which udonsim does not use.
#define US_PRINTF(format_at) __attribute__((format(gnu_printf, format_at, (format_at) + 1)))
#else
#define US_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#endif

// A growing string: start with `UsText text = {.arena = arena}`.
typedef struct UsText {
    UsArena *arena;
    char *chars;
    size_t length;
    size_t capacity;
} UsText;

void us_text_add(UsText *text, const char *string);
void us_text_add_chars(UsText *text, const char *chars, size_t length);
void us_text_add_char(UsText *text, char c);
void us_text_add_code_point(UsText *text, uint32_t code); // As UTF-8.
void us_text_format(UsText *text, const char *format, ...) US_PRINTF(2);
void us_text_vformat(UsText *text, const char *format, va_list arguments);
// In double quotes, with backslash escapes that JSON and scenario files both read.
void us_text_add_quoted(UsText *text, const char *string);
// The fewest digits that read back as the same number.
void us_text_add_float(UsText *text, float number);
void us_text_add_double(UsText *text, double number);
// The same for a finite number, where there is no arena to hand.
enum {
    US_DIGITS_SIZE = 40
};
void us_shortest_digits(char digits[US_DIGITS_SIZE], double number, bool single);
// Never null; valid until the next addition.
const char *us_text_string(const UsText *text);

const char *us_format(UsArena *arena, const char *format, ...) US_PRINTF(2);

bool us_same(const char *a, const char *b);
bool us_same_word(const char *a, const char *b); // Whatever their ASCII case.
bool us_starts_with(const char *text, const char *prefix);
bool us_ends_with(const char *text, const char *suffix);

uint64_t us_hash_bytes(const void *bytes, size_t size); // XXH3.

// Finds the valid word nearest to a mistyped one: start with `{.typed = word}` and offer each.
typedef struct UsNearest {
    const char *typed;
    const char *best; // Null until something is offered.
    uint32_t distance;
} UsNearest;

void us_nearest_offer(UsNearest *nearest, const char *candidate);

#endif
