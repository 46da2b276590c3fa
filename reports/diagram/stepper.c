// The data that page.js steps through: a stop for each row that has words.
//
//   {players, names, partial, stops: [{time, who, lines: [[depth, weight, text]],
//                                      standings, cells: [[seat, name, text, hash, points]]}]}
//
// `cells` holds only what differs from the stop before. Texts are clipped, so cells are compared by
// `hash`. Only a drawn line has `points`.
#include "reports/diagram/story.h"
#include "reports/json.h"

#include <stdlib.h>

enum {
    LINES_MAX = 24,
    TEXT_COLUMNS = 240,
    ELEMENTS_SHOWN = 6
};

static json_t *text_json(const Story *story, const char *text) {
    return json_string(us_clipped(story->arena, story_shorten(story, text), TEXT_COLUMNS));
}

static json_t *lines_json(const Story *story, const Row *row) {
    const UsStep *step = &story->trace->steps.items[row->step];
    json_t *lines = json_array();
    for (uint32_t i = 0; i < step->lines.count && json_array_size(lines) < LINES_MAX; i++) {
        const UsTraceLine *line = &step->lines.items[i];
        if (row->failure != NULL
                ? line == row->failure
                : line->weight != US_FAILURE && story_concerns(story, line->object)) {
            json_array_append_new(
                lines, json_pack("[i, i, o]", row->failure != NULL ? 0 : (int)line->depth,
                                 (int)line->weight, text_json(story, line->text)));
        }
    }
    return lines;
}

static json_t *cell_json(const Story *story, const StateTable *table, uint32_t cell) {
    const uint32_t column = cell % table->columns.count;
    const UsValue value = table->values[cell];
    UsText text = {.arena = story->arena};
    us_text_add_state(&text, value, ELEMENTS_SHOWN);
    return json_pack("[i, i, o, i, s*]", (int)(cell / table->columns.count), (int)column,
                     text_json(story, us_text_string(&text)),
                     (int)(us_value_hash(value) % INT32_MAX),
                     table->columns.items[column].is_drawn ? story_sketch(story, value) : NULL);
}

static json_t *stop_json(const Story *story, const Row *row, StateTable *table, UsValue *shown) {
    json_t *standings = json_array();
    json_t *cells = json_array();
    story_advance_table(story, table, row->step);
    for (uint32_t seat = 0; seat < story->request->names->count; seat++) {
        json_array_append_new(standings, json_string(!table->is_present[seat]    ? "absent"
                                                     : table->is_suspended[seat] ? "suspended"
                                                                                 : ""));
    }
    for (uint32_t cell = 0; cell < story->request->names->count * table->columns.count; cell++) {
        if (!us_value_equal(shown[cell], table->values[cell])) {
            shown[cell] = table->values[cell];
            json_array_append_new(cells, cell_json(story, table, cell));
        }
    }
    const uint32_t lane = story->trace->steps.items[row->step].lane;
    return json_pack("{s:s, s:o, s:o, s:o, s:o}",                                               //
                     "time", story_time(story, row->step),                                      //
                     "who", text_json(story, row->failure ? "" : story_lane_name(story, lane)), //
                     "lines", lines_json(story, row),                                           //
                     "standings", standings,                                                    //
                     "cells", cells);
}

// Inside a script element, a "<" could end it.
static const char *dump_for_page(UsArena *arena, json_t *json) {
    UsText text = {.arena = arena};
    char *dump = json_dumps(json, JSON_COMPACT);
    for (const char *c = dump; *c != '\0'; c++) {
        us_text_add_chars(&text, *c == '<' ? "\\u003c" : c, *c == '<' ? 6 : 1);
    }
    free(dump);
    json_decref(json);
    return text.chars;
}

const char *story_steps_json(const Story *story) {
    const UsStrings *seats = story->request->names;
    StateTable table = story_new_table(story);
    UsValue *shown = US_NEW(story->arena, UsValue, seats->count * table.columns.count);
    json_t *names = json_array();
    json_t *stops = json_array();
    for (uint32_t i = 0; i < table.columns.count; i++) {
        const UsChange *column = &table.columns.items[i];
        json_array_append_new(
            names,
            text_json(story, column->label == NULL
                                 ? column->name
                                 : us_format(story->arena, "%s: %s", column->label, column->name)));
    }
    for (uint32_t i = 0; i < story->rows.count; i++) {
        const Row *row = &story->rows.items[i];
        if (row->kind == ROW_STEP || row->kind == ROW_FAILURE) {
            json_array_append_new(stops, stop_json(story, row, &table, shown));
        }
    }
    return dump_for_page(story->arena,
                         json_pack("{s:o, s:o, s:b, s:o}", "players", us_json_texts(seats), "names",
                                   names, "partial", table.is_partial, "stops", stops));
}
