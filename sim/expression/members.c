// What can follow a value: an index, a vector's component, or one of the methods in the table. A
// string has its own methods, and those of an array of its characters.
#include "sim/expression/compiler.h"
#include "sim/expression/evaluation.h"

#include <string.h>

typedef enum Argument {
    IS_PROPERTY, // It has no brackets.
    TAKES_NOTHING,
    TAKES_PREDICATE,
    TAKES_SELECTOR,
    TAKES_ELEMENT,
    TAKES_STRING
} Argument;

typedef enum Result {
    GIVES_BOOL,
    GIVES_INT,
    GIVES_SAME,     // Some of its elements.
    GIVES_SELECTED, // What the lambda gives for each.
    GIVES_TOTAL
} Result;

typedef struct Method {
    const char *name;
    Work *run;
    Argument argument;
    Result result;
    bool is_argument_optional;
} Method;

static const Method methods[] = {
    {"Contains", us_run_has_text, TAKES_STRING, GIVES_BOOL, false},
    {"StartsWith", us_run_starts_with, TAKES_STRING, GIVES_BOOL, false},
    {"EndsWith", us_run_ends_with, TAKES_STRING, GIVES_BOOL, false},
    {"Length", us_run_length, IS_PROPERTY, GIVES_INT, false},
    {"All", us_run_all, TAKES_PREDICATE, GIVES_BOOL, false},
    {"Any", us_run_any, TAKES_PREDICATE, GIVES_BOOL, true},
    {"Count", us_run_count, TAKES_PREDICATE, GIVES_INT, true},
    {"Where", us_run_where, TAKES_PREDICATE, GIVES_SAME, false},
    {"Select", us_run_select, TAKES_SELECTOR, GIVES_SELECTED, false},
    {"Sum", us_run_sum, TAKES_SELECTOR, GIVES_TOTAL, true},
    {"Distinct", us_run_distinct, TAKES_NOTHING, GIVES_SAME, false},
    {"Contains", us_run_contains, TAKES_ELEMENT, GIVES_BOOL, false}};

// A node that takes `other` as its operand, and has the same stretch of the text.
static const Node *in_place_of(Compiler *compiler, const Node *other, Work *run, Type type) {
    const Node node = {run,
                       type,
                       {other},
                       .parameters = other->parameters,
                       .start = other->start,
                       .end = other->end};
    return us_copy(compiler->reader->arena, &node, sizeof node);
}

static const Node *as_array(Compiler *compiler, const Node *receiver) {
    return is_type(receiver->type, US_STRING)
               ? in_place_of(compiler, receiver, us_run_chars, (Type){US_CHAR, true})
               : receiver;
}

const Node *us_parse_index(Compiler *compiler, const Node *receiver) {
    const Node *array = as_array(compiler, receiver);
    if (!array->type.is_array) {
        return us_refuse_type(compiler, receiver, "only an array or a string has an index");
    }
    us_take(compiler);
    const Node *index = us_parse_expression(compiler);
    if (index == NULL || !us_take_sign(compiler, "]")) {
        return NULL;
    }
    if (!is_integer(index->type)) {
        return us_refuse_type(compiler, index, "an index is an integer");
    }
    return us_new_node(compiler, (Node){us_run_index,
                                        scalar(array->type.element),
                                        {array, index},
                                        .start = receiver->start,
                                        .is_shown = true});
}

static const char *component_letters(Type type) {
    switch (type.is_array ? US_NOTHING : type.element) {
    case US_VECTOR2: return "xy";
    case US_VECTOR3: return "xyz";
    case US_VECTOR4:
    case US_QUATERNION: return "xyzw";
    case US_COLOR:
    case US_COLOR32: return "rgba";
    default: return NULL;
    }
}

static const Node *component(Compiler *compiler, const Node *vector, const char *name) {
    const char *letters = component_letters(vector->type);
    const char *letter = name[1] == '\0' ? strchr(letters, name[0]) : NULL;
    if (letter == NULL) {
        return us_refuse_type(compiler, vector,
                              us_format(compiler->reader->arena,
                                        "a rule can read only its components %c to %c, not %.200s",
                                        letters[0], letters[strlen(letters) - 1], name));
    }
    const UsType type = vector->type.element == US_COLOR32 ? US_UINT8 : US_FLOAT;
    return us_new_node(compiler, (Node){us_run_component,
                                        scalar(type),
                                        {vector},
                                        .number = (uint32_t)(letter - letters),
                                        .start = vector->start});
}

