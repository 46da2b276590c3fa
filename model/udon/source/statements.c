// Statements, in the order in which UdonSharp emits their parts. That is the order of the text,
// except that a `for` takes its step after its body, and a negated `if` has its arms swapped:
// `if (!x) A else B` becomes `if (x) B else A`.
#include "model/udon/source/parser.h"

#include "model/udon/source/names.h"

#include <assert.h>

static uint32_t read_statement(Parser *parser, Range rest);

static void begin(Parser *parser, Range text) {
    US_PUSH(parser->arena, parser->operations.statements, ((Statement){text, parser->guard}));
}

static Range inside(const Syntax *syntax, uint32_t open) {
    const uint32_t after = syntax_after(syntax, open);
    return (Range){open + 1, after > open + 1 ? after - 1 : after};
}

static void add_flow(Parser *parser, const char *key, Range text) {
    parser_add(parser, OPERATION_FLOW, key, text.end - (text.end > text.first), text);
}

static void add_closing(Parser *parser, const char *key, uint32_t token) {
    begin(parser, (Range){token, token});
    parser_add(parser, OPERATION_CLOSING, key, token, (Range){token, token});
}

static void add_assignment(Parser *parser, uint64_t variable, uint32_t token, Range text) {
    parser_add(parser, OPERATION_ASSIGNMENT, "", token, text)->keys[0] =
        key_of_assignment(variable);
}

// A declaration, or expressions.
static void read_simple(Parser *parser, Range text) {
    const Syntax *syntax = parser->syntax;
    uint32_t at = syntax_after_type(syntax, text.first);
    begin(parser, text);
    if (at == text.first || at >= text.end || syntax_kind(syntax, at) != CSHARP_WORD ||
        syntax_is(syntax, text.first, "new")) {
        parser_read_expressions(parser, text);
        return;
    }
    while (at < text.end) {
        const uint32_t end = syntax_find(syntax, (Range){at, text.end}, ",");
        if (syntax_is(syntax, at + 1, "=")) {
            parser_read_value(parser, (Range){at + 2, end});
            add_assignment(parser, syntax->clues[at], at, (Range){at, end});
        }
        at = end + 1;
    }
}

static void read_condition(Parser *parser, Range condition) {
    begin(parser, condition);
    parser_read_expressions(parser, condition);
    add_flow(parser, KEY_BRANCH, condition);
}

// Takes off the brackets and negations around the whole of it. True for an odd number of negations.
static bool strip_negations(const Syntax *syntax, Range *condition) {
    for (bool is_negated = false;;) {
        const uint32_t first = condition->first;
        if (syntax_is(syntax, first, "(") && syntax_after(syntax, first) == condition->end) {
            *condition = inside(syntax, first);
        } else if (syntax_is(syntax, first, "!") &&
                   syntax_find(syntax, *condition, "&& || & | ^ == != ? ??") == condition->end) {
            condition->first++;
            is_negated = !is_negated;
        } else {
            return is_negated;
        }
    }
}

static void reverse(Operation *operations, uint32_t first, uint32_t end) {
    for (; first + 1 < end; first++, end--) {
        const Operation kept = operations[first];
        operations[first] = operations[end - 1];
        operations[end - 1] = kept;
    }
}

// The arms lie from `first` to the last operation, with the jump between them at `jump`.
static void swap_arms(Parser *parser, uint32_t first, uint32_t jump) {
    Operations *operations = &parser->operations;
    const uint32_t end = operations->list.count;
    assert(first <= jump && jump < end);
    reverse(operations->list.items, first, jump);
    reverse(operations->list.items, jump + 1, end);
    reverse(operations->list.items, first, end);
}

static uint32_t read_if(Parser *parser, Range rest) {
    const Syntax *syntax = parser->syntax;
    const uint32_t outer_guard = parser->guard;
    Range condition = inside(syntax, rest.first + 1);
    const uint32_t arm = condition.end + 1;
    const bool is_negated = strip_negations(syntax, &condition);
    read_condition(parser, condition);
    parser->guard = parser->operations.statements.count - 1;
    const uint32_t first = parser->operations.list.count;
    uint32_t end = read_statement(parser, (Range){arm, rest.end});
    const uint32_t jump = parser->operations.list.count;
    const bool has_else = end < rest.end && syntax_is(syntax, end, "else");
    if (has_else || is_negated) {
        add_closing(parser, KEY_JUMP, rest.first);
    }
    if (has_else) {
        end = read_statement(parser, (Range){end + 1, rest.end});
    }
    if (is_negated) {
        swap_arms(parser, first, jump);
    }
    parser->guard = outer_guard;
    return end;
}

