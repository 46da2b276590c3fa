// Which types each operator takes and gives, as in C#.
#include "sim/expression/compiler.h"
#include "sim/expression/evaluation.h"

static bool is_constant(const Node *node) {
    return node->run == us_run_constant;
}

// It has its operand's place in the text.
const Node *us_converted(Compiler *compiler, const Node *number, UsType type) {
    if (number->type.element == type) {
        return number;
    }
    Node *node = US_NEW(compiler->reader->arena, Node, 1);
    *node = (Node){
        us_run_conversion,      scalar(type),      {number}, .parameters = number->parameters,
        .start = number->start, .end = number->end};
    if (is_constant(number)) {
        node->run = us_run_constant;
        node->constant = us_convert_number(number->constant, type);
    }
    return node;
}

static const Node *at_least_int(Compiler *compiler, const Node *number) {
    return number->type.element < US_INT32 ? us_converted(compiler, number, US_INT32) : number;
}

static bool may_be_negative(const Node *integer) {
    const UsType type = integer->type.element;
    return (type == US_INT8 || type == US_INT16 || type == US_INT32 || type == US_INT64) &&
           !(is_constant(integer) && integer->constant.integer >= 0);
}

bool us_promote(Compiler *compiler, const Node **left, const Node **right) {
    const bool is_left_wider = (*left)->type.element >= (*right)->type.element;
    const Node *narrower = is_left_wider ? *right : *left;
    UsType type = (is_left_wider ? *left : *right)->type.element;
    if (type == US_UINT64 && may_be_negative(narrower)) {
        us_refuse_type(compiler, narrower, "the other side is a ulong; cast one of them");
        return false;
    }
    type = type < US_INT32                                  ? US_INT32
           : type == US_UINT32 && may_be_negative(narrower) ? US_INT64
                                                            : type;
    *left = us_converted(compiler, *left, type);
    *right = us_converted(compiler, *right, type);
    return true;
}

// In C# the float 0.1f neither equals 0.1 nor is at most that, which no author means.
static bool check_precision(Compiler *compiler, const Node *number, const Node *literal) {
    if (is_type(number->type, US_FLOAT) && is_type(literal->type, US_DOUBLE) &&
        is_constant(literal) &&
        us_convert_number(literal->constant, US_FLOAT).real != literal->constant.real) {
        us_refuse_type(compiler, number,
                       us_format(compiler->reader->arena,
                                 "no float is exactly %.100s; end that number with f",
                                 us_spell_node(compiler, literal)));
        return false;
    }
    return true;
}

static bool can_be_null(Type type) {
    return type.is_array || type.element >= US_STRING || type.element == TYPE_OBJECT;
}

static bool is_same_type(Type a, Type b) {
    return a.element == b.element && a.is_array == b.is_array;
}

static const Node *refuse_pair(Compiler *compiler, const Node *left, const Node *right) {
    UsArena *arena = compiler->reader->arena;
    return us_refuse_type(compiler, left,
                          us_format(arena, "`%.300s` is of type %s", us_spell_node(compiler, right),
                                    us_type_name(arena, right->type)));
}

bool us_make_comparable(Compiler *compiler, const Node **left, const Node **right) {
    const Type a = (*left)->type;
    const Type b = (*right)->type;
    if (is_numeric(a) && is_numeric(b)) {
        return check_precision(compiler, *left, *right) &&
               check_precision(compiler, *right, *left) && us_promote(compiler, left, right);
    }
    if (is_type(a, TYPE_NULL) || is_type(b, TYPE_NULL)) {
        return (can_be_null(a) && can_be_null(b)) ||
               us_refuse_type(compiler, can_be_null(a) ? *right : *left, "that is never null");
    }
    if (a.is_array || b.is_array) {
        return us_refuse_type(compiler, a.is_array ? *left : *right,
                              "only null can be compared with an array; compare its elements");
    }
    return is_same_type(a, b) || a.element == TYPE_OBJECT || b.element == TYPE_OBJECT ||
           refuse_pair(compiler, *left, *right);
}

static const Node *refuse_operand(Compiler *compiler, const Node *node, const char *sign,
                                  const char *wanted) {
    return us_refuse_type(compiler, node,
                          us_format(compiler->reader->arena, "%s takes %s%s", sign, wanted,
                                    is_type(node->type, TYPE_OBJECT) ? "; cast it first" : ""));
}

static const Node *negation(Compiler *compiler, const Node *number, uint32_t start) {
    const bool is_least_int = is_constant(number) && is_type(number->type, US_UINT32) &&
                              number->constant.integer == -(int64_t)INT32_MIN;
    const bool is_least_long = is_constant(number) && is_type(number->type, US_UINT64) &&
                               number->constant.integer == INT64_MIN;
    if (is_type(number->type, US_UINT64) && !is_least_long) {
        return us_refuse_type(compiler, number, "that cannot be negated");
    }
    if (is_least_int || is_least_long || is_type(number->type, US_UINT32)) {
        number = us_converted(compiler, number, is_least_int ? US_INT32 : US_INT64);
    }
    Node node = {us_run_negation, number->type, {number}, .start = start};
    if (is_constant(number)) {
        node.run = us_run_constant;
        node.constant = us_negate_number(number->constant, number->type.element);
    }
    return us_new_node(compiler, node);
}

