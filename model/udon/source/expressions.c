// Expressions, by precedence climbing. Operands come before the operation that takes them.
#include "model/udon/source/parser.h"

#include "model/udon/source/names.h"

enum {
    DEPTH_MAX = 500
};

typedef enum Precedence {
    NOT_BINARY,
    ASSIGNMENT,
    CONDITIONAL,
    COALESCING,
    EITHER,
    BOTH,
    BITS_OR,
    BITS_XOR,
    BITS_AND,
    EQUALITY,
    COMPARISON,
    SHIFT,
    SUM,
    PRODUCT,
    UNARY
} Precedence;

static const char *const binary_marks[UNARY] = {[ASSIGNMENT] = "= += -= *= /= %= &= |= ^= <<=",
                                                [CONDITIONAL] = "?",
                                                [COALESCING] = "??",
                                                [EITHER] = "||",
                                                [BOTH] = "&&",
                                                [BITS_OR] = "|",
                                                [BITS_XOR] = "^",
                                                [BITS_AND] = "&",
                                                [EQUALITY] = "== !=",
                                                [COMPARISON] = "< > <= >= is as",
                                                [SHIFT] = "<<",
                                                [SUM] = "+ -",
                                                [PRODUCT] = "* / %"};

static const char primitive_types[] =
    "int uint float double byte sbyte short ushort long ulong char bool decimal string object";

Operation *parser_add(Parser *parser, OperationKind kind, const char *key, uint32_t token,
                      Range text) {
    Operations *operations = &parser->operations;
    const Operation operation = {
        kind, {name_key(name_of(key))}, token, text, .statement = operations->statements.count - 1};
    US_PUSH(parser->arena, operations->list, operation);
    return &operations->list.items[operations->list.count - 1];
}

bool parser_descend(Parser *parser) {
    if (parser->depth == DEPTH_MAX) {
        parser->operations.is_whole = false;
        parser->at = parser->end;
        return false;
    }
    parser->depth++;
    return true;
}

static bool is_next(const Parser *parser, const char *texts) {
    return parser->at < parser->end && syntax_is_among(parser->syntax, parser->at, texts);
}

// Its text runs from `first` to where the parser is.
static Operation *add(Parser *parser, OperationKind kind, const char *key, uint32_t token,
                      uint32_t first) {
    return parser_add(parser, kind, key, token, (Range){first, parser->at});
}

// Steps over the brackets that are next, and returns their inside.
static Range take_brackets(Parser *parser) {
    const uint32_t open = parser->at;
    parser->at = syntax_after(parser->syntax, open);
    return (Range){open + 1, parser->at - 1};
}

static void read_expression(Parser *parser, Precedence weakest);

void parser_read_expressions(Parser *parser, Range range) {
    const Range outer = {parser->at, parser->end};
    parser->end = range.end;
    for (parser->at = range.first; parser->at < range.end;) {
        const uint32_t first = parser->at;
        read_expression(parser, ASSIGNMENT);
        parser->at = parser->at > first ? parser->at : syntax_after(parser->syntax, first);
    }
    parser->at = outer.first;
    parser->end = outer.end;
}

void parser_read_value(Parser *parser, Range range) {
    const Syntax *syntax = parser->syntax;
    if (!syntax_is(syntax, range.first, "{")) {
        parser_read_expressions(parser, range);
    } else if (parser_descend(parser)) {
        const uint32_t close = syntax_after(syntax, range.first) - 1;
        for (uint32_t at = range.first + 1; at < close;) {
            const Range element = {at, syntax_find(syntax, (Range){at, close}, ",")};
            parser_read_value(parser, element);
            parser_add(parser, OPERATION_OPERATOR, KEY_INDEX, at, element);
            at = element.end + 1;
        }
        parser->depth--;
    }
}

static void read_new(Parser *parser) {
    const uint32_t first = parser->at;
    parser->at = syntax_after_type(parser->syntax, first + 1);
    while (is_next(parser, "( [")) {
        parser_read_expressions(parser, take_brackets(parser));
    }
    add(parser, OPERATION_OPERATOR, KEY_NEW, first, first);
    if (is_next(parser, "{")) {
        const uint32_t open = parser->at;
        parser_read_value(parser, (Range){open, take_brackets(parser).end + 1});
    }
}