static uint32_t read_while(Parser *parser, Range rest) {
    const Range condition = inside(parser->syntax, rest.first + 1);
    read_condition(parser, condition);
    const uint32_t end = read_statement(parser, (Range){condition.end + 1, rest.end});
    add_closing(parser, KEY_JUMP, rest.first);
    return end;
}

static uint32_t read_do(Parser *parser, Range rest) {
    const uint32_t keyword = read_statement(parser, (Range){rest.first + 1, rest.end});
    if (keyword + 1 >= rest.end) {
        return rest.end;
    }
    const Range condition = inside(parser->syntax, keyword + 1);
    read_condition(parser, condition);
    add_closing(parser, KEY_JUMP, keyword);
    return condition.end + 2;
}

static uint32_t read_for(Parser *parser, Range rest) {
    const Range head = inside(parser->syntax, rest.first + 1);
    const uint32_t first_mark = syntax_find(parser->syntax, head, ";");
    const uint32_t second_mark =
        syntax_find(parser->syntax, (Range){first_mark + 1, head.end}, ";");
    read_simple(parser, (Range){head.first, first_mark});
    if (first_mark + 1 < second_mark) {
        read_condition(parser, (Range){first_mark + 1, second_mark});
    }
    const uint32_t end = read_statement(parser, (Range){head.end + 1, rest.end});
    read_simple(parser, (Range){second_mark + (second_mark < head.end), head.end});
    add_closing(parser, KEY_JUMP, rest.first);
    return end;
}

// Its second key is for the children of a Transform.
static void add_use_of_collection(Parser *parser, const char *key, const char *other_key,
                                  Range collection) {
    Operation *operation =
        parser_add(parser, OPERATION_OPERATOR, key, collection.first - 1, collection);
    operation->keys[1] = name_key(name_of(other_key));
    operation->receiver = collection;
}

static uint32_t read_foreach(Parser *parser, Range rest) {
    const Range head = inside(parser->syntax, rest.first + 1);
    const uint32_t in = syntax_find(parser->syntax, head, "in");
    const Range collection = {in + (in < head.end), head.end};
    begin(parser, head);
    parser_read_expressions(parser, collection);
    add_use_of_collection(parser, "Length", "childCount", collection);
    parser_add(parser, OPERATION_OPERATOR, "<", rest.first, head);
    parser_add(parser, OPERATION_FLOW, KEY_BRANCH, rest.first, head);
    add_use_of_collection(parser, KEY_INDEX, "GetChild", collection);
    add_assignment(parser, parser->syntax->clues[in - 1], in - 1, head);
    const uint32_t end = read_statement(parser, (Range){head.end + 1, rest.end});
    add_closing(parser, "+", rest.first);
    add_closing(parser, KEY_JUMP, rest.first);
    return end;
}

static bool is_label(const Syntax *syntax, uint32_t at) {
    return syntax_is(syntax, at, "case") ||
           (syntax_is(syntax, at, "default") && syntax_is(syntax, at + 1, ":"));
}

// A label is compared with what the head gave, so that is its statement. Where a section has
// several labels, each then jumps to its body.
static uint32_t read_labels(Parser *parser, Range head, Range rest) {
    const Syntax *syntax = parser->syntax;
    for (uint32_t at = rest.first;;) {
        const uint32_t end = syntax_find(syntax, (Range){at, rest.end}, ":") + 1;
        const bool is_last = end >= rest.end || !is_label(syntax, end);
        if (syntax_is(syntax, at, "case")) {
            begin(parser, head);
            parser_add(parser, OPERATION_OPERATOR, "==", at, (Range){at, end - 1})->keys[1] =
                name_key(name_of("Equals"));
            parser_add(parser, OPERATION_FLOW, KEY_BRANCH, at, (Range){at, end - 1});
        }
        if (at > rest.first || !is_last || !syntax_is(syntax, at, "case")) {
            add_closing(parser, KEY_JUMP, at);
        }
        if (is_last) {
            return end;
        }
        at = end;
    }
}

