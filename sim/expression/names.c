// What a name can mean. In this order: a lambda's parameter, a row of the table, or an object whose
// variable follows. Objects are read through the model's observables, so an expression sees just
// what `var`, `text` and the like do.
#include "sim/expression/compiler.h"
#include "sim/expression/evaluation.h"

#include <string.h>

// How a function is written. Forms are compared by order: those after PROPERTY take brackets.
typedef enum Form {
    CONSTANT,
    PROPERTY,
    OF_OBJECT,
    OF_ID,
    OF_STRING,
    OF_NUMBER, // These two give the type of their arguments.
    OF_TWO_NUMBERS,
    OVER_PLAYERS
} Form;

typedef struct Function {
    const char *name;
    Form form;
    UsType type;
    Work *run;
    const char *observable; // For OF_OBJECT.
    UsValue constant;
} Function;

static const Function functions[] = {
    {"true", CONSTANT, US_BOOL, us_run_constant, .constant = {US_BOOL, .integer = 1}},
    {"false", CONSTANT, US_BOOL, us_run_constant, .constant = {.type = US_BOOL}},
    {"null", CONSTANT, TYPE_NULL, us_run_constant, .constant = {.type = US_STRING}},
    {"PlayerCount", PROPERTY, US_INT32, .run = us_run_player_count},
    {"LocalId", PROPERTY, US_INT32, .run = us_run_local_id},
    {"MasterId", PROPERTY, US_INT32, .run = us_run_master_id},
    {"Active", OF_OBJECT, US_BOOL, us_run_observable, .observable = "active"},
    {"Text", OF_OBJECT, US_STRING, us_run_observable, .observable = "text"},
    {"Points", OF_OBJECT, US_INT32, us_run_observable, .observable = "points"},
    {"Halted", OF_OBJECT, US_BOOL, us_run_observable, .observable = "halted"},
    {"Owner", OF_OBJECT, US_INT32, us_run_owner, .observable = "owner"},
    {"IsPresent", OF_ID, US_BOOL, .run = us_run_is_present},
    {"Sum", OVER_PLAYERS, .run = us_run_sum_over_players},
    {"string.IsNullOrEmpty", OF_STRING, US_BOOL, .run = us_run_is_null_or_empty},
    {"Mathf.Abs", OF_NUMBER, .run = us_run_abs},
    {"Mathf.Min", OF_TWO_NUMBERS, .run = us_run_min},
    {"Mathf.Max", OF_TWO_NUMBERS, .run = us_run_max}};

static const Function *find_function(const char *name) {
    for (uint32_t i = 0; i < US_COUNT(functions); i++) {
        if (us_same(functions[i].name, name)) {
            return &functions[i];
        }
    }
    return NULL;
}

bool us_is_expression_word(const char *word) {
    const Function *function = find_function(word);
    return function != NULL && function->form <= PROPERTY;
}

// An author may think of an object by its script. That will do if only one object has it.
static bool find_by_script(Reader *reader, UsArg *arg) {
    const UsLayout *layout = reader->layout;
    const UsObject *found = NULL;
    for (uint32_t i = 0; i < layout->behaviour_count; i++) {
        const UsObject *object = &layout->objects[layout->behaviours[i].object];
        if (!us_same(layout->behaviours[i].script->name, arg->text) || object == found) {
            continue;
        }
        if (found != NULL) {
            return us_fail(
                reader->error,
                "the script %.200s is on both \"%.300s\" and \"%.300s\"; name the object",
                arg->text, found->name, object->name);
        }
        found = object;
    }
    arg->number = found != NULL ? found - layout->objects : 0;
    return found != NULL;
}

