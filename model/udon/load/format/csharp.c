#include "model/udon/load/format/csharp.h"

#include "model/udon/load/format/csharp_directives.h"

#include <assert.h>
#include <string.h>

enum {
    NESTING_MAX = 16 // Of strings within the holes of interpolated strings.
};

// Tokens are added in the order of the text, so lines are counted once, up to `counted`.
typedef struct Scanner {
    UsArena *arena;
    const char *text;
    const char *at;
    const char *counted;
    uint32_t line;
    CsharpDirectives directives;
    CsharpTokens tokens;
} Scanner;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// It lies from `start` to where the scanner is.
static void add(Scanner *scanner, CsharpKind kind, const char *text, const char *start) {
    assert(scanner->counted <= start && start <= scanner->at);
    for (; scanner->counted < start; scanner->counted++) {
        scanner->line +=
            *scanner->counted == '\n' || (*scanner->counted == '\r' && scanner->counted[1] != '\n');
    }
    const CsharpIf arm = csharp_current_arm(&scanner->directives);
    const CsharpToken token = {text,
                               kind,
                               scanner->line,
                               (uint32_t)(start - scanner->text),
                               (uint32_t)(scanner->at - scanner->text),
                               scanner->directives.open.count > 0,
                               arm.names_editor && !arm.hides_udon_sharp};
    US_PUSH(scanner->arena, scanner->tokens, token);
}

static void scan_token(Scanner *scanner, uint32_t depth);

// From the inside of an interpolated string's hole to its closing brace. What follows a colon
// outside any bracket is a format.
static void scan_hole(Scanner *scanner, uint32_t depth) {
    for (int64_t brackets = 0;;) {
        scanner->at += strspn(scanner->at, " \t\r\n");
        const char c = *scanner->at;
        if (c == '\0' || (brackets <= 0 && (c == '}' || c == ':'))) {
            scanner->at += strcspn(scanner->at, "}\"\n");
            return;
        }
        brackets += (strchr("([{", c) != NULL) - (strchr(")]}", c) != NULL);
        scan_token(scanner, depth + 1);
    }
}

static void scan_quoted(Scanner *scanner, char quote, bool is_verbatim, uint32_t hole_depth) {
    const bool has_holes = hole_depth < NESTING_MAX;
    while (*scanner->at != '\0' && (is_verbatim || *scanner->at != '\n')) {
        const char *at = scanner->at++;
        const bool may_be_doubled = (is_verbatim && *at == quote) || (has_holes && *at == '{');
        if ((may_be_doubled && at[1] == *at) || (!is_verbatim && *at == '\\' && at[1] != '\0')) {
            scanner->at++;
        } else if (*at == quote) {
            return;
        } else if (has_holes && *at == '{') {
            scan_hole(scanner, hole_depth);
            add(scanner, CSHARP_MARK, ",", scanner->at);
        }
    }
}

static void scan_literal(Scanner *scanner, size_t marks, uint32_t depth) {
    const char *start = scanner->at;
    const bool is_verbatim = memchr(start, '@', marks) != NULL;
    scanner->at += marks + 1;
    if (memchr(start, '$', marks) != NULL && depth < NESTING_MAX) {
        add(scanner, CSHARP_INTERPOLATED, "\"", start);
        add(scanner, CSHARP_MARK, "(", scanner->at);
        scan_quoted(scanner, '"', is_verbatim, depth);
        add(scanner, CSHARP_MARK, ")", scanner->at);
    } else {
        scan_quoted(scanner, start[marks], is_verbatim, NESTING_MAX);
        add(scanner, start[marks] == '"' ? CSHARP_STRING : CSHARP_CHARACTER, "\"", start);
    }
}

// The length of a space that is not ASCII, or of a byte order mark; else 0.
static size_t wide_space_length(const char *at) {
    static const char *const spaces[] = {"\xef\xbb\xbf", "\xe3\x80\x80", "\xe2\x80\x8b",
                                         "\xc2\xa0"};
    for (uint32_t i = 0; (uint8_t)*at >= 0x80 && i < US_COUNT(spaces); i++) {
        if (us_starts_with(at, spaces[i])) {
            return strlen(spaces[i]);
        }
    }
    return 0;
}

// A decimal point, or the sign of an exponent.
static bool is_within_number(const char *number, const char *at) {
    const bool is_sign =
        (*at == '+' || *at == '-') && (at[-1] | 32) == 'e' && (number[1] | 32) != 'x';
    return (*at == '.' || is_sign) && is_digit(at[1]);
}

static size_t word_length(const char *word, bool is_number) {
    const char *at = word;
    while ((csharp_is_word_char(*at) && wide_space_length(at) == 0) ||
           (is_number && is_within_number(word, at))) {
        at++;
    }
    return (size_t)(at - word);
}

static size_t mark_length(const char *at) {
    static const char pairs[] = "=>==!=<=>=&&||++--+=-=*=/=%=&=|=^=<<??::";
    if (us_starts_with(at, "<<=")) {
        return 3;
    }
    for (const char *pair = pairs; *pair != '\0'; pair += 2) {
        if (pair[0] == at[0] && pair[1] == at[1]) {
            return 2;
        }
    }
    return 1;
}

static void scan_token(Scanner *scanner, uint32_t depth) {
    const char *start = scanner->at;
    const size_t marks =
        *start == '@' || *start == '$' ? 1U + (start[1] == '@' || start[1] == '$') : 0;
    if (*start == '\'' || start[marks] == '"') {
        scan_literal(scanner, marks, depth);
        return;
    }
    const char *word = start + (*start == '@' && csharp_is_word_char(start[1]));
    const bool is_number = is_digit(word[*word == '.']);
    const size_t length = word_length(word, is_number);
    scanner->at = word + (length > 0 ? length : mark_length(word));
    add(scanner,
        length == 0 ? CSHARP_MARK
        : is_number ? CSHARP_NUMBER
                    : CSHARP_WORD,
        us_copy_chars(scanner->arena, word, (size_t)(scanner->at - word)), start);
}

// Past white space, comments, directives and the lines that they leave out.
static const char *skip_trivia(const char *at, CsharpDirectives *directives) {
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (*at == '#') {
            csharp_follow_directive(directives, at + 1);
            at += strcspn(at, "\r\n");
        } else if (*at != '\0' &&
                   (!csharp_current_arm(directives).is_on || (at[0] == '/' && at[1] == '/'))) {
            at += strcspn(at, "\r\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            at = end != NULL ? end + 2 : at + strlen(at);
        } else if (wide_space_length(at) > 0) {
            at += wide_space_length(at);
        } else {
            return at;
        }
    }
}

CsharpTokens csharp_scan_as(UsArena *arena, const char *text, const UsStrings *defined,
                            UsStrings *tested) {
    Scanner scanner = {arena, text, text, text, 1, .directives = {arena, .tested = tested}};
    for (uint32_t i = 0; i < defined->count; i++) {
        US_PUSH(arena, scanner.directives.defined, defined->items[i]);
    }
    while (*(scanner.at = skip_trivia(scanner.at, &scanner.directives)) != '\0') {
        scan_token(&scanner, 0);
    }
    return scanner.tokens;
}

CsharpTokens csharp_scan(UsArena *arena, const char *text) {
    return csharp_scan_as(arena, text, &(UsStrings){0}, NULL);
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
