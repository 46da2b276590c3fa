// Gives each shown step a row and its words. A row is as tall as its words, so none can overlap,
// and the space above it grows with the time since the last, so a slower message falls further.
#include "reports/diagram/story.h"
#include "reports/text/text.h"

#include <udonsim/words.h>

#include <inttypes.h>
#include <string.h>

enum {
    ACTION_COLUMNS = 17,
    LINES_TOLD_MAX = 5,
    ELEMENTS_SHOWN = 2,
    PADDING = 8,
    GAP_MAX = 22
};

#define TIME_PER_PIXEL (8 * US_MS)
#define IDLE_FROM (750 * US_MS)

static const UsStep *step_at(const Story *story, uint32_t index) {
    return &story->trace->steps.items[index];
}

const char *story_lane_name(const Story *story, uint32_t lane) {
    return lane == US_SERVER_LANE ? "server" : story->request->names->items[lane];
}

const char *story_time(const Story *story, uint32_t step) {
    const UsTime time = step_at(story, step)->time;
    return us_format(story->arena, "%" PRId64 ".%03" PRId64 "s", time / US_SECOND,
                     time % US_SECOND / US_MS);
}

UsStrings story_wrap(UsArena *arena, const char *text, uint32_t columns, uint32_t lines_max) {
    UsStrings lines = {0};
    text = us_clipped(arena, text, columns * lines_max);
    while (lines.count + 1 < lines_max && us_columns(text) > columns) {
        const size_t fitting = us_fitting_length(text, columns);
        size_t length = fitting;
        while (length > fitting / 2 && text[length] != ' ') {
            length--;
        }
        length = text[length] == ' ' ? length : fitting;
        US_PUSH(arena, lines, us_copy_chars(arena, text, length));
        text += length + (text[length] == ' ');
    }
    US_PUSH(arena, lines, us_clipped(arena, text, columns));
    return lines;
}

static void say(const Story *story, Row *row, const char *style, const char *text,
                uint32_t lines_max) {
    const UsStrings lines =
        story_wrap(story->arena, story_shorten(story, text), CAPTION_COLUMNS, lines_max);
    for (uint32_t i = 0; i < lines.count; i++) {
        US_PUSH(story->arena, row->captions, ((Caption){style, lines.items[i]}));
    }
}

static void say_line(const Story *story, Row *row, const UsTraceLine *line) {
    if (line->kind == US_SEEN_ACTION) {
        const char *action = line->text + strlen("> ");
        row->action = us_clipped(story->arena, story_shorten(story, action), ACTION_COLUMNS);
        say(story, row, "act", action, 2);
    } else if (line->weight == US_HOOK) {
        say(story, row, "hook", us_format(story->arena, "◆ %s", line->text), 1);
    } else if (line->weight == US_SETBACK) {
        say(story, row, "setback", us_format(story->arena, "▲ %s", line->text), 3);
    } else {
        say(story, row, "plain", line->text, 2);
    }
    row->weight = line->weight > row->weight ? line->weight : row->weight;
}

// The first line says what began the step. Hooks and setbacks outlast the others when room is
// short.
static void say_lines(const Story *story, Row *row, const UsStep *step) {
    uint32_t told = 0;
    uint32_t untold = 0;
    for (uint32_t i = 0; i < step->lines.count; i++) {
        const UsTraceLine *line = &step->lines.items[i];
        const bool leads = told == 0 || line->kind == US_SEEN_STARTED;
        if (line->weight == US_FAILURE || !story_concerns(story, line->object) ||
            (line->weight == US_DETAIL && !leads)) {
            continue;
        }
        if (told < LINES_TOLD_MAX * (line->weight > US_NOTABLE ? 2 : 1)) {
            say_line(story, row, line);
            told++;
        } else {
            untold++;
        }
    }
    if (untold > 0) {
        say(story, row, "faint", us_format(story->arena, "and %" PRIu32 " more", untold), 1);
    }
}

// A change of owner has its own line and its band. A newcomer's whole state is no change.
static void say_changes(const Story *story, Row *row, const UsStep *step) {
    UsText text = {.arena = story->arena};
    for (uint32_t i = 0; !step->is_first_sight && i < step->changes.count; i++) {
        const UsStateRow *change = &step->changes.items[i];
        if (story_concerns_row(story, change) && !us_same(change->name, "owner") &&
            !us_ends_with(change->name, ": owner")) {
            us_text_format(&text, "%s%s = ", text.length > 0 ? ", " : "→ ", change->name);
            if (change->value.type == US_VECTOR3 && change->value.is_array) {
                us_text_add(&text, us_counted(story->arena, change->value.count, "point"));
            } else {
                us_text_add_state(&text, change->value, ELEMENTS_SHOWN);
            }
        }
    }
    if (text.length > 0) {
        say(story, row, "change", text.chars, 2);
    }
}

