// Regular expressions. A .NET pattern is rewritten in PCRE2's syntax (regex_pattern.c), which PCRE2
// compiles and matches (regex_engine.c); regex.c and regex_match.c have the externs.
//
// PCRE2 numbers groups as they open. .NET numbers the unnamed ones first, and makes one group of
// those that share a name. So the rewritten pattern has no names, and `numbers` leads from PCRE2's
// numbering to .NET's. Nothing outside the engine and the rewriting sees PCRE2's.
#ifndef MODEL_UDON_EXTERNS_DOTNET_REGEX_H
#define MODEL_UDON_EXTERNS_DOTNET_REGEX_H

#include "model/udon/externs/dotnet/strings.h"

// Numbered as RegexOptions.
typedef enum RegexOption {
    REGEX_IGNORE_CASE = 1,
    REGEX_MULTILINE = 2,
    REGEX_EXPLICIT_CAPTURE = 4,
    REGEX_COMPILED = 8,
    REGEX_SINGLELINE = 16,
    REGEX_IGNORE_WHITE = 32,
    REGEX_RIGHT_TO_LEFT = 64,
    REGEX_ECMA_SCRIPT = 256,
    REGEX_CULTURE_INVARIANT = 512
} RegexOption;

enum {
    REGEX_GROUPS_MAX = 100
};

typedef struct RegexMatch RegexMatch;

// A Regex and a RegexGroup each start with the text that their ToString gives.
typedef struct Regex {
    UdonString pattern;
    int64_t options;
    US_LIST(UdonString) names; // By .NET's number; empty for a group with no name.
    US_LIST(uint32_t) numbers; // Both lists start with the whole match.
    const void *code;          // PCRE2's. Null if there is a problem.
    const char *problem;
    bool is_invalid; // The problem is one that .NET has too.

    // Only to save work and memory.
    struct Regex *with_other_options;
    RegexMatch *latest;
} Regex;

typedef struct RegexGroup {
    UdonString text;
    int64_t index;
    bool success;
    uint32_t number;
    Regex *regex; // Null for a group that does not exist, and in a failed match.
} RegexGroup;

// Where to look. To anchors and lookarounds, the text runs from `begin` to `end`.
typedef struct RegexSearch {
    UdonString input;
    int64_t begin;
    int64_t end;
    int64_t start;
} RegexSearch;

// The value of a Match and of its GroupCollection. A MatchCollection's is its first match.
struct RegexMatch {
    RegexGroup whole;
    const RegexGroup *groups;
    RegexSearch search;
    RegexMatch *next; // Null until it has been looked for.
};

// Fills in `names` and `numbers`, and returns the pattern for PCRE2; or else sets `problem`.
const char *regex_rewrite(UsArena *arena, Regex *regex);
// Reads what follows a backslash at `*at` as one character; -1 if it is no such escape.
int32_t regex_read_escape(UdonString text, int64_t *at);
// The group that has this name or this number in digits; -1 if none has.
int32_t regex_group_number(const Regex *regex, UdonString name);
// Of letters, digits and underscores.
UdonString regex_word_at(UdonString text, int64_t at);

// A client compiles each pattern once. Throws, or cannot answer, if it has a problem.
Regex *regex_compile(UdonCall *call, UdonString pattern, int64_t options);
// Allocates nothing once it is warm.
bool regex_is_match(UdonCall *call, const Regex *regex, RegexSearch search);
// These never give null, and allocate nothing if the search is the pattern's latest again.
RegexMatch *regex_match(UdonCall *call, Regex *regex, RegexSearch search);
RegexMatch *regex_next_match(UdonCall *call, RegexMatch *match);

UdonValue regex_group_name(UdonCall *call, const Regex *regex, uint32_t number);
// Appends `replacement`, with $1, ${name} and the like filled in from a successful match.
void regex_substitute(UdonCall *call, UdonBuilder *builder, const RegexMatch *match,
                      UdonString replacement);

#endif
