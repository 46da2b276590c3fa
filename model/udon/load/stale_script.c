// An UdonSharp script against its program, by declarations. The class is cut into members at the
// semicolons and closing braces of its own level. Whatever is not plainly a field or a method, and
// whatever lies under an #if, is passed over: a wrong claim costs more than a missed one.
#include "model/udon/load/stale.h"

#include "model/udon/load/format/csharp.h"

#include <string.h>

typedef struct Script {
    UsArena *arena;
    const UdonProgram *program;
    CsharpTokens tokens;
} Script;

// Tokens from `first` up to `end`. Attributes come before `head`, and the name is at `name`.
typedef struct Member {
    uint32_t first;
    uint32_t head;
    uint32_t name;
    uint32_t end;
} Member;

static const char *text_at(const Script *script, uint32_t at) {
    return at < script->tokens.count ? script->tokens.items[at].text : "";
}

static bool is_mark(const Script *script, uint32_t at, const char *marks) {
    const char *text = text_at(script, at);
    return *text != '\0' && strchr(marks, *text) != NULL;
}

static bool has_word(const Script *script, uint32_t first, uint32_t end, const char *word) {
    const CsharpTokens run = {.items = script->tokens.items + first, .count = end - first};
    return csharp_has_word(&run, word);
}

// The token after this one, or after the bracket that closes it.
static uint32_t step_over(const Script *script, uint32_t at) {
    int64_t depth = 0;
    do {
        depth += is_mark(script, at, "([{") - is_mark(script, at, ")]}");
        at++;
    } while (depth > 0 && at < script->tokens.count);
    return at;
}

static Member member_at(const Script *script, uint32_t first) {
    Member member = {.first = first, .head = first};
    while (is_mark(script, member.head, "[")) {
        member.head = step_over(script, member.head);
    }
    uint32_t at = member.head;
    while (at < script->tokens.count && !is_mark(script, at, "({=;}")) {
        at = step_over(script, at);
    }
    member.name = at > member.head ? at - 1 : at;
    bool has_value = false; // Then braces are an initialiser's, and only a semicolon ends it.
    for (bool has_ended = false; !has_ended && at < script->tokens.count;
         at = step_over(script, at)) {
        has_value |= is_mark(script, at, "=");
        has_ended = is_mark(script, at, has_value ? ";}" : ";{}");
    }
    member.end = at;
    return member;
}

// The name as the source spells it: overloads, and fields that hide others, are __N_Name.
static const char *plain_name(const char *name) {
    const size_t digits = us_starts_with(name, "__") ? strspn(name + 2, "0123456789") : 0;
    return digits > 0 && name[2 + digits] == '_' ? name + 3 + digits : name;
}

// Start, as an event, is _start.
static bool has_symbol(const UdonProgramSymbols *symbols, const char *name) {
    for (uint32_t i = 0; i < symbols->count; i++) {
        const char *plain = plain_name(symbols->items[i].name);
        if (us_same(plain, name) || (*plain == '_' && us_same_word(plain + 1, name))) {
            return true;
        }
    }
    return false;
}

static bool is_synced(const UdonProgram *program, const char *name) {
    for (uint32_t i = 0; i < program->synced.count; i++) {
        if (us_same(plain_name(program->synced.items[i].symbol->name), name)) {
            return true;
        }
    }
    return false;
}

static bool is_ascii_name(const char *text) {
    return *text != '\0' &&
           text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")] ==
               '\0';
}

static bool is_compiled(const Script *script, Member member) {
    static const char *const words[] = {"const",    "static",   "abstract", "extern", "partial",
                                        "delegate", "operator", "event",    "using",  "."};
    for (uint32_t at = member.first; at <= member.name && at < script->tokens.count; at++) {
        if (script->tokens.items[at].is_conditional) {
            return false;
        }
    }
    for (uint32_t i = 0; i < US_COUNT(words); i++) {
        // A dot matters only just before the name, where it implements an interface's member.
        const uint32_t first = *words[i] == '.' ? member.name - 1 : member.head;
        if (has_word(script, first, member.name, words[i])) {
            return false;
        }
    }
    return member.name > member.head && is_ascii_name(text_at(script, member.name)) &&
           !us_same(text_at(script, member.name), script->program->name);
}

