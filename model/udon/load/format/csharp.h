// A C# file as a list of its words and punctuation, without comments or the contents of literals.
#ifndef MODEL_UDON_LOAD_FORMAT_CSHARP_H
#define MODEL_UDON_LOAD_FORMAT_CSHARP_H

#include <udonsim/text.h>

typedef struct CsharpToken {
    const char *text;       // A word, a number, "=>" or one mark. Any quoted literal is one quote.
    bool is_conditional;    // It lies between an #if and its #endif, so a compiler may not see it.
    bool depends_on_editor; // UNITY_EDITOR decides whether UdonSharp sees it.
} CsharpToken;

typedef US_LIST(CsharpToken) CsharpTokens;

CsharpTokens csharp_scan(UsArena *arena, const char *text);
bool csharp_has_word(const CsharpTokens *tokens, const char *word);
// Whether UdonSharp would compile the script differently for the editor and for VRChat.
bool csharp_depends_on_editor(const CsharpTokens *tokens);

#endif
