#include "model/udon/load/format/csharp.h"

#include <assert.h>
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

// The #if lines that are open. The two depths are of the outermost one that names the symbol, from
// 1 to `count`, or 0 if none does.
typedef struct OpenIfs {
    uint32_t count;
    uint32_t editor_depth;
    uint32_t udon_sharp_depth;
} OpenIfs;

static bool line_names(const char *line, const char *symbol) {
    for (const char *at = line; strchr("\r\n/", *at) == NULL; at++) {
        if (us_starts_with(at, symbol)) {
            return true;
        }
    }
    return false;
}

static void follow_directive(OpenIfs *ifs, const char *line) {
    if (us_starts_with(line, "if")) {
        ifs->count++;
        if (ifs->editor_depth == 0 && line_names(line, "UNITY_EDITOR")) {
            ifs->editor_depth = ifs->count;
        }
        if (ifs->udon_sharp_depth == 0 && line_names(line, "!COMPILER_UDONSHARP")) {
            ifs->udon_sharp_depth = ifs->count;
        }
    } else if (us_starts_with(line, "endif") && ifs->count > 0) {
        ifs->editor_depth = ifs->editor_depth == ifs->count ? 0 : ifs->editor_depth;
        ifs->udon_sharp_depth = ifs->udon_sharp_depth == ifs->count ? 0 : ifs->udon_sharp_depth;
        ifs->count--;
    }
    assert(ifs->editor_depth <= ifs->count && ifs->udon_sharp_depth <= ifs->count);
}

// Past white space, comments and directives.
static const char *skip_trivia(const char *at, OpenIfs *ifs) {
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (*at == '#') {
            follow_directive(ifs, at + 1 + strspn(at + 1, " \t"));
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
    OpenIfs ifs = {0};
    for (const char *at = skip_trivia(text, &ifs); *at != '\0'; at = skip_trivia(at, &ifs)) {
        CsharpToken token = {"\"", ifs.count > 0,
                             ifs.editor_depth > 0 && ifs.udon_sharp_depth == 0};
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

// Before the class there are only `using` lines and attributes, which compile to nothing.
bool csharp_depends_on_editor(const CsharpTokens *tokens) {
    bool is_in_class = false;
    for (uint32_t i = 0; i < tokens->count; i++) {
        const CsharpToken *token = &tokens->items[i];
        if (is_in_class && token->depends_on_editor) {
            return true;
        }
        is_in_class |= !token->is_conditional && us_same(token->text, "class");
    }
    return false;
}