static const char *field_difference(const Script *script, Member field, bool is_whole) {
    const char *name = text_at(script, field.name);
    if (!has_symbol(&script->program->symbols, name)) {
        return us_format(script->arena, "the compiled program lacks the field %s", name);
    }
    const bool is_marked = has_word(script, field.first, field.head, "UdonSynced") ||
                           has_word(script, field.first, field.head, "UdonSyncedAttribute");
    if (is_marked && !is_synced(script->program, name)) {
        return us_format(script->arena, "the compiled program does not sync %s", name);
    }
    // Any other attribute could be UdonSynced under an alias.
    if (is_whole && field.first == field.head && is_synced(script->program, name)) {
        return us_format(script->arena, "the script does not sync %s", name);
    }
    return NULL;
}

static const char *member_difference(const Script *script, Member member, bool is_whole) {
    if (member.name <= member.head || !is_compiled(script, member)) {
        return NULL;
    }
    const char *name = text_at(script, member.name);
    const char *next = text_at(script, member.name + 1);
    if (us_same(next, ";") || us_same(next, "=")) {
        return field_difference(script, member, is_whole);
    }
    const bool is_exported = us_same(next, "(") && !us_same(name, "public") &&
                             has_word(script, member.head, member.name, "public");
    return is_exported && !has_symbol(&script->program->entries, name)
               ? us_format(script->arena, "the compiled program lacks the method %s", name)
               : NULL;
}

// Names that the compiler makes up start with an underscore, or are a property's accessors.
static const char *find_removed(const Script *script, const UdonProgramSymbols *symbols) {
    for (uint32_t i = 0; i < symbols->count; i++) {
        const char *name = plain_name(symbols->items[i].name);
        const bool is_authors = *name != '_' && is_ascii_name(name) &&
                                !us_starts_with(name, "get_") && !us_starts_with(name, "set_");
        if (is_authors && (symbols->items[i].is_exported || is_synced(script->program, name)) &&
            !csharp_has_word(&script->tokens, name)) {
            return us_format(script->arena, "the script no longer has %s", name);
        }
    }
    return NULL;
}

// Where the class's name is declared; past the end unless that is in exactly one place.
static uint32_t find_class(const Script *script) {
    uint32_t found = script->tokens.count;
    uint32_t count = 0;
    for (uint32_t at = 1; at < script->tokens.count; at++) {
        if (us_same(text_at(script, at - 1), "class") &&
            us_same(text_at(script, at), script->program->name)) {
            found = at;
            count++;
        }
    }
    return count == 1 ? found : script->tokens.count;
}

// The arms of an #if may each open a brace that only one line closes.
static bool is_balanced(const Script *script) {
    int64_t depth = 0;
    for (uint32_t at = 0; at < script->tokens.count; at++) {
        depth += is_mark(script, at, "([{") - is_mark(script, at, ")]}");
    }
    return depth == 0;
}

const char *udon_script_difference(UsArena *arena, const UdonProgram *program, const char *text) {
    const Script script = {arena, program, csharp_scan(arena, text)};
    const uint32_t name = find_class(&script);
    uint32_t body = name;
    while (body < script.tokens.count && !is_mark(&script, body, "{")) {
        body++;
    }
    if (body == script.tokens.count || !is_balanced(&script)) {
        return NULL;
    }
    // Otherwise some of the program comes from files that are not read here.
    const bool is_whole = has_word(&script, name, body, "UdonSharpBehaviour") &&
                          !csharp_has_word(&script.tokens, "partial");
    const char *difference = NULL;
    for (uint32_t at = body + 1;
         difference == NULL && at < script.tokens.count && !is_mark(&script, at, "}");) {
        const Member member = member_at(&script, at);
        difference = member_difference(&script, member, is_whole);
        at = member.end;
    }
    if (difference != NULL || !is_whole) {
        return difference;
    }
    difference = find_removed(&script, &program->symbols);
    return difference != NULL ? difference : find_removed(&script, &program->entries);
}
