#include "sim/expression/tokens.h"

#include "sim/expression/expression.h"

#include <string.h>

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// What a word processor or a Japanese keyboard puts in place of quotes, dashes and operators.
static bool is_typographic(const char *text) {
    const uint8_t *c = (const uint8_t *)text;
    return (c[0] == 0xe2 && c[1] >= 0x80 && c[1] <= 0x8b) ||
           (c[0] == 0xef && c[1] == 0xbc && c[2] <= 0xa0 && (c[2] < 0x90 || c[2] > 0x99));
}

static bool is_in_name(const char *c) {
    return (*c >= 'a' && *c <= 'z') || (*c >= 'A' && *c <= 'Z') || *c == '_' || is_digit(*c) ||
           ((uint8_t)*c >= 0x80 && !is_typographic(c));
}

static const char *end_of_name(const char *c) {
    while (is_in_name(c)) {
        c++;
    }
    return c;
}

// It takes in any letters that follow, so that `1x` is one bad number.
static const char *end_of_number(const char *start) {
    const bool is_hex = start[1] == 'x' || start[1] == 'X';
    const char *c = end_of_name(start);
    if (*c == '.' && is_digit(c[1])) {
        c = end_of_name(c + 1);
    }
    const bool has_exponent = !is_hex && (c[-1] == 'e' || c[-1] == 'E');
    return has_exponent && (*c == '+' || *c == '-') ? end_of_name(c + 1) : c;
}

// Null if it is never closed.
static const char *end_of_quote(const char *start) {
    for (const char *c = start + 1; *c != '\0'; c++) {
        if (*c == *start) {
            return c + 1;
        }
        c += *c == '\\' && c[1] != '\0';
    }
    return NULL;
}

static size_t sign_length(const char *c) {
    static const char *const pairs[] = {"==", "!=", "<=", ">=", "&&", "||", "<<", ">>", "=>", "??"};
    for (uint32_t i = 0; i < US_COUNT(pairs); i++) {
        if (us_starts_with(c, pairs[i])) {
            return 2;
        }
    }
    return strchr("+-*/%&|^~!<>=?:.,;()[]", *c) != NULL;
}

static bool fail_character(const char *c, UsError *error) {
    if (is_typographic(c)) {
        return us_fail(error, "%.3s is not C#; type plain quotes, dashes and operators", c);
    }
    if (*c == '\'' || *c == '"') {
        return us_fail(error, "a quote is never closed%s",
                       *c == '\'' && c[1] == '\0' ? "; the character # is written '\\u0023'" : "");
    }
    return *c > ' ' && *c != 0x7f ? us_fail(error, "unexpected \"%c\"", *c)
                                  : us_fail(error, "unexpected control character %d", *c);
}

static bool cut_token(UsArena *arena, const char *c, Token *token, UsError *error) {
    const char *end = NULL;
    *token = (Token){TOKEN_LITERAL, .text = ""};
    if (is_digit(*c) || (*c == '.' && is_digit(c[1]))) {
        end = end_of_number(c);
    } else if (*c == '"' || *c == '\'') {
        end = end_of_quote(c);
    } else {
        token->kind = is_in_name(c) ? TOKEN_NAME : TOKEN_SIGN;
        end = is_in_name(c) ? end_of_name(c) : c + sign_length(c);
    }
    if (end == NULL || end == c) {
        return fail_character(c, error);
    }
    token->text = us_copy_chars(arena, c, (size_t)(end - c));
    return token->kind != TOKEN_LITERAL ||
           us_read_literal(arena, token->text, &token->value, error);
}

static const char *join_words(UsArena *arena, const Row *row, UsError *error) {
    UsText text = {.arena = arena};
    size_t size = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        size += strlen(row->words[i]);
        if (size > EXPRESSION_BYTES_MAX) {
            us_fail(error, "past the limit of %d bytes in an expression", EXPRESSION_BYTES_MAX);
            return NULL;
        }
        us_text_format(&text, "%s%s", i > 0 ? " " : "", row->words[i]);
    }
    return us_text_string(&text);
}

const Token *us_cut_tokens(UsArena *arena, const Row *row, UsError *error) {
    US_LIST(Token) tokens = {0};
    const char *c = join_words(arena, row, error);
    if (c == NULL) {
        return NULL;
    }
    for (; *c != '\0' && !us_starts_with(c, "//"); c += strspn(c, " ")) {
        Token token;
        if (tokens.count == EXPRESSION_TOKENS_MAX) {
            us_fail(error, "past the limit of %d names, values and signs in an expression",
                    EXPRESSION_TOKENS_MAX);
            return NULL;
        }
        if (!cut_token(arena, c, &token, error)) {
            return NULL;
        }
        US_PUSH(arena, tokens, token);
        c += strlen(token.text);
    }
    tokens.count -= tokens.count > 0 && token_is(&tokens.items[tokens.count - 1], ";");
    for (uint32_t i = 0; i < LOOKAHEAD_MAX; i++) {
        US_PUSH(arena, tokens, ((Token){TOKEN_END, .text = ""}));
    }
    return tokens.items;
}