// Its name has been taken, so a character literal as its argument is the second token from here.
static const Method *find_method(Compiler *compiler, const Node *receiver, const char *name) {
    const bool takes_strings =
        is_type(receiver->type, US_STRING) &&
        !(us_same(name, "Contains") && compiler->next[1].value.type == US_CHAR);
    UsNearest nearest = {.typed = name};
    for (uint32_t i = 0; i < US_COUNT(methods); i++) {
        if (methods[i].argument != TAKES_STRING || takes_strings) {
            if (us_same(methods[i].name, name)) {
                return &methods[i];
            }
            us_nearest_offer(&nearest, methods[i].name);
        }
    }
    us_fail_unknown(compiler->reader->error, "method", &nearest);
    return NULL;
}

static const Node *parse_argument(Compiler *compiler, const Method *method, const Node *receiver) {
    const Type element = scalar(receiver->type.element);
    const Node *argument = method->argument >= TAKES_ELEMENT ? us_parse_expression(compiler)
                                                             : us_parse_lambda(compiler, element);
    if (argument == NULL) {
        return NULL;
    }
    if (method->argument == TAKES_ELEMENT) {
        const Node *sample = in_place_of(compiler, receiver, us_run_index, element);
        return us_make_comparable(compiler, &sample, &argument) ? argument : NULL;
    }
    if (method->argument != TAKES_SELECTOR &&
        !is_type(argument->type, method->argument == TAKES_STRING ? US_STRING : US_BOOL)) {
        return us_refuse_type(compiler, argument,
                              us_format(compiler->reader->arena, "%s needs a %s", method->name,
                                        method->argument == TAKES_STRING ? "string" : "bool"));
    }
    return argument;
}

static const Node *finish_call(Compiler *compiler, const Method *method, Node call) {
    const Node *given = call.operands[call.operands[1] != NULL];
    const Type each = call.operands[1] != NULL ? given->type : scalar(given->type.element);
    switch (method->result) {
    case GIVES_BOOL: call.type = scalar(US_BOOL); break;
    case GIVES_INT: call.type = scalar(US_INT32); break;
    case GIVES_SAME: call.type = call.operands[0]->type; break;
    case GIVES_SELECTED:
        if (each.is_array || each.element == TYPE_OBJECT || each.element == TYPE_NULL) {
            return us_refuse_type(compiler, given, "Select can make no array of those");
        }
        call.type = (Type){each.element, true};
        break;
    case GIVES_TOTAL:
        if (!is_numeric(each)) {
            return us_refuse_type(compiler, given, "Sum adds numbers");
        }
        call.type = type_of_total(each);
        break;
    }
    return us_new_node(compiler, call);
}

static const Node *parse_call(Compiler *compiler, const Method *method, const Node *receiver) {
    receiver = method->argument == TAKES_STRING ? receiver : as_array(compiler, receiver);
    Node call = {method->run, .operands = {receiver}, .number = compiler->parameter_count,
                 .start = receiver->start,
                 .is_shown = method->result != GIVES_BOOL && method->result != GIVES_SAME};
    if (method->argument == IS_PROPERTY) {
        return finish_call(compiler, method, call);
    }
    if (!us_take_sign(compiler, "(")) {
        return NULL;
    }
    if (method->argument != TAKES_NOTHING &&
        !(method->is_argument_optional && token_is(compiler->next, ")"))) {
        call.operands[1] = parse_argument(compiler, method, receiver);
        if (call.operands[1] == NULL) {
            return NULL;
        }
    }
    return us_take_sign(compiler, ")") ? finish_call(compiler, method, call) : NULL;
}

const Node *us_parse_member(Compiler *compiler, const Node *receiver) {
    us_take(compiler);
    if (compiler->next->kind != TOKEN_NAME) {
        return us_refuse_next(compiler, "a name");
    }
    const char *name = us_take(compiler)->text;
    if (component_letters(receiver->type) != NULL) {
        return component(compiler, receiver, name);
    }
    if (!receiver->type.is_array && receiver->type.element != US_STRING) {
        return us_refuse_type(
            compiler, receiver,
            us_format(compiler->reader->arena, "a rule can read no %.200s of that", name));
    }
    const Method *method = find_method(compiler, receiver, name);
    return method != NULL ? parse_call(compiler, method, receiver) : NULL;
}
