// The data that page.js steps through: a stop for each row that has words.
//
//   {players, names: [[object, variable]], named, changing, partial, start: cells,
//    stops: [{time, who, lines: [[depth, weight, text]], standings,
//             cells: [[seat, name, value, hash, points]]}]}
//
// The first `named` names are those that the failure names, and none after the first `changing`
// ever changes. `cells` holds only what differs from the stop before, or from `start`. A value is a
// text, or for an array a list of them. It may be cut short, so cells are compared by `hash`. Only
// a drawn line has `points`.
#include "reports/diagram/story.h"
#include "reports/json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINES_MAX = 40,
    LINE_COLUMNS = 2000,
    BYTES_IN_FULL = 80000 // After so much, values are cut short until the failure.
};

typedef struct Extent {
    uint32_t elements;
    uint32_t columns;
} Extent;

static const Extent whole = {10000, 200000};
static const Extent at_length = {256, 4000};
static const Extent in_short = {8, 240};

typedef struct Stepper {
    const Story *story;
    StateTable table;
    UsValue *shown; // As the table's values, at the stop before.
    size_t bytes;
} Stepper;

static json_t *text_json(const Story *story, const char *text) {
    return json_string(us_clipped(story->arena, story_shorten(story, text), LINE_COLUMNS));
}

// A failure's words may take several lines.
static void add_line(const Story *story, json_t *lines, const UsTraceLine *line, uint32_t depth) {
    const char *text = line->text;
    do {
        const size_t length = line->weight == US_FAILURE ? strcspn(text, "\n") : strlen(text);
        json_array_append_new(
            lines, json_pack("[i, i, o]", (int)depth, (int)line->weight,
                             text_json(story, us_copy_chars(story->arena, text, length))));
        text += length + (text[length] == '\n');
    } while (*text != '\0');
}

static json_t *lines_json(const Story *story, const Row *row) {
    const UsStep *step = &story->trace->steps.items[row->step];
    json_t *lines = json_array();
    for (uint32_t i = 0; i < step->lines.count && json_array_size(lines) < LINES_MAX; i++) {
        const UsTraceLine *line = &step->lines.items[i];
        if (row->failure != NULL
                ? line == row->failure
                : line->weight != US_FAILURE && story_concerns(story, line->object)) {
            add_line(story, lines, line, row->failure != NULL ? 0 : line->depth);
        }
    }
    return lines;
}

static json_t *scalar_json(Stepper *stepper, UsValue value, Extent extent) {
    UsText text = {.arena = stepper->story->arena};
    us_text_add_state(&text, value, 0);
    const char *clipped = us_clipped(text.arena, us_text_string(&text), extent.columns);
    stepper->bytes += strlen(clipped) + strlen("\"\",");
    return json_string(clipped);
}

static json_t *value_json(Stepper *stepper, UsValue value, Extent extent) {
    if (!value.is_array || value.data == NULL) {
        return scalar_json(stepper, value, extent);
    }
    json_t *elements = json_array();
    for (uint32_t i = 0; i < value.count && i < extent.elements; i++) {
        json_array_append_new(elements, scalar_json(stepper, us_value_element(value, i), extent));
    }
    if (value.count > extent.elements) {
        json_array_append_new(elements, json_sprintf("… %" PRIu32 " in all", value.count));
    }
    return elements;
}

// A drawn line has its picture.
static Extent usual_extent(const Stepper *stepper, uint32_t column) {
    if (stepper->bytes >= BYTES_IN_FULL || stepper->table.columns.items[column].is_drawn) {
        return in_short;
    }
    return column < stepper->table.named_count ? whole : at_length;
}

static json_t *cell_json(Stepper *stepper, uint32_t cell, bool is_at_failure) {
    const StateTable *table = &stepper->table;
    const uint32_t column = cell % table->columns.count;
    const UsValue value = table->values[cell];
    const bool is_drawn = table->columns.items[column].is_drawn;
    const Extent extent = is_at_failure ? whole : usual_extent(stepper, column);
    return json_pack("[i, i, o, i, s*]", (int)(cell / table->columns.count), (int)column,
                     value_json(stepper, value, extent), (int)(us_value_hash(value) % INT32_MAX),
                     is_drawn ? story_sketch(stepper->story, value) : NULL);
}

