#include "model/udon/load/format/csharp_directives.h"

#include <string.h>

enum {
    NESTING_MAX = 32, // Of brackets in a condition.
    SYMBOLS_MAX = 256
};

static bool take(const char **at, const char *mark) {
    *at += strspn(*at, " \t");
    const bool is_there = us_starts_with(*at, mark);
    *at += is_there ? strlen(mark) : 0;
    return is_there;
}

static const char *take_word(UsArena *arena, const char **at) {
    *at += strspn(*at, " \t");
    const char *start = *at;
    while (csharp_is_word_char(**at)) {
        ++*at;
    }
    return us_copy_chars(arena, start, (size_t)(*at - start));
}

static uint32_t find(const UsStrings *symbols, const char *symbol) {
    uint32_t at = 0;
    while (at < symbols->count && !us_same(symbols->items[at], symbol)) {
        at++;
    }
    return at;
}

static bool is_defined(CsharpDirectives *directives, const char *symbol) {
    UsStrings *tested = directives->tested;
    if (us_same(symbol, "true") || us_same(symbol, "false")) {
        return *symbol == 't';
    }
    if (tested->count < SYMBOLS_MAX && find(tested, symbol) == tested->count) {
        US_PUSH(directives->arena, *tested, symbol);
    }
    return find(&directives->defined, symbol) < directives->defined.count;
}

static bool read_any(CsharpDirectives *directives, const char **at, uint32_t depth);

static bool read_operand(CsharpDirectives *directives, const char **at, uint32_t depth) {
    bool is_negated = false;
    while (take(at, "!")) {
        is_negated = !is_negated;
    }
    if (depth < NESTING_MAX && take(at, "(")) {
        const bool value = read_any(directives, at, depth + 1);
        take(at, ")");
        return value != is_negated;
    }
    return is_defined(directives, take_word(directives->arena, at)) != is_negated;
}

static bool read_comparison(CsharpDirectives *directives, const char **at, uint32_t depth) {
    const bool left = read_operand(directives, at, depth);
    const bool wants_equal = take(at, "==");
    return wants_equal || take(at, "!=")
               ? (left == read_operand(directives, at, depth)) == wants_equal
               : left;
}

static bool read_any(CsharpDirectives *directives, const char **at, uint32_t depth) {
    bool any = false;
    do {
        bool all = true;
        do {
            all &= read_comparison(directives, at, depth);
        } while (take(at, "&&"));
        any |= all;
    } while (take(at, "||"));
    return any;
}

static bool line_names(const char *line, const char *symbol) {
    for (const char *at = line; strchr("\r\n/", *at) == NULL; at++) {
        if (us_starts_with(at, symbol)) {
            return true;
        }
    }
    return false;
}

static void begin_arm(CsharpDirectives *directives, const char *condition) {
    CsharpIf *innermost = &directives->open.items[directives->open.count - 1];
    innermost->is_on = directives->tested == NULL ||
                       (!innermost->is_decided && read_any(directives, &condition, 0));
    innermost->is_decided |= innermost->is_on;
}

static void open_if(CsharpDirectives *directives, const char *condition) {
    CsharpIf opened = csharp_current_arm(directives);
    opened.is_decided = !opened.is_on;
    opened.names_editor |= line_names(condition, "UNITY_EDITOR");
    opened.hides_udon_sharp |= line_names(condition, "!COMPILER_UDONSHARP");
    US_PUSH(directives->arena, directives->open, opened);
    begin_arm(directives, condition);
}

static void define(CsharpDirectives *directives, const char *symbol, bool is_set) {
    UsStrings *defined = &directives->defined;
    const uint32_t at = find(defined, symbol);
    if (is_set && at == defined->count && at < SYMBOLS_MAX) {
        US_PUSH(directives->arena, *defined, symbol);
    } else if (!is_set && at < defined->count) {
        defined->items[at] = defined->items[--defined->count];
    }
}

void csharp_follow_directive(CsharpDirectives *directives, const char *line) {
    const char *word = take_word(directives->arena, &line);
    if (us_same(word, "if")) {
        open_if(directives, line);
    } else if (us_same(word, "define") || us_same(word, "undef")) {
        if (csharp_current_arm(directives).is_on) {
            define(directives, take_word(directives->arena, &line), *word == 'd');
        }
    } else if (directives->open.count > 0 && us_same(word, "endif")) {
        directives->open.count--;
    } else if (directives->open.count > 0 && (us_same(word, "elif") || us_same(word, "else"))) {
        begin_arm(directives, us_same(word, "else") ? "true" : line);
    }
}
