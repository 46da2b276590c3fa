// Reads the condition of a rule or an `expect`. Whatever reads as a phrase, such as
// `var Door open = true`, is one, and anything else must be an expression.
#include "sim/expression/expression.h"
#include "sim/scenario/comparand.h"

#include <udonsim/words.h>

#include <string.h>

static const char *const comparison_words[] = {"=", "!=", "<", "<=", ">", ">=", NULL};

bool us_find_observable(const UsModel *model, const char *name, uint32_t *id) {
    for (*id = 0; *id < us_observable_count(model); ++*id) {
        if (us_same_word(us_observable(model, *id)->name, name)) {
            return true;
        }
    }
    return false;
}

static UsNearest nearest_observable(const UsModel *model, const char *word) {
    UsNearest nearest = {.typed = word};
    for (uint32_t i = 0; i < us_observable_count(model); i++) {
        us_nearest_offer(&nearest, us_observable(model, i)->name);
    }
    return nearest;
}

static bool accepts(Reader *reader, const UsObservable *observable, const UsArg *args) {
    return observable->accepts == NULL ||
           observable->accepts(reader->scenario->model, args, reader->error);
}

bool us_suits_observable(Reader *reader, const UsObservable *observable, UsArg *args) {
    const UsParam *object = &observable->params[0];
    return (object->read == NULL ||
            object->read(reader->scenario->model, reader->arena, &args[0], reader->error)) &&
           accepts(reader, observable, args);
}

// Takes the comparison and its value off the end of the row.
static bool read_comparison(Reader *reader, Row *row, UsCondition *condition) {
    const UsObservable *observable = us_observable(reader->scenario->model, condition->observable);
    UsParam param = observable->value;
    uint32_t comparison = 0;
    if (row->count < 2) {
        return us_fail(reader->error, "\"%s\" needs a comparison and a value, such as = %s",
                       observable->name, param.name);
    }
    row->count -= 2;
    if (!us_read_choice(row->words[row->count], comparison_words, "comparison", &comparison,
                        reader->error)) {
        return false;
    }
    condition->comparison = comparison;
    if (comparison > US_UNEQUAL &&
        (param.type == US_PARAM_CHOICE || param.type == US_PARAM_PLAYER)) {
        return us_fail(reader->error,
                       "\"%s\" is not a number; compare it with = or !=", observable->name);
    }
    // Naming a player here must not give them a seat.
    param.type = param.type == US_PARAM_PLAYER ? US_PARAM_TEXT : param.type;
    if (!us_read_arg(reader, row->words[row->count + 1], &param, &condition->value)) {
        return false;
    }
    if (param.type == US_PARAM_CHOICE) {
        condition->value.text = param.words[condition->value.number];
    }
    return true;
}

static const char *spell_condition(Reader *reader, const UsCondition *condition) {
    const UsModel *model = reader->scenario->model;
    const UsObservable *observable = us_observable(model, condition->observable);
    UsText text = {.arena = reader->arena};
    us_text_add(&text, observable->name);
    us_text_add_args(&text, model, reader->scenario->names.items, observable->params,
                     condition->args);
    if (condition->kind != US_RULE_AGREE) {
        us_text_format(&text, " %s ", comparison_words[condition->comparison]);
        if (observable->value.type == US_PARAM_LITERAL) {
            us_text_add(&text, condition->value.text);
        } else {
            us_text_add_word(&text, condition->value.text);
        }
    }
    return text.chars;
}

static bool read_subject(Reader *reader, Row *row, UsCondition *condition) {
    const UsObservable *observable = us_observable(reader->scenario->model, condition->observable);
    UsParam params[US_ARGS_MAX];
    memcpy(params, observable->params, sizeof params);
    condition->is_pattern =
        params[0].type == US_PARAM_OBJECT && row->count > 0 && us_is_pattern(reader, row->words[0]);
    if (condition->is_pattern) {
        params[0] = (UsParam){params[0].name, .type = US_PARAM_TEXT};
        return condition->kind == US_RULE_AGREE
                   ? us_read_args(reader, row, observable->name, params, condition->args) &&
                         us_match_objects(reader, condition)
                   : us_fail(reader->error, "only `agree` takes * in the name of an object");
    }
    if (!us_read_args(reader, row, observable->name, params, condition->args)) {
        return false;
    }
    for (uint32_t i = 0; i < us_param_count(params); i++) {
        if (params[i].type == US_PARAM_OBJECT && condition->args[i].given) {
            US_PUSH(reader->arena, condition->objects, (uint32_t)condition->args[i].number);
        }
    }
    return accepts(reader, observable, condition->args);
}

static bool read_phrase(Reader *reader, Row *row, UsCondition *condition) {
    const UsModel *model = reader->scenario->model;
    const bool has_value = condition->kind != US_RULE_AGREE;
    const char *word = row_take(row);
    if (!us_find_observable(model, word, &condition->observable)) {
        const UsNearest nearest = nearest_observable(model, word);
        return us_fail_unknown(reader->error, "observable", &nearest);
    }
    if ((has_value && !read_comparison(reader, row, condition)) ||
        !read_subject(reader, row, condition)) {
        return false;
    }
    const UsObservable *observable = us_observable(model, condition->observable);
    condition->text = spell_condition(reader, condition);
    return !has_value || observable->type_of == NULL ||
           us_check_comparand(observable->type_of(model, condition->args), condition,
                              reader->error) ||
           us_fail_within(reader->error, "%.300s: ", condition->text);
}

// Whose complaint to give for a row that is neither. No expression has two words side by side.
static bool looks_like_phrase(const UsModel *model, const Row *row) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-";
    const char *word = row->words[0];
    const char *next = row->count > 1 ? row->words[1] : "=";
    if (word[strspn(word, letters)] != '\0' || us_is_expression_word(word) || next[0] == '(') {
        return false;
    }
    return strchr("=!<>+-*/%&|^?.[;", next[0]) == NULL ||
           nearest_observable(model, word).distance <= 1;
}

bool us_read_condition(Reader *reader, Row *row, UsRuleKind kind, UsCondition *condition) {
    const Row whole = *row;
    *condition = (UsCondition){.kind = kind};
    if (row->count == 0) {
        return us_fail(reader->error, "the observable or expression is missing");
    }
    if (read_phrase(reader, row, condition)) {
        return true;
    }
    *row = whole;
    *condition = (UsCondition){.kind = kind};
    const UsError phrase_error = *reader->error;
    if (us_read_expression(reader, row, condition)) {
        return true;
    }
    *reader->error =
        looks_like_phrase(reader->scenario->model, &whole) ? phrase_error : *reader->error;
    return false;
}
