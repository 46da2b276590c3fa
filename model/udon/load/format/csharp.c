#include "model/udon/load/format/csharp.h"

#include <string.h>

enum {
    NESTING_MAX = 16 // Of strings within the holes of interpolated strings.
};

static bool is_word_char(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           (uint8_t)c >= 0x80;
}

static bool starts_literal(const char *at) {
    const size_t marks = strspn(at, "@$");
    return *at == '\'' || (marks <= 2 && at[marks] == '"');
}

static const char *skip_literal(const char *at, uint32_t depth);

// From the inside of an interpolated string's hole to its closing brace.
static const char *skip_hole(const char *at, uint32_t depth) {
    while (*at != '\0' && *at != '}') {
        at = starts_literal(at) && depth < NESTING_MAX ? skip_literal(at, depth + 1) : at + 1;
    }
    return at;
}

static const char *skip_literal(const char *at, uint32_t depth) {
    const size_t marks = strspn(at, "@$");
    const bool is_verbatim = memchr(at, '@', marks) != NULL;
    const bool has_holes = memchr(at, '$', marks) != NULL;
    const char quote = at[marks];
    for (at += marks + 1; *at != '\0' && (is_verbatim || *at != '\n');) {
        const bool is_doubled = (is_verbatim && *at == quote) || (has_holes && *at == '{');
        if ((is_doubled && at[1] == *at) || (!is_verbatim && *at == '\\' && at[1] != '\0')) {
            at += 2;
        } else if (*at == quote) {
            return at + 1;
        } else {
            at = has_holes && *at == '{' ? skip_hole(at + 1, depth) : at + 1;
        }
    }
    return at;
}

// Past white space, comments and directives, counting the #if lines that are open.
static const char *skip_trivia(const char *at, uint32_t *open_ifs) {
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (*at == '#') {
            const char *word = at + 1 + strspn(at + 1, " \t");
            *open_ifs += us_starts_with(word, "if");
            *open_ifs -= us_starts_with(word, "endif") && *open_ifs > 0;
        }
        if (*at == '#' || us_starts_with(at, "//")) {
            at += strcspn(at, "\r\n");
        } else if (us_starts_with(at, "/*")) {
            const char *end = strstr(at + 2, "*/");
            at = end != NULL ? end + 2 : at + strlen(at);
        } else if (us_starts_with(at, "\xef\xbb\xbf")) {
            at += 3;
        } else {
            return at;
        }
    }
}

static size_t token_length(const char *at) {
    size_t length = 0;
    while (is_word_char(at[length])) {
        length++;
    }
    return length > 0 ? length : us_starts_with(at, "=>") ? 2 : 1;
}

CsharpTokens csharp_scan(UsArena *arena, const char *text) {
    CsharpTokens tokens = {0};
    uint32_t open_ifs = 0;
    for (const char *at = skip_trivia(text, &open_ifs); *at != '\0';
         at = skip_trivia(at, &open_ifs)) {
        CsharpToken token = {"\"", open_ifs > 0};
        if (starts_literal(at)) {
            at = skip_literal(at, 0);
        } else {
            at += *at == '@' && is_word_char(at[1]);
            token.text = us_copy_chars(arena, at, token_length(at));
            at += strlen(token.text);
        }
        US_PUSH(arena, tokens, token);
    }
    return tokens;
}

bool csharp_has_word(const CsharpTokens *tokens, const char *word) {
    for (uint32_t i = 0; i < tokens->count; i++) {
        if (us_same(tokens->items[i].text, word)) {
            return true;
        }
    }
    return false;
}