// Gives the node its observable and arguments. `variable` may be null.
static bool bind(Compiler *compiler, const char *observable_name, const char *object,
                 const char *variable, Node *node) {
    Reader *reader = compiler->reader;
    const UsModel *model = reader->scenario->model;
    if (!us_find_observable(model, observable_name, &node->number) ||
        us_observable(model, node->number)->params[0].type != US_PARAM_OBJECT) {
        return us_fail(reader->error, "model %s has no `%s` of an object to read", model->name,
                       observable_name);
    }
    const UsObservable *observable = us_observable(model, node->number);
    UsArg *args = US_NEW(reader->arena, UsArg, US_ARGS_MAX);
    args[0] = (UsArg){.given = true, .text = object};
    args[1] = (UsArg){.given = variable != NULL, .text = variable};
    if (!(us_find_object(reader, &args[0]) || find_by_script(reader, &args[0])) ||
        !us_suits_observable(reader, observable, args)) {
        return false;
    }
    US_PUSH(reader->arena, compiler->condition->objects, (uint32_t)args[0].number);
    node->args = args;
    node->type = variable != NULL ? type_of_value(observable->type_of(model, args)) : node->type;
    return true;
}

static const Node *parse_variable(Compiler *compiler) {
    Node node = {us_run_observable, .start = position(compiler), .is_shown = true};
    const Token *object = us_take(compiler);
    us_take(compiler);
    if (compiler->next->kind != TOKEN_NAME) {
        return us_refuse_next(compiler, "the name of a variable");
    }
    compiler->reads_the_world = true;
    return bind(compiler, "var", object->kind == TOKEN_NAME ? object->text : object->value.text,
                us_take(compiler)->text, &node)
               ? us_new_node(compiler, node)
               : NULL;
}

// A string, or names with slashes between them.
static const char *parse_path(Compiler *compiler) {
    const uint32_t start = position(compiler);
    if (compiler->next->value.type == US_STRING) {
        return us_take(compiler)->value.text;
    }
    while (compiler->next->kind == TOKEN_NAME && us_take(compiler) != NULL) {
        if (token_is(compiler->next, ")")) {
            return us_copy_string(compiler->reader->arena, compiler->text.chars + start);
        }
        if (!us_take_if(compiler, "/")) {
            break;
        }
    }
    us_refuse(compiler,
              "an object's name goes in double quotes, unless it is plain as in Hall/Door");
    return NULL;
}

static const Node *parse_operand(Compiler *compiler, const Function *function) {
    const bool was_in_sum = compiler->is_in_sum;
    if (function->form == OVER_PLAYERS && was_in_sum) {
        return us_refuse(compiler, "one Sum over the players cannot hold another");
    }
    compiler->is_in_sum |= function->form == OVER_PLAYERS;
    const Node *node = us_parse_expression(compiler);
    compiler->is_in_sum = was_in_sum;
    if (node == NULL || (function->form == OF_ID       ? is_integer(node->type)
                         : function->form == OF_STRING ? is_type(node->type, US_STRING)
                                                       : is_numeric(node->type))) {
        return node;
    }
    const char *wanted = function->form == OF_ID       ? "a player's id"
                         : function->form == OF_STRING ? "a string"
                         : function->form == OVER_PLAYERS && node->type.is_array
                             ? "a number from each player; to add up an array, end it with .Sum()"
                             : "a number";
    return us_refuse_type(
        compiler, node, us_format(compiler->reader->arena, "%s takes %s", function->name, wanted));
}

static bool parse_arguments(Compiler *compiler, const Function *function, Node *call) {
    const Node **operands = call->operands;
    if (function->form == OF_OBJECT) {
        const char *path = parse_path(compiler);
        return path != NULL && bind(compiler, function->observable, path, NULL, call);
    }
    operands[0] = parse_operand(compiler, function);
    if (operands[0] == NULL || function->form < OF_NUMBER) {
        return operands[0] != NULL;
    }
    if (function->form == OF_TWO_NUMBERS) {
        operands[1] = us_take_sign(compiler, ",") ? parse_operand(compiler, function) : NULL;
        if (operands[1] == NULL || !us_promote(compiler, &operands[0], &operands[1])) {
            return false;
        }
    } else if (operands[0]->type.element < US_INT32) {
        operands[0] = us_converted(compiler, operands[0], US_INT32);
    }
    call->type =
        function->form == OVER_PLAYERS ? type_of_total(operands[0]->type) : operands[0]->type;
    return true;
}