static void add_row(Story *story, Row row) {
    row.top = story->height;
    row.height =
        row.kind == ROW_RELAY ? PADDING + 2 : (int32_t)row.captions.count * LINE_HEIGHT + PADDING;
    story->height += row.height;
    US_PUSH(story->arena, story->rows, row);
}

static void add_failure(Story *story, uint32_t step, const UsTraceLine *line) {
    Row row = {ROW_FAILURE, step, .failure = line};
    const UsViolation *violation = line->violation;
    const bool is_aside = story->request->property != NULL && line != story->climax;
    const char *name =
        violation != NULL ? us_property(story->trace->model, violation->property)->name : NULL;
    if (violation == NULL) {
        say(story, &row, "broken strong", line->text, 4);
    } else if (is_aside) {
        row.kind = ROW_STEP;
        say(story, &row, "broken", us_format(story->arena, "also breaks %s", name), 1);
    } else {
        say(story, &row, "broken strong", us_format(story->arena, "Breaks %s", name), 1);
        say(story, &row, "broken", violation->explanation, 8);
    }
    add_row(story, row);
}

static Row tell_step(const Story *story, uint32_t index) {
    const UsStep *step = step_at(story, index);
    Row row = {ROW_FOLD, .step = index};
    if (step->lines.count > 0 && step->lines.items[0].kind == US_SEEN_TIMERS_STOPPED) {
        say(story, &row, "faint", "everything has settled, and the end state is checked", 1);
        return row;
    }
    say_lines(story, &row, step);
    say_changes(story, &row, step);
    const bool only_relays = step->lane == US_SERVER_LANE && step->lines.count == 1 &&
                             step->lines.items[0].kind == US_SEEN_RECEIVED;
    row.kind = only_relays || row.captions.count == 0 ? ROW_RELAY : ROW_STEP;
    return row;
}

static void add_step(Story *story, uint32_t index) {
    const UsStep *step = step_at(story, index);
    const Row row = tell_step(story, index);
    story->step_y[index] =
        story->height + (row.kind == ROW_RELAY ? PADDING + 2 : PADDING + LINE_HEIGHT) / 2;
    add_row(story, row);
    for (uint32_t i = 0; i < step->lines.count; i++) {
        if (step->lines.items[i].weight == US_FAILURE) {
            add_failure(story, index, &step->lines.items[i]);
        }
    }
}

// For the steps from `first` up to `end`, none of which is shown.
static void add_gap(Story *story, uint32_t first, uint32_t end) {
    const uint32_t last = end < story->step_count ? end : end - 1;
    const UsTime passed = step_at(story, last)->time - step_at(story, first - (first > 0))->time;
    const int32_t top = story->height;
    const bool hides_many = first > 0 && end - first > 3;
    if (passed >= IDLE_FROM || hides_many) {
        Row row = {ROW_FOLD, .step = last};
        UsText text = {.arena = story->arena};
        us_text_add_duration(&text, passed / US_MS * US_MS);
        us_text_add(&text, " later");
        if (hides_many) {
            us_text_format(&text, " (%s folded)", us_counted(story->arena, end - first, "step"));
        }
        say(story, &row, "faint", text.chars, 1);
        add_row(story, row);
    } else if (first > 0) {
        story->height += (int32_t)us_earlier(passed / TIME_PER_PIXEL, GAP_MAX);
    }
    for (uint32_t i = first; i < end; i++) {
        story->step_y[i] =
            step_at(story, i)->time == 0 && first == 0 ? 0 : (top + story->height) / 2;
    }
}

void story_lay_out_rows(Story *story) {
    uint32_t first_hidden = 0;
    story->step_y = US_NEW(story->arena, int32_t, story->step_count);
    story->height = PADDING;
    for (uint32_t i = 0; i < story->step_count; i++) {
        if (story->is_shown[i]) {
            add_gap(story, first_hidden, i);
            add_step(story, i);
            first_hidden = i + 1;
        }
    }
    if (first_hidden < story->step_count) {
        add_gap(story, first_hidden, story->step_count);
    }
    story->height += PADDING;
}