static json_t *cells_json(Stepper *stepper, bool is_failure) {
    const StateTable *table = &stepper->table;
    json_t *cells = json_array();
    for (uint32_t cell = 0; cell < stepper->story->request->names->count * table->columns.count;
         cell++) {
        const bool is_at_failure = is_failure && cell % table->columns.count < table->named_count;
        if (is_at_failure || !us_value_equal(stepper->shown[cell], table->values[cell])) {
            stepper->shown[cell] = table->values[cell];
            json_array_append_new(cells, cell_json(stepper, cell, is_at_failure));
        }
    }
    return cells;
}

static json_t *stop_json(Stepper *stepper, const Row *row) {
    const Story *story = stepper->story;
    StateTable *table = &stepper->table;
    json_t *standings = json_array();
    story_advance_table(story, table, row->step);
    for (uint32_t seat = 0; seat < story->request->names->count; seat++) {
        json_array_append_new(standings, json_string(!table->is_present[seat]    ? "absent"
                                                     : table->is_suspended[seat] ? "suspended"
                                                                                 : ""));
    }
    const uint32_t lane = story->trace->steps.items[row->step].lane;
    return json_pack(
        "{s:s, s:o, s:o, s:o, s:o}",                                               //
        "time", story_time(story, row->step),                                      //
        "who", text_json(story, row->failure ? "" : story_lane_name(story, lane)), //
        "lines", lines_json(story, row),                                           //
        "standings", standings,                                                    //
        "cells", cells_json(stepper, row->kind == ROW_FAILURE && row->failure == story->climax));
}

static bool is_stop(const Row *row) {
    return row->kind == ROW_STEP || row->kind == ROW_FAILURE;
}

static json_t *start_json(Stepper *stepper) {
    const Story *story = stepper->story;
    uint32_t first = 0;
    while (first < story->rows.count && !is_stop(&story->rows.items[first])) {
        first++;
    }
    if (first < story->rows.count && story->rows.items[first].step > 0) {
        story_advance_table(story, &stepper->table, story->rows.items[first].step - 1);
    }
    return cells_json(stepper, false);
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

// In a story of one object, the object goes without saying.
static json_t *name_json(const Story *story, const UsChange *column) {
    const bool has_label = column->label != NULL && story->cast.count != 1;
    return json_pack("[o, o]", text_json(story, has_label ? column->label : ""),
                     json_string(us_clipped(story->arena, column->name, LINE_COLUMNS)));
}

const char *story_steps_json(const Story *story) {
    const UsStrings *seats = story->request->names;
    Stepper stepper = {story, .table = story_new_table(story)};
    const StateTable *table = &stepper.table;
    stepper.shown = US_NEW(story->arena, UsValue, seats->count * table->columns.count);
    json_t *names = json_array();
    json_t *stops = json_array();
    for (uint32_t i = 0; i < table->columns.count; i++) {
        json_array_append_new(names, name_json(story, &table->columns.items[i]));
    }
    json_t *start = start_json(&stepper);
    for (uint32_t i = 0; i < story->rows.count; i++) {
        const Row *row = &story->rows.items[i];
        if (is_stop(row)) {
            json_array_append_new(stops, stop_json(&stepper, row));
        }
    }
    return dump_for_page(story->arena, json_pack("{s:o, s:o, s:i, s:i, s:b, s:o, s:o}",  //
                                                 "players", us_json_texts(seats),        //
                                                 "names", names,                         //
                                                 "named", (int)table->named_count,       //
                                                 "changing", (int)table->changing_count, //
                                                 "partial", table->is_partial,           //
                                                 "start", start,                         //
                                                 "stops", stops));
}
