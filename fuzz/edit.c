#include "fuzz/edit.h"

#include "fuzz/space.h"

#include <string.h>

static uint32_t nested_index(const UsModel *model, const UsAct *act) {
    const UsParam *params = us_action(model, act->action)->params;
    const uint32_t count = us_param_count(params);
    return count > 0 && params[count - 1].type == US_PARAM_ACTION && act->args[count - 1].given
               ? count - 1
               : US_ARGS_MAX;
}

UsAct *us_nested_act(const UsModel *model, const UsAct *act) {
    const uint32_t index = nested_index(model, act);
    return index < US_ARGS_MAX ? (UsAct *)act->args[index].data : NULL;
}

static void copy_nested(UsArena *arena, const UsModel *model, UsAct *act) {
    for (uint32_t i = nested_index(model, act); i < US_ARGS_MAX; i = nested_index(model, act)) {
        UsAct *nested = us_copy(arena, act->args[i].data, sizeof(UsAct));
        act->args[i].data = nested;
        act = nested;
    }
}

#define COPY_LIST(arena, list)                                                                     \
    ((list).capacity = (list).count, (list).items = us_copy((arena), (const void *)(list).items,   \
                                                            (list).count * sizeof *(list).items))

UsScenario us_copy_scenario(UsArena *arena, const UsScenario *scenario) {
    UsScenario copy = *scenario;
    COPY_LIST(arena, copy.names);
    COPY_LIST(arena, copy.startup);
    COPY_LIST(arena, copy.rules);
    COPY_LIST(arena, copy.finds);
    copy.about = copy.about != NULL ? us_copy_string(arena, copy.about) : NULL;
    for (uint32_t i = 0; i < copy.startup.count; i++) {
        copy_nested(arena, copy.model, &copy.startup.items[i]);
    }
    const uint32_t capacity = scenario->lines.count + 1;
    copy.lines = (UsLines){us_alloc_raw(arena, capacity * sizeof(UsLine)), 0, capacity};
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        if (scenario->lines.items[i].expect == NULL) {
            copy.lines.items[copy.lines.count] = scenario->lines.items[i];
            copy_nested(arena, copy.model, &copy.lines.items[copy.lines.count++].act);
        }
    }
    return copy;
}

UsTime us_gap_before(const UsScenario *scenario, uint32_t index) {
    const UsLine *lines = scenario->lines.items;
    return lines[index].time - (index > 0 ? lines[index - 1].time : 0);
}

void us_set_gap(UsScenario *scenario, uint32_t index, UsTime gap) {
    const UsTime shift = gap - us_gap_before(scenario, index);
    for (uint32_t i = index; i < scenario->lines.count; i++) {
        UsLine *line = &scenario->lines.items[i];
        line->time = us_earlier(line->time + shift, US_SCENARIO_TIME_MAX);
    }
}

void us_remove_lines(UsScenario *scenario, uint32_t first, uint32_t count, bool closes_gap) {
    UsLines *lines = &scenario->lines;
    const UsTime gap = us_gap_before(scenario, first);
    lines->count -= count;
    memmove(&lines->items[first], &lines->items[first + count],
            (lines->count - first) * sizeof(UsLine));
    if (closes_gap && first < lines->count) {
        us_set_gap(scenario, first, gap);
    }
}

void us_insert_line(UsArena *arena, UsScenario *scenario, uint32_t index, UsLine line, UsTime gap) {
    UsLines *lines = &scenario->lines;
    line.time = index > 0 ? lines->items[index - 1].time : 0;
    US_PUSH(arena, *lines, line);
    memmove(&lines->items[index + 1], &lines->items[index],
            (lines->count - 1 - index) * sizeof line);
    lines->items[index] = line;
    us_set_gap(scenario, index, gap);
}

void us_swap_with_next(UsScenario *scenario, uint32_t index) {
    UsLine *line = &scenario->lines.items[index];
    const UsLine first = line[0];
    line[0] = line[1];
    line[1] = first;
    line[1].time = line[0].time;
    line[0].time = first.time;
}

bool us_add_player(UsArena *arena, UsScenario *scenario) {
    const char *name = us_standard_name(arena, scenario->names.count);
    for (uint32_t i = 0; i < scenario->names.count; i++) {
        if (us_same(scenario->names.items[i], name)) {
            return false;
        }
    }
    US_PUSH(arena, scenario->names, name);
    return true;
}

static void map_act(const UsModel *model, UsAct *act, const uint32_t *to) {
    for (; act != NULL; act = us_nested_act(model, act)) {
        const UsParam *params = us_action(model, act->action)->params;
        for (uint32_t i = 0; i < us_param_count(params); i++) {
            if (params[i].type == US_PARAM_PLAYER && act->args[i].given) {
                act->args[i].number = to[act->args[i].number];
            }
        }
    }
}

void us_map_players(UsScenario *scenario, const uint32_t *to) {
    for (uint32_t i = 0; i < scenario->startup.count; i++) {
        map_act(scenario->model, &scenario->startup.items[i], to);
    }
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        UsLine *line = &scenario->lines.items[i];
        line->player = to[line->player];
        map_act(scenario->model, &line->act, to);
    }
}
