// What the parts of a diagram share: a trace cut down to rows.
#ifndef REPORTS_DIAGRAM_STORY_H
#define REPORTS_DIAGRAM_STORY_H

#include "reports/diagram/diagram.h"
#include "reports/markup.h"

enum {
    CAPTION_COLUMNS = 56, // Few enough for a font as wide as DejaVu Sans.
    LINE_HEIGHT = 16,
    BANDS_MAX = 3, // Objects whose ownership is drawn.
    SKETCH_SIZE = 84
};

// One line of a row's words.
typedef struct Caption {
    const char *style; // A class in diagram.css.
    const char *text;
} Caption;

typedef enum RowKind {
    ROW_STEP,
    ROW_RELAY, // The server only passes something on, which the arrows say by themselves.
    ROW_FOLD,
    ROW_FAILURE
} RowKind;

typedef struct Row {
    RowKind kind;
    uint32_t step;
    const UsTraceLine *failure;
    const char *action; // Short enough to stand on the lane. Null if the step is no action.
    UsWeight weight;    // Of its heaviest line, failures aside.
    US_LIST(Caption) captions;
    int32_t top;
    int32_t height;
} Row;

typedef struct Protagonist {
    uint32_t object;
    const char *name;
    const char *short_name; // The end of its path.
} Protagonist;

// Maps space onto a square, along the two axes in which the run's lines spread most.
typedef struct Projection {
    bool has_lines;
    uint32_t axes[2];
    double centre[3];
    double scale;
} Projection;

typedef struct Story {
    UsArena *arena;
    const UsDiagramRequest *request;
    const UsTrace *trace;
    const UsTraceLine *climax; // The failure that it leads up to, or null.
    const char *failure_words; // The climax's, or in the story of a whole run, every failure's.
    uint32_t climax_step;      // The last step, if there is none.
    uint32_t step_count;       // Later steps are left out.
    // The objects that it is about. With none, it is about all of them.
    US_LIST(Protagonist) cast;
    UsEnsemble members; // The same, to be looked up.
    bool *is_telling;   // By step: it says something about the cast, if only again.
    bool *is_shown;     // By step.
    int32_t *step_y;    // By step; a folded step has its fold's.
    US_LIST(Row) rows;
    int32_t height; // Of all the rows.
    Projection projection;
} Story;

// cast.c

void story_choose_cast(Story *story);
bool story_concerns(const Story *story, uint32_t object);
// With the cast's paths cut to their last part.
const char *story_shorten(const Story *story, const char *text);

// fold.c

void story_choose_steps(Story *story);

// captions.c

// Breaks text into at most `lines_max` lines.
UsStrings story_wrap(UsArena *arena, const char *text, uint32_t columns, uint32_t lines_max);
void story_say(const Story *story, Row *row, const char *style, const char *text,
               uint32_t lines_max);
void story_say_step(const Story *story, Row *row);

// rows.c

void story_lay_out_rows(Story *story);
const char *story_lane_name(const Story *story, uint32_t lane);
const char *story_time(const Story *story, uint32_t step);

// sketch.c

Projection story_fit_lines(const Story *story);
// A drawn row's value as the `points` of a polyline, within SKETCH_SIZE.
const char *story_sketch(const Story *story, UsValue line);

// state.c

typedef struct StateTable {
    UsChanges columns;       // The rows of state worth showing.
    uint32_t named_count;    // The first so many are those that the climax names,
    uint32_t changing_count; // and those after the first so many never change.
    bool is_partial;         // There were too many to show.
    UsValue *values; // By seat and then column; US_NOTHING where the client has no such row.
    bool *is_present;
    bool *is_suspended;
    uint32_t next_step;
    uint32_t next_turn;
} StateTable;

StateTable story_new_table(const Story *story);
// Brings it up to the end of that step.
void story_advance_table(const Story *story, StateTable *table, uint32_t step);

// stepper.c

const char *story_steps_json(const Story *story);

#endif
