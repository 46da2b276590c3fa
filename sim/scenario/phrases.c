#include "sim/scenario/phrases.h"

#include <udonsim/words.h>

#include <string.h>

static bool read_nested_act(Reader *reader, Row *row, uint32_t first_action, UsAct *act,
                            uint32_t depth);

static bool fail_with_usage(Reader *reader, const char *problem, const char *name,
                            const UsParam *params) {
    UsText usage = {.arena = reader->arena};
    us_text_add_usage(&usage, params);
    return us_fail(reader->error, "%s; write: %s%s%s", problem, name, usage.length > 0 ? " " : "",
                   us_text_string(&usage));
}

// Takes the flag or keyword that shows an argument to be there.
static bool is_present(Row *row, const UsParam *param) {
    const char *sign = param->type == US_PARAM_FLAG ? param->name : param->keyword;
    if (sign != NULL) {
        return row_starts_with(row, sign) && row_take(row) != NULL;
    }
    if (param->optional && param->type == US_PARAM_CHOICE && row->count > 0) {
        return (uint8_t)row->words[0][0] > '9'; // A number belongs to the next parameter.
    }
    return !param->optional || row->count > 0;
}

static bool fail_extra_word(Reader *reader, const char *word, const char *name,
                            const UsParam *params, const UsArg *args) {
    UsNearest nearest = {.typed = word};
    for (uint32_t i = 0; i < us_param_count(params); i++) {
        const char *sign = params[i].type == US_PARAM_FLAG ? params[i].name : params[i].keyword;
        if (sign != NULL && !args[i].given) {
            us_nearest_offer(&nearest, sign);
        }
    }
    return nearest.best != NULL
               ? us_fail_unknown(reader->error, "word", &nearest)
               : fail_with_usage(reader, us_format(reader->arena, "unexpected \"%.200s\"", word),
                                 name, params);
}

static bool read_args(Reader *reader, Row *row, const char *name, const UsParam *params,
                      UsArg *args, uint32_t depth) {
    for (uint32_t i = 0; i < us_param_count(params); i++) {
        const UsParam *param = &params[i];
        args[i].given = is_present(row, param);
        if (!args[i].given || param->type == US_PARAM_FLAG) {
            continue;
        }
        if (row->count == 0) {
            return fail_with_usage(reader, us_format(reader->arena, "%s is missing", param->name),
                                   name, params);
        }
        if (param->type == US_PARAM_ACTION) {
            UsAct *nested = US_NEW(reader->arena, UsAct, 1);
            args[i].data = nested;
            return read_nested_act(reader, row, US_MODEL_ACTION(0), nested, depth + 1);
        }
        if (!us_read_arg(reader, row_take(row), param, &args[i])) {
            return false;
        }
    }
    return row->count == 0 || fail_extra_word(reader, row->words[0], name, params, args);
}

// An action's name may be two words, and then wins over one that is only the first of them.
static const char *take_action_name(Reader *reader, Row *row) {
    const UsModel *model = reader->scenario->model;
    const char *first = row_take(row);
    for (uint32_t id = 0; row->count > 0 && id < us_action_count(model); id++) {
        const char *name = us_action(model, id)->name;
        if (strchr(name, ' ') != NULL &&
            us_same_word(name, us_format(reader->arena, "%s %s", first, row->words[0]))) {
            row_take(row);
            return name;
        }
    }
    return first;
}

static bool read_nested_act(Reader *reader, Row *row, uint32_t first_action, UsAct *act,
                            uint32_t depth) {
    const UsModel *model = reader->scenario->model;
    if (row->count == 0) {
        return us_fail(reader->error, "the action is missing");
    }
    if (depth > US_ACTION_NESTING_MAX) {
        return us_fail(reader->error, "past the limit of %d nested actions", US_ACTION_NESTING_MAX);
    }
    UsNearest nearest = {.typed = take_action_name(reader, row)};
    for (uint32_t id = 0; id < us_action_count(model); id++) {
        const UsAction *action = us_action(model, id);
        if (us_same_word(action->name, nearest.typed)) {
            *act = (UsAct){.action = id};
            return id >= first_action
                       ? read_args(reader, row, action->name, action->params, act->args, depth)
                       : us_fail(reader->error, "\"%s\" is not something a script can do",
                                 action->name);
        }
    }
    for (uint32_t id = first_action; id < us_action_count(model); id++) {
        us_nearest_offer(&nearest, us_action(model, id)->name);
    }
    return us_fail_unknown(reader->error, "action", &nearest);
}

bool us_read_act(Reader *reader, Row *row, uint32_t first_action, UsAct *act) {
    return read_nested_act(reader, row, first_action, act, 0);
}

bool us_read_args(Reader *reader, Row *row, const char *name, const UsParam *params, UsArg *args) {
    return read_args(reader, row, name, params, args, 0);
}
