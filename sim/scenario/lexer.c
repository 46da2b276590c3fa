#include "sim/scenario/lexer.h"

#include <udonsim/words.h>

#include <inttypes.h>
#include <string.h>

// Beside the plain ones: the no-break space of web pages, the wide space of a Japanese keyboard,
// and a byte-order mark.
static size_t space_length(const char *c, const char *end) {
    static const char *const wide_spaces[] = {"\xc2\xa0", "\xe3\x80\x80", "\xef\xbb\xbf"};
    for (uint32_t i = 0; (uint8_t)*c >= 0x80 && i < US_COUNT(wide_spaces); i++) {
        const size_t length = strlen(wide_spaces[i]);
        if ((size_t)(end - c) >= length && memcmp(c, wide_spaces[i], length) == 0) {
            return length;
        }
    }
    return *c == ' ' || *c == '\t';
}

// Null if a quote is left open.
static const char *end_of_word(const char *c, const char *end) {
    bool quoted = false;
    for (; c < end && (quoted || (*c != '#' && space_length(c, end) == 0)); c++) {
        if (quoted && *c == '\\' && c + 1 < end) {
            c++;
        } else if (*c == '"') {
            quoted = !quoted;
        }
    }
    return quoted ? NULL : c;
}

void us_text_add_word(UsText *text, const char *word) {
    const char *end = word + strlen(word);
    bool is_plain = word < end && end_of_word(word, end) == end && !us_same_word(word, "expect");
    for (const char *c = word; c < end; c++) {
        is_plain &= *c != '"' && (uint8_t)*c >= 0x20 && *c != 0x7f;
    }
    if (is_plain) {
        us_text_add(text, word);
    } else {
        us_text_add_quoted(text, word);
    }
}

static bool cut_words(UsArena *arena, const char *c, const char *end, UsStrings *words,
                      UsError *error) {
    if (memchr(c, '\0', (size_t)(end - c)) != NULL) {
        return us_fail(error, "this is not UTF-8 text; save the file as UTF-8");
    }
    while (c < end && *c != '#') {
        if (space_length(c, end) > 0) {
            c += space_length(c, end);
            continue;
        }
        const char *word_end = end_of_word(c, end);
        if (word_end == NULL) {
            return us_fail(error, "a quote is never closed");
        }
        const char *word = us_copy_chars(arena, c, (size_t)(word_end - c));
        if (!us_is_utf8(word)) {
            return us_fail(error, "this is not UTF-8 text; save the file as UTF-8");
        }
        US_PUSH(arena, *words, word);
        c = word_end;
    }
    return true;
}

static const char *end_of_line(const char *c, const char *end) {
    while (c < end && *c != '\n' && *c != '\r') {
        c++;
    }
    return c;
}

bool us_cut_rows(UsArena *arena, UsSource source, Rows *rows, UsError *error) {
    const char *end = source.text + source.size;
    uint32_t number = 1;
    *rows = (Rows){0};
    for (const char *line = source.text; line < end; number++) {
        const char *line_end = end_of_line(line, end);
        UsStrings words = {0};
        if (number > US_SCENARIO_LINES_MAX) {
            return us_fail(error, "%s:%" PRIu32 ": past the limit of %d lines", source.path, number,
                           US_SCENARIO_LINES_MAX);
        }
        if (!cut_words(arena, line, line_end, &words, error)) {
            return us_fail_within(error, "%s:%" PRIu32 ": ", source.path, number);
        }
        if (words.count > 0) {
            US_PUSH(arena, *rows, ((Row){words.items, words.count, number}));
        }
        const bool is_crlf = end - line_end >= 2 && line_end[0] == '\r' && line_end[1] == '\n';
        line = line_end + (line_end < end) + is_crlf;
    }
    return true;
}