static const Node *parse_function(Compiler *compiler, const Function *function) {
    const Form form = function->form;
    Node call = {function->run, scalar(function->type), .constant = function->constant,
                 .start = position(compiler), .is_shown = form != CONSTANT};
    for (uint32_t i = 0; i < (strchr(function->name, '.') != NULL ? 3U : 1U); i++) {
        us_take(compiler);
    }
    compiler->reads_the_world |= (form >= PROPERTY && form <= OF_ID) || form == OVER_PLAYERS;
    if (form > PROPERTY &&
        !(us_take_sign(compiler, "(") && parse_arguments(compiler, function, &call) &&
          us_take_sign(compiler, ")"))) {
        return NULL;
    }
    return us_new_node(compiler, call);
}

static const Node *parse_parameter(Compiler *compiler, uint32_t index) {
    const uint32_t start = position(compiler);
    us_take(compiler);
    return us_new_node(compiler, (Node){us_run_parameter, compiler->parameters[index].type,
                                        .number = index, .parameters = UINT64_C(1) << index,
                                        .start = start, .is_shown = true});
}

// The first object that has a variable of that name, or null.
static const char *find_holder(Reader *reader, const char *name) {
    const UsModel *model = reader->scenario->model;
    uint32_t id = 0;
    for (uint32_t i = 0; us_find_observable(model, "var", &id) && i < reader->layout->object_count;
         i++) {
        const char *path = reader->layout->objects[i].name;
        UsArg args[US_ARGS_MAX] = {{i, .given = true, .text = path}, {.given = true, .text = name}};
        if (us_suits_observable(reader, us_observable(model, id), args)) {
            return path;
        }
    }
    return NULL;
}

static const Node *refuse_name(Compiler *compiler, const char *name, bool is_called) {
    const char *holder = is_called ? NULL : find_holder(compiler->reader, name);
    if (holder != NULL) {
        return us_refuse(compiler, "%.200s needs its object in front, as in \"%.300s\".%.200s",
                         name, holder, name);
    }
    const Token *after = compiler->next + 1;
    if (token_is(after, "[") || (token_is(after, "/") && after[1].kind == TOKEN_NAME) ||
        (token_is(after, "(") && after[1].value.type == US_INT32 && token_is(after + 3, "."))) {
        return us_refuse(compiler,
                         "unknown name \"%.200s\"; a path goes in double quotes, as in "
                         "\"Hall/Table (1)\".pot",
                         name);
    }
    UsNearest nearest = {.typed = name};
    for (uint32_t i = 0; !is_called && i < compiler->parameter_count; i += 2) {
        us_nearest_offer(&nearest, compiler->parameters[i].name);
    }
    for (uint32_t i = 0; i < US_COUNT(functions); i++) {
        if ((functions[i].form > PROPERTY) == is_called || us_same_word(functions[i].name, name)) {
            us_nearest_offer(&nearest, functions[i].name);
        }
    }
    us_fail_unknown(compiler->reader->error, is_called ? "function" : "name", &nearest);
    if (is_called && strchr(name, '.') != NULL && nearest.distance > 2) {
        us_fail_within(compiler->reader->error, "a rule can call none of a script's methods: ");
    }
    return NULL;
}

const Node *us_parse_name(Compiler *compiler) {
    const Token *token = compiler->next;
    for (uint32_t i = compiler->parameter_count; i-- > 0;) {
        if (token_is(token, compiler->parameters[i].name)) {
            return parse_parameter(compiler, i);
        }
    }
    const bool is_dotted = token_is(token + 1, ".");
    if (is_dotted && (token_is(token, "Networking") || token_is(token, "VRCPlayerApi")) &&
        !us_find_object(compiler->reader, &(UsArg){.text = token->text})) {
        return us_refuse(compiler,
                         "a rule has no %s; it has LocalId, MasterId, PlayerCount, Owner(OBJECT) "
                         "and IsPresent(id)",
                         token->text);
    }
    if (is_dotted && !token_is(token + 3, "(")) {
        return parse_variable(compiler);
    }
    const char *name = is_dotted
                           ? us_format(compiler->reader->arena, "%s.%s", token->text, token[2].text)
                           : token->text;
    const Function *function = find_function(name);
    return function != NULL ? parse_function(compiler, function)
                            : refuse_name(compiler, name, is_dotted || token_is(token + 1, "("));
}
