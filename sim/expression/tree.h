// An expression is a tree whose every node has a type, and a function that works out its value.
// Conversions are nodes too, so a function always gets operands of the types that it was built for.
#ifndef SIM_EXPRESSION_TREE_H
#define SIM_EXPRESSION_TREE_H

#include <udonsim/scenario.h>

// Beside the types of UsValue. A URL counts as a string.
#define TYPE_OBJECT US_NOTHING  // Only a run can tell what it holds.
#define TYPE_NULL US_TYPE_COUNT // Of the literal.

typedef struct Type {
    UsType element;
    bool is_array; // Or any other sequence.
} Type;

// Operators of a kind lie together, and are told by comparing with the last of their kind.
typedef enum Operator {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,
    OP_COALESCE
} Operator;

typedef struct Evaluation Evaluation;
typedef struct Node Node;
typedef UsValue Work(Evaluation *evaluation, const Node *node);

struct Node {
    Work *run;
    Type type;
    const Node *operands[3];
    UsValue constant;
    // An Operator, an observable, a vector's component, or the first parameter of a lambda.
    uint32_t number;
    const UsArg *args;   // The observable's. The first is an object.
    uint64_t parameters; // Bits for the lambdas' parameters, declared outside it, that it reads.
    uint32_t start;      // Its stretch of the expression's text.
    uint32_t end;
    bool is_shown; // Its value helps to explain a broken rule.
};

enum {
    PARAMETERS_MAX = 64
};

struct UsExpression {
    const Node *root;
    const char *text;
};

static inline Type scalar(UsType element) {
    return (Type){element, false};
}

static inline bool is_type(Type type, UsType element) {
    return !type.is_array && type.element == element;
}

static inline bool is_integer(Type type) {
    return !type.is_array && type.element >= US_CHAR && type.element <= US_UINT64;
}

static inline bool is_real(Type type) {
    return is_type(type, US_FLOAT) || is_type(type, US_DOUBLE);
}

static inline bool is_numeric(Type type) {
    return is_integer(type) || is_real(type);
}

// LINQ has no Sum for the smaller integers or for uint, so C# picks the next that can hold them.
static inline Type type_of_total(Type number) {
    const UsType type = number.element;
    return scalar(type < US_INT32 ? US_INT32 : type == US_UINT32 ? US_INT64 : type);
}

static inline Type type_of_value(UsValue value) {
    return (Type){value.type == US_URL ? US_STRING : (UsType)value.type, value.is_array};
}

static inline bool is_null(UsValue value) {
    return (value.is_array || value.type >= US_STRING) && value.data == NULL;
}

#endif