// The word that is next, with its arguments if it is called. Its receiver began at `first`.
static void read_name(Parser *parser, uint32_t first) {
    const Syntax *syntax = parser->syntax;
    const uint32_t name = parser->at++;
    const uint32_t after_types = syntax_after_type_list(syntax, parser->at);
    parser->at = syntax_is(syntax, after_types, "(") ? after_types : parser->at;
    const bool is_called = is_next(parser, "(");
    if (is_called) {
        parser_read_expressions(parser, take_brackets(parser));
    }
    const OperationKind kind = is_called      ? OPERATION_CALL
                               : name > first ? OPERATION_MEMBER
                                              : OPERATION_NAME;
    Operation *operation = add(parser, kind, syntax_text(syntax, name), name, first);
    operation->keys[1] = is_called ? name_key(name_of(KEY_CALL)) : 0;
    operation->receiver = (Range){first, name > first ? name - 1 : first};
}

static void read_primary(Parser *parser) {
    const Syntax *syntax = parser->syntax;
    const uint32_t first = parser->at;
    const CsharpKind kind = first < parser->end ? syntax_kind(syntax, first) : CSHARP_MARK;
    if (is_next(parser, "(")) {
        parser_read_expressions(parser, take_brackets(parser));
    } else if (is_next(parser, "new")) {
        read_new(parser);
    } else if (is_next(parser, "nameof typeof default sizeof") &&
               syntax_is(syntax, first + 1, "(")) {
        parser->at = syntax_after(syntax, first + 1);
    } else if (kind == CSHARP_WORD) {
        read_name(parser, first);
    } else if (kind == CSHARP_INTERPOLATED) {
        parser->at++;
        parser_read_expressions(parser, take_brackets(parser));
        add(parser, OPERATION_OPERATOR, "Format", first, first);
    } else if (kind != CSHARP_MARK) {
        parser->at++;
    }
}

// The operation that read the expression which began at `first` and has just ended, if any.
static Operation *find_access(Parser *parser, uint32_t first) {
    Operations *operations = &parser->operations;
    Operation *last =
        operations->list.count > 0 ? &operations->list.items[operations->list.count - 1] : NULL;
    return last != NULL && last->text.first == first && last->text.end == parser->at ? last : NULL;
}

// Writing to a member or an element has the same key as reading it.
static void add_store(Parser *parser, Operation target) {
    if (target.kind == OPERATION_NAME ||
        (target.kind == OPERATION_MEMBER && target.receiver.end == target.receiver.first + 1 &&
         syntax_is_among(parser->syntax, target.receiver.first, "this base"))) {
        target.kind = OPERATION_ASSIGNMENT;
        target.keys[1] = target.keys[0];
        target.keys[0] = key_of_assignment(target.keys[1]);
    }
    US_PUSH(parser->arena, parser->operations.list, target);
}

static void add_increment(Parser *parser, uint32_t mark, uint32_t operand, Range text) {
    const Operation *access = find_access(parser, operand);
    const Operation target = access != NULL ? *access : (Operation){0};
    parser_add(parser, OPERATION_OPERATOR, syntax_text(parser->syntax, mark) + 1, mark, text);
    if (access != NULL) {
        add_store(parser, target);
    }
}

static void read_postfix(Parser *parser) {
    const uint32_t first = parser->at;
    read_primary(parser);
    while (parser->at > first && is_next(parser, ". :: [ ++ --")) {
        const uint32_t mark = parser->at;
        if (is_next(parser, "[")) {
            parser_read_expressions(parser, take_brackets(parser));
            add(parser, OPERATION_OPERATOR, KEY_INDEX, mark, first)->receiver =
                (Range){first, mark};
        } else if (is_next(parser, "++ --")) {
            add_increment(parser, mark, first, (Range){first, mark + 1});
            parser->at++;
        } else if (++parser->at < parser->end &&
                   syntax_kind(parser->syntax, mark + 1) == CSHARP_WORD) {
            read_name(parser, first);
        }
    }
}

static bool is_cast(const Parser *parser) {
    const Syntax *syntax = parser->syntax;
    const uint32_t next = syntax_after(syntax, parser->at);
    if (!is_next(parser, "(") || next >= parser->end || next == parser->at + 2 ||
        syntax_after_type(syntax, parser->at + 1) != next - 1) {
        return false;
    }
    return syntax_kind(syntax, next) != CSHARP_MARK ? !syntax_is_among(syntax, next, "is as")
           : syntax_is_among(syntax, parser->at + 1, primitive_types)
               ? syntax_is_among(syntax, next, "( ! ~ - + ++ --")
               : syntax_is_among(syntax, next, "( ! ~");
}

