#include "model/udon/source/syntax.h"

#include "model/udon/source/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    TYPE_TOKENS_MAX = 64
};

// Only the plain characters count, so that neither escapes nor the file's encoding matter.
uint64_t clue_of_string(const char *text) {
    uint64_t key = 0x5eed;
    for (; *text != '\0'; text++) {
        if (*text > ' ' && *text < 0x7f && strchr("\\\"'", *text) == NULL) {
            key = (key ^ (uint8_t)*text) * UINT64_C(0x100000001b3);
        }
    }
    return key;
}

uint64_t clue_of_number(double number) {
    const float single = (float)fmin(fabs(number), 1e38);
    return us_hash_bytes(&single, sizeof single) + 1;
}

// 0 if it has an escape that stands for any character.
static uint64_t clue_of_literal(UsArena *arena, const char *start, size_t length) {
    char *text = us_copy_chars(arena, start, length);
    for (char *at = text; *start != '@' && (at = strchr(at, '\\')) != NULL && at[1] != '\0';) {
        if (strchr("uUx", at[1]) != NULL) {
            return 0;
        }
        at[1] = ' ';
        at += 2;
    }
    return clue_of_string(text + (*start == '@'));
}

static uint64_t clue_of(UsArena *arena, const SourceFile *file, const CsharpToken *token) {
    char *rest = NULL;
    double number = 0;
    switch (token->kind) {
    case CSHARP_WORD: return name_key(name_of(token->text));
    case CSHARP_STRING:
        return clue_of_literal(arena, file->text + token->start, token->end - token->start);
    case CSHARP_NUMBER:
        number = strtod(token->text, &rest);
        return rest[strspn(rest, "fFdDuUlL")] == '\0' ? clue_of_number(number) : 0;
    default: return 0;
    }
}

static bool pair_brackets(UsArena *arena, const CsharpTokens *tokens, uint32_t *after) {
    US_LIST(uint32_t) open = {0};
    for (uint32_t at = 0; at < tokens->count; at++) {
        const char mark = tokens->items[at].text[0];
        after[at] = at + 1;
        if (mark == '(' || mark == '[' || mark == '{') {
            US_PUSH(arena, open, at);
        } else if (mark == ')' || mark == ']' || mark == '}') {
            const char wanted = (char)(mark == ')' ? '(' : mark == ']' ? '[' : '{');
            if (open.count == 0 || tokens->items[open.items[open.count - 1]].text[0] != wanted) {
                return false;
            }
            after[open.items[--open.count]] = at + 1;
        }
    }
    return open.count == 0;
}

const Syntax *syntax_read(UsArena *arena, const SourceFile *file, const UsStrings *defined,
                          UsStrings *tested) {
    Syntax syntax = {file, .tokens = csharp_scan_as(arena, file->text, defined, tested)};
    uint32_t *after = US_NEW(arena, uint32_t, syntax.tokens.count);
    uint64_t *clues = US_NEW(arena, uint64_t, syntax.tokens.count);
    if (!pair_brackets(arena, &syntax.tokens, after)) {
        syntax.tokens.count = 0;
    }
    for (uint32_t at = 0; at < syntax.tokens.count; at++) {
        clues[at] = clue_of(arena, file, &syntax.tokens.items[at]);
    }
    syntax.after = after;
    syntax.clues = clues;
    return us_copy(arena, &syntax, sizeof syntax);
}

const char *syntax_text(const Syntax *syntax, uint32_t at) {
    return at < syntax->tokens.count ? syntax->tokens.items[at].text : "";
}

CsharpKind syntax_kind(const Syntax *syntax, uint32_t at) {
    return at < syntax->tokens.count ? syntax->tokens.items[at].kind : CSHARP_MARK;
}

uint32_t syntax_after(const Syntax *syntax, uint32_t at) {
    return at < syntax->tokens.count ? syntax->after[at] : at + 1;
}

bool syntax_is(const Syntax *syntax, uint32_t at, const char *text) {
    const char *own = syntax_text(syntax, at);
    return *own == *text && us_same(own, text);
}

bool syntax_is_among(const Syntax *syntax, uint32_t at, const char *texts) {
    const char *own = syntax_text(syntax, at);
    const size_t length = strlen(own);
    for (const char *found = texts; length > 0 && (found = strstr(found, own)) != NULL; found++) {
        if ((found == texts || found[-1] == ' ') &&
            (found[length] == ' ' || found[length] == '\0')) {
            return true;
        }
    }
    return false;
}

uint32_t syntax_find(const Syntax *syntax, Range range, const char *texts) {
    uint32_t at = range.first;
    while (at < range.end && !syntax_is_among(syntax, at, texts)) {
        at = syntax_after(syntax, at);
    }
    return at < range.end ? at : range.end;
}

bool syntax_mentions(const Syntax *syntax, Range range, const char *texts) {
    bool found = false;
    for (uint32_t at = range.first; at < range.end; at++) {
        found |= syntax_is_among(syntax, at, texts);
    }
    return found;
}

uint32_t syntax_after_type_list(const Syntax *syntax, uint32_t at) {
    uint32_t depth = 0;
    for (uint32_t next = at; syntax_is(syntax, at, "<") && next < at + TYPE_TOKENS_MAX; next++) {
        depth += syntax_is(syntax, next, "<");
        depth -= syntax_is(syntax, next, ">");
        if (depth == 0) {
            return next + 1;
        }
        if (syntax_kind(syntax, next) != CSHARP_WORD &&
            !syntax_is_among(syntax, next, "< > , . [ ] ::")) {
            break;
        }
    }
    return at;
}

uint32_t syntax_after_type(const Syntax *syntax, uint32_t at) {
    if (syntax_kind(syntax, at) != CSHARP_WORD) {
        return at;
    }
    at = syntax_after_type_list(syntax, at + 1);
    while (syntax_is_among(syntax, at, ". ::") && syntax_kind(syntax, at + 1) == CSHARP_WORD) {
        at = syntax_after_type_list(syntax, at + 2);
    }
    while (syntax_is(syntax, at, "[") && syntax_is_among(syntax, at + 1, "] ,")) {
        at = syntax_after(syntax, at);
    }
    return at;
}
