// A C# file as a compiler saw it, with its brackets paired.
#ifndef MODEL_UDON_SOURCE_SYNTAX_H
#define MODEL_UDON_SOURCE_SYNTAX_H

#include "model/udon/load/format/csharp.h"
#include "model/udon/source/shelf.h"

typedef struct Syntax {
    const SourceFile *file;
    CsharpTokens tokens;
    const uint32_t *after; // By token: the next, or for an opening bracket the one after its pair.
    const uint64_t *clues; // By token: the key of a word, a string or a number; else 0.
} Syntax;

// Tokens from `first` up to `end`.
typedef struct Range {
    uint32_t first;
    uint32_t end;
} Range;

// The symbols are as for csharp_scan_as(). A file whose brackets do not pair up has no tokens.
const Syntax *syntax_read(UsArena *arena, const SourceFile *file, const UsStrings *defined,
                          UsStrings *tested);

// Past the last token, there are endless empty marks.
const char *syntax_text(const Syntax *syntax, uint32_t at);
CsharpKind syntax_kind(const Syntax *syntax, uint32_t at);
uint32_t syntax_after(const Syntax *syntax, uint32_t at);
bool syntax_is(const Syntax *syntax, uint32_t at, const char *text);
bool syntax_is_among(const Syntax *syntax, uint32_t at, const char *texts); // Between spaces.
// The first of these at the range's own level of brackets; else its end.
uint32_t syntax_find(const Syntax *syntax, Range range, const char *texts);
bool syntax_mentions(const Syntax *syntax, Range range, const char *texts); // At any level.
// The token after the type, or the list of types in angle brackets, that begins at `at`; else `at`.
uint32_t syntax_after_type(const Syntax *syntax, uint32_t at);
uint32_t syntax_after_type_list(const Syntax *syntax, uint32_t at);

// The keys that a constant in a program and its literal share. A number's has no sign.
uint64_t clue_of_string(const char *text);
uint64_t clue_of_number(double number);

#endif
