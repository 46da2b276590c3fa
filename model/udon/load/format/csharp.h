// A C# file as a list of its words and punctuation, without comments or the contents of literals.
#ifndef MODEL_UDON_LOAD_FORMAT_CSHARP_H
#define MODEL_UDON_LOAD_FORMAT_CSHARP_H

#include <udonsim/text.h>

typedef struct CsharpToken {
    const char *text;    // A word, a number, "=>" or one mark. Any quoted literal is one quote.
    bool is_conditional; // It lies between an #if and its #endif, so a compiler may not see it.
} CsharpToken;

typedef US_LIST(CsharpToken) CsharpTokens;

CsharpTokens csharp_scan(UsArena *arena, const char *text);
bool csharp_has_word(const CsharpTokens *tokens, const char *word);

#endif
