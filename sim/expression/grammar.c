// C#'s grammar of expressions, by recursive descent. Every cycle of calls passes through nest(), so
// the depth of the stack is bounded.
#include "sim/expression/compiler.h"
#include "sim/expression/evaluation.h"

#include <assert.h>

static_assert(2 * EXPRESSION_NESTING_MAX <= PARAMETERS_MAX, "each open lambda has two parameters");

typedef struct BinarySign {
    const char *sign;
    Operator op;
    uint32_t precedence;
} BinarySign;

static const BinarySign binary_signs[] = {
    {"??", OP_COALESCE, 1},   {"||", OP_OR, 2},          {"&&", OP_AND, 3},
    {"|", OP_BIT_OR, 4},      {"^", OP_BIT_XOR, 5},      {"&", OP_BIT_AND, 6},
    {"==", OP_EQUAL, 7},      {"!=", OP_UNEQUAL, 7},     {"<", OP_LESS, 8},
    {"<=", OP_AT_MOST, 8},    {">", OP_GREATER, 8},      {">=", OP_AT_LEAST, 8},
    {"<<", OP_SHIFT_LEFT, 9}, {">>", OP_SHIFT_RIGHT, 9}, {"+", OP_ADD, 10},
    {"-", OP_SUBTRACT, 10},   {"*", OP_MULTIPLY, 11},    {"/", OP_DIVIDE, 11},
    {"%", OP_REMAINDER, 11}};

static const Node *nest(Compiler *compiler, const Node *(*parse)(Compiler *)) {
    if (compiler->depth > EXPRESSION_NESTING_MAX) {
        return us_refuse(compiler, "past the limit of %d levels of nesting in an expression",
                         EXPRESSION_NESTING_MAX);
    }
    compiler->depth++;
    const Node *node = parse(compiler);
    compiler->depth--;
    return node;
}

static void take_spaced(Compiler *compiler) {
    us_text_add_char(&compiler->text, ' ');
    us_take(compiler);
    us_text_add_char(&compiler->text, ' ');
}

static const Node *parse_brackets(Compiler *compiler) {
    const uint32_t start = position(compiler);
    us_take(compiler);
    const Node *inner = us_parse_expression(compiler);
    if (inner == NULL || !us_take_sign(compiler, ")")) {
        return NULL;
    }
    Node whole = *inner;
    whole.start = start;
    return us_new_node(compiler, whole);
}

// As in "Table (1)".pot, but not "abc".Contains(x).
static bool names_an_object(const Token *token) {
    return token->value.type == US_STRING && token_is(token + 1, ".") && !token_is(token + 3, "(");
}

static const Node *parse_primary(Compiler *compiler) {
    const Token *token = compiler->next;
    const uint32_t start = position(compiler);
    if (token->kind == TOKEN_NAME || names_an_object(token)) {
        return us_parse_name(compiler);
    }
    if (token->kind == TOKEN_LITERAL) {
        us_take(compiler);
        return us_new_node(compiler, (Node){us_run_constant, type_of_value(token->value),
                                            .constant = token->value, .start = start});
    }
    return token_is(token, "(") ? parse_brackets(compiler) : us_refuse_next(compiler, "a value");
}

static const Node *parse_postfix(Compiler *compiler) {
    const Node *node = parse_primary(compiler);
    while (node != NULL && (token_is(compiler->next, ".") || token_is(compiler->next, "["))) {
        node = (token_is(compiler->next, ".") ? us_parse_member : us_parse_index)(compiler, node);
    }
    if (node != NULL && token_is(compiler->next, "?") && token_is(compiler->next + 1, ".")) {
        return us_refuse(compiler, "rules have no \"?.\"; write `%.200s == null || ...`",
                         us_spell_node(compiler, node));
    }
    return node;
}

static const Node *parse_unary(Compiler *compiler) {
    const Token *token = compiler->next;
    const uint32_t start = position(compiler);
    UsType type = US_NOTHING;
    const bool is_cast =
        token_is(token, "(") && us_is_type_word(token[1].text, &type) && token_is(token + 2, ")");
    if (!is_cast && !token_is(token, "!") && !token_is(token, "-") && !token_is(token, "+") &&
        !token_is(token, "~")) {
        return parse_postfix(compiler);
    }
    for (uint32_t i = 0; i < (is_cast ? 3U : 1U); i++) {
        us_take(compiler);
    }
    const Node *operand = nest(compiler, parse_unary);
    return operand == NULL ? NULL
           : is_cast       ? us_cast(compiler, type, operand, start)
                           : us_unary(compiler, token, operand, start);
}

