// A scenario's timed lines.
#include "sim/scenario/casting.h"
#include "sim/scenario/parser.h"

#include <udonsim/words.h>

static bool fail_unknown_player(Reader *reader, const char *name, uint32_t known_count) {
    UsNearest nearest = {.typed = name};
    for (uint32_t i = 0; i < known_count; i++) {
        us_nearest_offer(&nearest, reader->scenario->names.items[i]);
    }
    return us_fail(reader->error,
                   "player \"%.200s\" is not in `players` and has not joined; did you mean \"%s\"?",
                   name, nearest.best);
}

static bool read_time(Reader *reader, const char *word, UsTime *time) {
    const UsLines *lines = &reader->scenario->lines;
    if (!us_read_duration(word, time, reader->error)) {
        return false;
    }
    if (lines->count == 0 || *time >= lines->items[lines->count - 1].time) {
        return true;
    }
    UsText previous = {.arena = reader->arena};
    us_text_add_seconds(&previous, lines->items[lines->count - 1].time);
    return us_fail(reader->error, "time goes backwards: %.200s comes after %s", word,
                   previous.chars);
}

static bool read_expect(Reader *reader, Row *row, UsLine *line) {
    UsCondition *condition = US_NEW(reader->arena, UsCondition, 1);
    line->expect = condition;
    return us_read_condition(reader, row, US_EXPECTATION, condition);
}

// A new name may only join. In front of an observable, it is most likely a mistyped `expect`.
static bool read_newcomer(Reader *reader, Row *row, bool is_expect, UsLine *line) {
    const char *name = reader->scenario->names.items[line->player];
    UsNearest keyword = {.typed = name};
    us_nearest_offer(&keyword, "expect");
    if (!is_expect && row_starts_with(row, "join")) {
        return us_read_act(reader, row, 0, &line->act);
    }
    return keyword.distance <= 2 && !is_expect ? us_fail_unknown(reader->error, "word", &keyword)
                                               : fail_unknown_player(reader, name, line->player);
}

bool us_read_timed_row(Parser *parser, Row row) {
    Reader *reader = &parser->reader;
    UsLine line = {.number = row.number};
    if (us_is_header_row(&row)) {
        return us_fail(reader->error,
                       "\"%.200s\" is not a time such as 1.5s; header lines must come before the "
                       "first timed line",
                       row.words[0]);
    }
    if (!read_time(reader, row_take(&row), &line.time)) {
        return false;
    }
    const bool is_expect = row_starts_with(&row, "expect") && row_take(&row) != NULL;
    const uint32_t known_count = reader->scenario->names.count;
    if (row.count == 0) {
        return us_fail(reader->error, "the player is missing");
    }
    if (!us_read_player(reader, row_take(&row), &line.player)) {
        return false;
    }
    const bool valid = line.player == known_count ? read_newcomer(reader, &row, is_expect, &line)
                       : is_expect                ? read_expect(reader, &row, &line)
                                                  : us_read_act(reader, &row, 0, &line.act);
    if (valid) {
        US_PUSH(reader->arena, reader->scenario->lines, line);
    }
    return valid;
}

static bool check_heir(Parser *parser, uint32_t heir) {
    const UsScenario *scenario = parser->reader.scenario;
    if (!parser->is_known_heir[heir] && !us_ever_joins(scenario, heir)) {
        return fail_unknown_player(&parser->reader, scenario->names.items[heir], heir);
    }
    parser->is_known_heir[heir] = true;
    return true;
}

bool us_check_named_player(Parser *parser, const UsLine *line) {
    const UsScenario *scenario = parser->reader.scenario;
    if (line->expect == NULL && us_names_heir(&line->act)) {
        return check_heir(parser, (uint32_t)line->act.args[0].number);
    }
    if (line->expect == NULL || line->expect->expression != NULL ||
        us_observable(scenario->model, line->expect->observable)->value.type != US_PARAM_PLAYER) {
        return true;
    }
    for (uint32_t i = 0; i < scenario->names.count; i++) {
        if (us_same(scenario->names.items[i], line->expect->value.text)) {
            return true;
        }
    }
    return fail_unknown_player(&parser->reader, line->expect->value.text, scenario->names.count);
}

static bool names_player(const UsModel *model, const UsAct *act, uint32_t player) {
    const UsParam *params = us_action(model, act->action)->params;
    bool names = false;
    for (uint32_t i = 0; i < us_param_count(params); i++) {
        const UsArg *arg = &act->args[i];
        names |= arg->given && params[i].type == US_PARAM_PLAYER && arg->number == player;
        names |= arg->given && params[i].type == US_PARAM_ACTION &&
                 names_player(model, arg->data, player);
    }
    return names;
}

bool us_find_stranger(const UsScenario *scenario, const char **name, uint32_t *line_number) {
    uint32_t player = 0;
    while (player < scenario->names.count && us_ever_joins(scenario, player)) {
        player++;
    }
    if (player == scenario->names.count) {
        return false;
    }
    *name = scenario->names.items[player];
    *line_number = 0;
    for (uint32_t i = 0; i < scenario->lines.count && *line_number == 0; i++) {
        const UsLine *line = &scenario->lines.items[i];
        if (line->expect == NULL && names_player(scenario->model, &line->act, player)) {
            *line_number = line->number;
        }
    }
    return true;
}
