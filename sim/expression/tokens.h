// Cuts an expression into C#'s tokens, and reads its literals.
#ifndef SIM_EXPRESSION_TOKENS_H
#define SIM_EXPRESSION_TOKENS_H

#include "sim/scenario/lexer.h"

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_NAME,
    TOKEN_LITERAL,
    TOKEN_SIGN
} TokenKind;

typedef struct Token {
    TokenKind kind;
    const char *text; // As typed.
    UsValue value;    // Of a literal.
} Token;

enum {
    LOOKAHEAD_MAX = 5
};

// The tokens are followed by LOOKAHEAD_MAX of TOKEN_END. A last `;` and a `//` comment are left
// out. Null on an error.
const Token *us_cut_tokens(UsArena *arena, const Row *row, UsError *error);
// Of a number, a string or a character.
bool us_read_literal(UsArena *arena, const char *text, UsValue *value, UsError *error);
// The UTF-16 units of a string, as an array of US_CHAR.
UsValue us_chars_of(UsArena *arena, const char *text);

static inline bool token_is(const Token *token, const char *text) {
    return us_same(token->text, text);
}

#endif
