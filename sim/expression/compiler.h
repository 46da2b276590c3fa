// What the parts that read an expression share. They work in one pass: each token that is taken is
// added to the standard text, and each node is checked for types as it is made. A function that
// gives a node gives null, with the error set, if it fails.
#ifndef SIM_EXPRESSION_COMPILER_H
#define SIM_EXPRESSION_COMPILER_H

#include "sim/expression/expression.h"
#include "sim/expression/tokens.h"
#include "sim/expression/tree.h"

typedef struct Parameter {
    const char *name;
    Type type;
} Parameter;

typedef struct Compiler {
    Reader *reader;
    UsCondition *condition;
    const Token *next;
    UsText text;
    uint32_t depth;
    Parameter parameters[PARAMETERS_MAX]; // Two for each open lambda: an element and its index.
    uint32_t parameter_count;
    bool reads_the_world;
    bool is_in_sum;
} Compiler;

// compiler.c
const Token *us_take(Compiler *compiler);
bool us_take_if(Compiler *compiler, const char *sign);
bool us_take_sign(Compiler *compiler, const char *sign); // Fails if it is not next.
const Node *us_refuse(Compiler *compiler, const char *format, ...) US_PRINTF(2);
const Node *us_refuse_next(Compiler *compiler, const char *wanted);
// "X is an int, but WHY"
const Node *us_refuse_type(Compiler *compiler, const Node *node, const char *why);
// It spans the text from `node.start` to the latest token.
const Node *us_new_node(Compiler *compiler, Node node);
const char *us_spell_node(const Compiler *compiler, const Node *node);
const char *us_type_name(UsArena *arena, Type type);  // "int[]"
bool us_is_type_word(const char *word, UsType *type); // Of a number or a Boolean.

// grammar.c
const Node *us_parse_expression(Compiler *compiler);
// The body, in which parameter `compiler->parameter_count` is an element and the next its index.
const Node *us_parse_lambda(Compiler *compiler, Type element);

// operators.c
const Node *us_unary(Compiler *compiler, const Token *sign, const Node *operand, uint32_t start);
const Node *us_binary(Compiler *compiler, Operator op, const char *sign, const Node *left,
                      const Node *right);
const Node *us_conditional(Compiler *compiler, const Node *test, const Node *yes, const Node *no);
const Node *us_cast(Compiler *compiler, UsType type, const Node *operand, uint32_t start);
const Node *us_converted(Compiler *compiler, const Node *number, UsType type);
// Converts two numbers to the type in which C# would combine them.
bool us_promote(Compiler *compiler, const Node **left, const Node **right);
// The same for any two values that can be tested for equality.
bool us_make_comparable(Compiler *compiler, const Node **left, const Node **right);

// names.c: whatever begins with a name, or with a string that names an object.
const Node *us_parse_name(Compiler *compiler);
// members.c: these two begin at the `.` or `[`.
const Node *us_parse_member(Compiler *compiler, const Node *receiver);
const Node *us_parse_index(Compiler *compiler, const Node *receiver);

static inline uint32_t position(const Compiler *compiler) {
    return (uint32_t)compiler->text.length;
}

#endif