const Node *us_unary(Compiler *compiler, const Token *sign, const Node *operand, uint32_t start) {
    if (token_is(sign, "!")) {
        return is_type(operand->type, US_BOOL)
                   ? us_new_node(compiler,
                                 (Node){us_run_not, operand->type, {operand}, .start = start})
                   : refuse_operand(compiler, operand, "!", "a bool");
    }
    const bool is_complement = token_is(sign, "~");
    if (!(is_complement ? is_integer : is_numeric)(operand->type)) {
        return refuse_operand(compiler, operand, sign->text,
                              is_complement ? "an integer" : "a number");
    }
    operand = at_least_int(compiler, operand);
    if (token_is(sign, "-")) {
        return negation(compiler, operand, start);
    }
    return us_new_node(compiler, (Node){is_complement ? us_run_complement : us_run_conversion,
                                        operand->type,
                                        {operand},
                                        .start = start});
}

const Node *us_cast(Compiler *compiler, UsType type, const Node *operand, uint32_t start) {
    if (!is_type(operand->type, TYPE_OBJECT) &&
        !(type == US_BOOL ? is_type(operand->type, US_BOOL) : is_numeric(operand->type))) {
        UsArena *arena = compiler->reader->arena;
        return us_refuse_type(
            compiler, operand,
            us_format(arena, "that cannot be cast to %s", us_type_name(arena, scalar(type))));
    }
    return us_new_node(compiler,
                       (Node){us_run_conversion, scalar(type), {operand}, .start = start});
}

static bool is_bool(Type type) {
    return is_type(type, US_BOOL);
}

// How a float is written depends on the player's culture.
static bool has_one_spelling(Type type) {
    return is_type(type, US_STRING) || is_integer(type) || is_bool(type);
}

static bool is_compared_exactly(Type type) {
    return type.is_array || type.element <= US_DOUBLE || type.element >= US_STRING;
}

// What an operator asks of both operands, and how it is then worked out.
typedef struct Signature {
    bool (*takes)(Type type);
    const char *wanted;
    Work *run;
    bool (*adapt)(Compiler *compiler, const Node **left, const Node **right); // May be null.
    bool gives_bool;
} Signature;

static bool widen_shifted(Compiler *compiler, const Node **left, const Node **right) {
    (void)right;
    *left = at_least_int(compiler, *left);
    return true;
}

static bool check_fallback(Compiler *compiler, const Node **left, const Node **right) {
    return is_same_type((*left)->type, (*right)->type) || refuse_pair(compiler, *left, *right);
}

static bool is_string_or_array(Type type) {
    return type.is_array || type.element == US_STRING;
}

static Signature signature_of(Operator op, Type left, Type right) {
    if (op == OP_ADD && (is_type(left, US_STRING) || is_type(right, US_STRING))) {
        return (Signature){has_one_spelling, "only strings, integers and bools to a string",
                           .run = us_run_concatenation};
    }
    if (op <= OP_REMAINDER) {
        return (Signature){is_numeric, "numbers", us_run_arithmetic, .adapt = us_promote};
    }
    if (op <= OP_BIT_XOR && is_bool(left)) {
        return (Signature){is_bool, "two bools or two integers", .run = us_run_arithmetic};
    }
    if (op <= OP_SHIFT_RIGHT) {
        return (Signature){is_integer, "integers here", us_run_arithmetic,
                           .adapt = op <= OP_BIT_XOR ? us_promote : widen_shifted};
    }
    if (op <= OP_AT_LEAST) {
        return (Signature){is_numeric, "numbers", us_run_ordering, us_make_comparable, true};
    }
    if (op <= OP_UNEQUAL) {
        return (Signature){is_compared_exactly, "no vectors here; compare their components",
                           us_run_equality, us_make_comparable, true};
    }
    return op == OP_COALESCE ? (Signature){is_string_or_array, "strings or arrays", us_run_coalesce,
                                           .adapt = check_fallback}
                             : (Signature){is_bool, "bools", .run = us_run_logic};
}

// A sum or a product is worth showing as a whole where it is compared.
static const Node *shown(Compiler *compiler, const Node *node) {
    if (node->run != us_run_arithmetic && node->run != us_run_concatenation) {
        return node;
    }
    Node *copy = us_copy(compiler->reader->arena, node, sizeof *node);
    copy->is_shown = true;
    return copy;
}

const Node *us_binary(Compiler *compiler, Operator op, const char *sign, const Node *left,
                      const Node *right) {
    const Signature signature = signature_of(op, left->type, right->type);
    if (!signature.takes(left->type) || !signature.takes(right->type)) {
        return refuse_operand(compiler, signature.takes(left->type) ? right : left, sign,
                              signature.wanted);
    }
    if (signature.gives_bool) {
        left = shown(compiler, left);
        right = shown(compiler, right);
    }
    if (signature.adapt != NULL && !signature.adapt(compiler, &left, &right)) {
        return NULL;
    }
    const Type type = signature.gives_bool                    ? scalar(US_BOOL)
                      : signature.run == us_run_concatenation ? scalar(US_STRING)
                                                              : left->type;
    return us_new_node(
        compiler, (Node){signature.run, type, {left, right}, .number = op, .start = left->start});
}

const Node *us_conditional(Compiler *compiler, const Node *test, const Node *yes, const Node *no) {
    if (!is_bool(test->type)) {
        return refuse_operand(compiler, test, "?", "a bool");
    }
    if (is_numeric(yes->type) && is_numeric(no->type) && !is_same_type(yes->type, no->type) &&
        !us_promote(compiler, &yes, &no)) {
        return NULL;
    }
    const Node *typed = is_type(yes->type, TYPE_NULL) ? no : yes;
    const Node *other = typed == yes ? no : yes;
    if (!is_same_type(typed->type, other->type) &&
        !(is_type(other->type, TYPE_NULL) && can_be_null(typed->type))) {
        return refuse_pair(compiler, yes, no);
    }
    return us_new_node(
        compiler, (Node){us_run_conditional, typed->type, {test, yes, no}, .start = test->start});
}