static const BinarySign *find_binary_sign(const Token *token) {
    for (uint32_t i = 0; i < US_COUNT(binary_signs); i++) {
        if (token_is(token, binary_signs[i].sign)) {
            return &binary_signs[i];
        }
    }
    return NULL;
}

static const Node *parse_binary(Compiler *compiler, uint32_t precedence_min) {
    const Node *left = parse_unary(compiler);
    for (const BinarySign *row = find_binary_sign(compiler->next);
         left != NULL && row != NULL && row->precedence >= precedence_min;
         row = find_binary_sign(compiler->next)) {
        take_spaced(compiler);
        const Node *right = parse_binary(compiler, row->precedence + 1);
        left = right != NULL ? us_binary(compiler, row->op, row->sign, left, right) : NULL;
    }
    return left != NULL && token_is(compiler->next, "=") ? us_refuse_next(compiler, "==") : left;
}

static const Node *parse_conditional(Compiler *compiler) {
    const Node *test = parse_binary(compiler, 0);
    if (test == NULL || !token_is(compiler->next, "?")) {
        return test;
    }
    take_spaced(compiler);
    const Node *yes = us_parse_expression(compiler);
    if (yes == NULL || !token_is(compiler->next, ":")) {
        return yes != NULL ? us_refuse_next(compiler, "\":\"") : NULL;
    }
    take_spaced(compiler);
    const Node *no = us_parse_expression(compiler);
    return no != NULL ? us_conditional(compiler, test, yes, no) : NULL;
}

const Node *us_parse_expression(Compiler *compiler) {
    return nest(compiler, parse_conditional);
}

static bool take_parameter(Compiler *compiler, const char **name) {
    if (compiler->next->kind != TOKEN_NAME || us_is_expression_word(compiler->next->text)) {
        us_refuse_next(compiler, "a lambda such as `x => x > 0`");
        return false;
    }
    *name = us_take(compiler)->text;
    return true;
}

const Node *us_parse_lambda(Compiler *compiler, Type element) {
    Parameter declared[2] = {{"", element}, {"", scalar(US_INT32)}};
    const bool has_brackets = us_take_if(compiler, "(");
    if (!take_parameter(compiler, &declared[0].name) ||
        (has_brackets && us_take_if(compiler, ",") &&
         !take_parameter(compiler, &declared[1].name)) ||
        (has_brackets && !us_take_sign(compiler, ")"))) {
        return NULL;
    }
    if (!token_is(compiler->next, "=>")) {
        return us_refuse_next(compiler, "the \"=>\" of a lambda");
    }
    take_spaced(compiler);
    if (compiler->parameter_count == PARAMETERS_MAX) {
        return us_parse_expression(compiler); // Which refuses so deep a nesting.
    }
    compiler->parameters[compiler->parameter_count++] = declared[0];
    compiler->parameters[compiler->parameter_count++] = declared[1];
    const Node *body = us_parse_expression(compiler);
    compiler->parameter_count -= 2;
    return body;
}

static const Node *parse_whole(Compiler *compiler) {
    const Node *root = us_parse_expression(compiler);
    if (root == NULL) {
        return NULL;
    }
    if (compiler->next->kind != TOKEN_END) {
        return us_refuse_next(compiler, "an operator, or the end of the line,");
    }
    if (compiler->condition->kind != US_RULE_AGREE && !is_type(root->type, US_BOOL)) {
        return us_refuse_type(compiler, root, "this needs something that is true or false");
    }
    return compiler->reads_the_world
               ? root
               : us_refuse(compiler, "`%.300s` names nothing in the world, so it never changes",
                           compiler->text.chars);
}

bool us_read_expression(Reader *reader, Row *row, UsCondition *condition) {
    Compiler compiler = {reader, condition, us_cut_tokens(reader->arena, row, reader->error),
                         .text.arena = reader->arena};
    const Node *root = compiler.next != NULL ? parse_whole(&compiler) : NULL;
    if (root == NULL) {
        return false;
    }
    assert(compiler.depth == 0 && compiler.parameter_count == 0);
    row->count = 0;
    condition->text = compiler.text.chars;
    condition->expression =
        us_copy(reader->arena, &(UsExpression){root, condition->text}, sizeof(UsExpression));
    return true;
}
