// A C# file as a list of its words, literals and punctuation, without comments.
#ifndef MODEL_UDON_LOAD_FORMAT_CSHARP_H
#define MODEL_UDON_LOAD_FORMAT_CSHARP_H

#include <udonsim/system.h>

typedef enum CsharpKind {
    CSHARP_MARK,
    CSHARP_WORD,
    CSHARP_NUMBER,
    CSHARP_CHARACTER,
    CSHARP_STRING,
    CSHARP_INTERPOLATED // Its holes follow, as the arguments of a call would.
} CsharpKind;

typedef struct CsharpToken {
    const char *text; // Any quoted literal is one quote. ">>" is two tokens.
    CsharpKind kind;
    uint32_t line;  // From 1.
    uint32_t start; // Where it lies in the file, in bytes.
    uint32_t end;
    bool is_conditional;    // It lies between an #if and its #endif, so a compiler may not see it.
    bool depends_on_editor; // UNITY_EDITOR decides whether UdonSharp sees it.
} CsharpToken;

typedef US_LIST(CsharpToken) CsharpTokens;

// With every arm of every #if.
CsharpTokens csharp_scan(UsArena *arena, const char *text);
// As a compiler sees it with these symbols defined. Adds to `tested` those that it asked about.
CsharpTokens csharp_scan_as(UsArena *arena, const char *text, const UsStrings *defined,
                            UsStrings *tested);
bool csharp_has_word(const CsharpTokens *tokens, const char *word);
// Whether UdonSharp would compile the script differently for the editor and for VRChat.
bool csharp_depends_on_editor(const CsharpTokens *tokens);

#endif