static void read_unary(Parser *parser) {
    const uint32_t first = parser->at;
    if (is_cast(parser) || is_next(parser, "+ ref out in checked unchecked")) {
        parser->at = syntax_after(parser->syntax, first);
        read_expression(parser, UNARY);
    } else if (is_next(parser, "! - ~ ++ --")) {
        parser->at++;
        read_expression(parser, UNARY);
        if (syntax_is_among(parser->syntax, first, "++ --")) {
            add_increment(parser, first, first + 1, (Range){first, parser->at});
        } else {
            add(parser, OPERATION_OPERATOR, syntax_is(parser->syntax, first, "~") ? "^" : "!",
                first, first);
        }
    } else {
        read_postfix(parser);
    }
}

// A ">" directly before another, or before ">=", is a shift.
static bool is_right_shift(const Parser *parser) {
    const CsharpToken *token = &parser->syntax->tokens.items[parser->at];
    return is_next(parser, ">") && parser->at + 1 < parser->end && token[1].text[0] == '>' &&
           token[1].start == token->end;
}

static Precedence next_precedence(const Parser *parser) {
    if (parser->at >= parser->end || is_next(parser, ", ; :")) {
        return NOT_BINARY;
    }
    if (is_right_shift(parser)) {
        return syntax_is(parser->syntax, parser->at + 1, ">") ? SHIFT : ASSIGNMENT;
    }
    Precedence precedence = PRODUCT;
    while (precedence > NOT_BINARY && !is_next(parser, binary_marks[precedence])) {
        precedence--;
    }
    return precedence;
}

// The mark that is next, as the key of its operator.
static const char *take_operator(Parser *parser, Precedence precedence) {
    const bool shifts = is_right_shift(parser);
    Name mark = name_of(syntax_text(parser->syntax, parser->at));
    mark.length -= precedence == ASSIGNMENT;
    parser->at += shifts ? 2 : 1;
    return shifts ? ">>" : name_text(parser->arena, mark);
}

static void read_assignment(Parser *parser, uint32_t first) {
    const uint32_t mark = parser->at;
    const Operation *access = find_access(parser, first);
    const Operation target = access != NULL ? *access : (Operation){0};
    const char *key = take_operator(parser, ASSIGNMENT);
    parser->operations.list.count -= access != NULL && *key == '\0';
    read_expression(parser, ASSIGNMENT);
    if (*key != '\0') {
        add(parser, OPERATION_OPERATOR, key, mark, first);
    }
    if (access != NULL) {
        add_store(parser, target);
    }
}

// What is evaluated only sometimes: "?:", "??", "||" and "&&".
static void read_choice(Parser *parser, uint32_t first, Precedence precedence) {
    const uint32_t mark = parser->at;
    // A mark may begin the next line, but the test is done by then.
    const uint32_t tested = mark - 1;
    if (precedence == COALESCING) {
        add(parser, OPERATION_OPERATOR, "==", mark, first);
    }
    add(parser, OPERATION_FLOW, KEY_BRANCH, tested, first);
    parser->at++;
    if (precedence == CONDITIONAL) {
        read_expression(parser, ASSIGNMENT);
        parser->at += is_next(parser, ":");
    }
    if (precedence == CONDITIONAL || precedence == EITHER) {
        add(parser, OPERATION_CLOSING, KEY_JUMP, mark, first);
    }
    read_expression(parser, precedence > COALESCING ? precedence + 1 : precedence);
}

static void read_binary(Parser *parser, uint32_t first, Precedence precedence) {
    const uint32_t mark = parser->at;
    const char *key = take_operator(parser, precedence);
    read_expression(parser, precedence + 1);
    Operation *operation = add(parser, OPERATION_OPERATOR, key, mark, first);
    operation->keys[1] = precedence == EQUALITY ? name_key(name_of("Equals")) : 0;
}

static void read_expression(Parser *parser, Precedence weakest) {
    const uint32_t first = parser->at;
    if (!parser_descend(parser)) {
        return;
    }
    read_unary(parser);
    for (Precedence next; parser->at > first && (next = next_precedence(parser)) >= weakest;) {
        if (next == ASSIGNMENT) {
            read_assignment(parser, first);
        } else if (next <= BOTH) {
            read_choice(parser, first, next);
        } else {
            read_binary(parser, first, next);
        }
    }
    parser->depth--;
}
