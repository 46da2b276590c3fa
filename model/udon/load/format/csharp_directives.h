// C#'s preprocessor: a stack of the #if lines that are open. The text is compiled only while every
// one of them is in the arm that it has chosen.
#ifndef MODEL_UDON_LOAD_FORMAT_CSHARP_DIRECTIVES_H
#define MODEL_UDON_LOAD_FORMAT_CSHARP_DIRECTIVES_H

#include <udonsim/system.h>

typedef struct CsharpIf {
    bool is_on;            // This arm is compiled, as are all around it.
    bool is_decided;       // No later arm can be.
    bool names_editor;     // It, or one around it, tests UNITY_EDITOR.
    bool hides_udon_sharp; // Likewise !COMPILER_UDONSHARP.
} CsharpIf;

typedef struct CsharpDirectives {
    UsArena *arena;
    UsStrings defined;
    UsStrings *tested; // Null to take every arm.
    US_LIST(CsharpIf) open;
} CsharpDirectives;

// `line` follows the "#".
void csharp_follow_directive(CsharpDirectives *directives, const char *line);

static inline CsharpIf csharp_current_arm(const CsharpDirectives *directives) {
    const uint32_t count = directives->open.count;
    return count > 0 ? directives->open.items[count - 1] : (CsharpIf){.is_on = true};
}

static inline bool csharp_is_word_char(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           (uint8_t)c >= 0x80;
}

#endif
