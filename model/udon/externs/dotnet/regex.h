// Regular expressions, compiled to a program for a backtracking matcher. What the compiler does
// not understand is `unsupported`, since .NET's syntax is larger than this.
#ifndef MODEL_UDON_EXTERNS_DOTNET_REGEX_H
#define MODEL_UDON_EXTERNS_DOTNET_REGEX_H

#include "model/udon/externs/dotnet/strings.h"

// RegexOptions.
enum {
    REGEX_IGNORE_CASE = 1,
    REGEX_MULTILINE = 2,
    REGEX_COMPILED = 8,
    REGEX_SINGLELINE = 16,
    REGEX_CULTURE_INVARIANT = 512
};

typedef enum RegexOperation {
    REGEX_SET,     // One character that is among the next `a` steps or, if `b`, is not.
    REGEX_RANGE,   // In a set: from `a` to `b`.
    REGEX_CLASS,   // In a set: the letter of \d, \s, \w or their capitals.
    REGEX_ANCHOR,  // One of ^ $ A Z z b B.
    REGEX_SPLIT,   // Goes `a` steps on; if that fails, `b`.
    REGEX_JUMP,    // Goes `a` steps on.
    REGEX_MARK,    // Notes the position in register `a`.
    REGEX_STALLED, // Goes `b` steps on if the position is still that in register `a`.
    REGEX_CAPTURE, // Group `a` runs from the position in register `b` to here.
    REGEX_LOOK,    // Goes `a` steps on if what follows matches here or, if `b`, does not.
    REGEX_ACCEPT
} RegexOperation;

typedef struct RegexStep {
    RegexOperation operation;
    int32_t a;
    int32_t b;
} RegexStep;

// Registers 2n and 2n + 1 hold the ends of group n; marks come after all the groups.
enum {
    REGEX_GROUPS_MAX = 32,
    REGEX_REGISTERS = 4 * REGEX_GROUPS_MAX
};

// A Regex, a Match and a Group each start with the text that their ToString gives.
typedef struct Regex {
    UdonString pattern;
    int64_t options;
    US_LIST(RegexStep) steps;
    int32_t group_count; // With the whole match.
} Regex;

const Regex *regex_compile(UdonCall *call, UdonString pattern, int64_t options);
// Finds the first match at or after `start`, and fills in the registers; -1 is unset.
bool regex_search(UdonCall *call, const Regex *regex, UdonString text, int64_t start,
                  int64_t *registers);

#endif