// It compiles to a table, whose range is checked first, or else to one comparison for each label.
static uint32_t read_switch(Parser *parser, Range rest) {
    static const char *const table[] = {">=", KEY_BRANCH, "<=", KEY_BRANCH, KEY_INDEX};
    const Range head = inside(parser->syntax, rest.first + 1);
    const Range sections = inside(parser->syntax, head.end + 1);
    begin(parser, head);
    parser_read_expressions(parser, head);
    for (uint32_t i = 0; i < US_COUNT(table); i++) {
        parser_add(parser, OPERATION_NAME, table[i], rest.first, head);
    }
    for (uint32_t at = sections.first; at < sections.end;) {
        at = is_label(parser->syntax, at) ? read_labels(parser, head, (Range){at, sections.end})
                                          : read_statement(parser, (Range){at, sections.end});
    }
    add_closing(parser, KEY_JUMP, rest.first);
    return sections.end + 1;
}

static void read_result(Parser *parser, Range text, Range value) {
    begin(parser, text);
    parser_read_expressions(parser, value);
    if (value.first < value.end) {
        add_assignment(parser, name_key(name_of(KEY_RESULT)), text.first, text);
    }
    parser_add(parser, OPERATION_FLOW, KEY_RETURN, text.first, text);
}

static uint32_t read_return(Parser *parser, Range rest) {
    const uint32_t end = syntax_find(parser->syntax, rest, ";");
    read_result(parser, (Range){rest.first, end}, (Range){rest.first + 1, end});
    return end + 1;
}

static uint32_t read_jump(Parser *parser, Range rest) {
    const Range keyword = {rest.first, rest.first + 1};
    begin(parser, keyword);
    add_flow(parser, KEY_JUMP, keyword);
    return syntax_find(parser->syntax, rest, ";") + 1;
}

static uint32_t read_constant(Parser *parser, Range rest) {
    return syntax_find(parser->syntax, rest, ";") + 1;
}

static uint32_t read_block(Parser *parser, Range rest) {
    const Range block = inside(parser->syntax, rest.first);
    for (uint32_t at = block.first; at < block.end;) {
        at = read_statement(parser, (Range){at, block.end});
    }
    return block.end + 1;
}

static uint32_t read_any(Parser *parser, Range rest) {
    static const struct {
        const char *word;
        uint32_t (*read)(Parser *parser, Range rest);
    } forms[] = {{"{", read_block},       {"if", read_if},         {"while", read_while},
                 {"do", read_do},         {"for", read_for},       {"foreach", read_foreach},
                 {"switch", read_switch}, {"return", read_return}, {"break", read_jump},
                 {"continue", read_jump}, {"const", read_constant}};
    for (uint32_t i = 0; i < US_COUNT(forms); i++) {
        if (syntax_is(parser->syntax, rest.first, forms[i].word)) {
            return forms[i].read(parser, rest);
        }
    }
    if (syntax_is_among(parser->syntax, rest.first, "checked unchecked") &&
        syntax_is(parser->syntax, rest.first + 1, "{")) {
        return rest.first + 1;
    }
    const uint32_t end = syntax_find(parser->syntax, rest, ";");
    read_simple(parser, (Range){rest.first, end});
    return end + 1;
}

// Returns the token after the statement that `rest` begins with.
static uint32_t read_statement(Parser *parser, Range rest) {
    if (rest.first >= rest.end || !parser_descend(parser)) {
        return rest.end;
    }
    const uint32_t end = read_any(parser, rest);
    parser->depth--;
    assert(end > rest.first);
    return end < rest.end ? end : rest.end;
}

Operations operations_of(UsArena *arena, const Method *method) {
    Parser parser = {arena, method->syntax, .guard = CHAIN_NONE, .operations.is_whole = true};
    const Range body = method->body;
    if (method->form == BODY_BLOCK) {
        read_block(&parser, body);
    } else if (method->kind == METHOD_SETTER && method->form == BODY_AUTOMATIC) {
        begin(&parser, body);
        add_assignment(&parser, method->syntax->clues[body.first], body.first, body);
    } else {
        read_result(&parser, body, body);
    }
    if (method->form != BODY_EXPRESSION) {
        add_closing(&parser, KEY_RETURN, body.end - 1);
    }
    return parser.operations;
}
