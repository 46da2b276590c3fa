// A class is cut into members at the semicolons and closing braces of its own level.
#include "model/udon/source/outline.h"

typedef struct Outliner {
    UsArena *arena;
    const Syntax *syntax;
    Outline outline;
} Outliner;

static bool has(const Syntax *syntax, Range range, const char *words) {
    return syntax_find(syntax, range, words) < range.end;
}

// Reads the body that begins at `at`, and returns the token after it.
static uint32_t add_method(Outliner *outliner, Method method, Range rest) {
    const Syntax *syntax = outliner->syntax;
    uint32_t end = syntax_after(syntax, rest.first);
    if (syntax_is(syntax, rest.first, "{")) {
        method.form = BODY_BLOCK;
        method.body = (Range){rest.first, end};
    } else if (syntax_is(syntax, rest.first, "=>")) {
        method.form = BODY_EXPRESSION;
        method.body = (Range){rest.first + 1, syntax_find(syntax, rest, ";")};
        end = method.body.end + 1;
    }
    US_PUSH(outliner->arena, outliner->outline.methods, method);
    return end;
}

static void add_accessors(Outliner *outliner, Method method, Range inside) {
    const Syntax *syntax = outliner->syntax;
    const bool is_public = method.is_public;
    method.form = has(syntax, method.head, "abstract extern") ? BODY_NONE : BODY_AUTOMATIC;
    for (uint32_t at = inside.first; at < inside.end;) {
        const uint32_t word = syntax_find(syntax, (Range){at, inside.end}, "get set");
        if (word == inside.end) {
            return;
        }
        method.kind = syntax_is(syntax, word, "get") ? METHOD_GETTER : METHOD_SETTER;
        method.is_public =
            is_public && !has(syntax, (Range){at, word}, "private protected internal");
        at = add_method(outliner, method, (Range){word + 1, inside.end});
    }
}

static uint32_t count_parameters(const Syntax *syntax, uint32_t open) {
    const uint32_t close = syntax_after(syntax, open) - 1;
    uint32_t count = close > open + 1;
    for (uint32_t at = open + 1; at < close; at = syntax_after(syntax, at)) {
        count += syntax_is(syntax, at, ",");
    }
    return count;
}

// A member's name is the last word of its head, outside brackets and type parameters.
static uint32_t find_name(const Syntax *syntax, Range head) {
    uint32_t name = head.first;
    for (uint32_t at = head.first; at < head.end;) {
        name = syntax_kind(syntax, at) == CSHARP_WORD ? at : name;
        const uint32_t after_types = syntax_after_type_list(syntax, at);
        at = after_types > at ? after_types : syntax_after(syntax, at);
    }
    return name;
}

static Method describe(const Syntax *syntax, Range head) {
    const uint32_t name = find_name(syntax, head);
    return (Method){syntax,
                    syntax_is(syntax, name, "this") ? "Item" : syntax_text(syntax, name),
                    .form = BODY_NONE,
                    .head = head,
                    .body = {name, name + 1},
                    .is_static = has(syntax, head, "static"),
                    .is_public = has(syntax, head, "public"),
                    .is_override = has(syntax, head, "override"),
                    .is_recursive = syntax_mentions(syntax, head, "RecursiveMethod")};
}

// Returns the token after the member that `rest` begins with.
static uint32_t read_member(Outliner *outliner, Range rest) {
    const Syntax *syntax = outliner->syntax;
    const Range head = {rest.first, syntax_find(syntax, rest, "( { = => ;")};
    Method method = describe(syntax, head);
    rest.first = head.end;
    if (syntax_is_among(syntax, head.end, "= ;") || has(syntax, head, "delegate")) {
        return syntax_find(syntax, rest, ";") + 1;
    }
    if (syntax_is(syntax, head.end, "(")) {
        method.parameter_count = count_parameters(syntax, head.end);
        rest.first = method.head.end = syntax_find(syntax, rest, "{ => ;");
        return add_method(outliner, method, rest);
    }
    if (syntax_is(syntax, head.end, "=>")) {
        method.kind = METHOD_GETTER;
        return add_method(outliner, method, rest);
    }
    const uint32_t end = syntax_after(syntax, head.end);
    if (!has(syntax, head, "class struct enum interface event")) {
        add_accessors(outliner, method, (Range){head.end + 1, end - 1});
    }
    return end;
}

static void read_class(Outliner *outliner, uint32_t keyword) {
    const Syntax *syntax = outliner->syntax;
    const uint32_t open = syntax_find(syntax, (Range){keyword, syntax->tokens.count}, "{");
    const uint32_t close = syntax_after(syntax, open) - 1;
    const uint32_t colon = syntax_find(syntax, (Range){keyword, open}, ":");
    Outline *outline = &outliner->outline;
    outline->exists = true;
    outline->is_partial |= keyword > 0 && syntax_is(syntax, keyword - 1, "partial");
    if (colon < open && outline->base == NULL) {
        const Range base = {colon + 1, syntax_after_type(syntax, colon + 1)};
        outline->base = syntax_text(syntax, find_name(syntax, base));
    }
    for (uint32_t at = open + 1; at < close;) {
        at = read_member(outliner, (Range){at, close});
    }
}

Outline outline_class(UsArena *arena, const Syntax *syntax, const char *name) {
    Outliner outliner = {arena, .syntax = syntax};
    for (uint32_t at = 0; at < syntax->tokens.count; at++) {
        if (syntax_is(syntax, at, "class") && syntax_is(syntax, at + 1, name)) {
            read_class(&outliner, at);
        }
    }
    return outliner.outline;
}
