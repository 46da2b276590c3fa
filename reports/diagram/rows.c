// Gives each shown step a row and its words. A row is as tall as its words, so none can overlap,
// and the space above it grows with the time since the last, so a slower message falls further.
#include "reports/diagram/story.h"
#include "reports/text/text.h"

#include <udonsim/words.h>

#include <inttypes.h>
#include <string.h>

enum {
    PADDING = 8,
    GAP_MAX = 22,
    EXPLANATION_LINES_MAX = 12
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

static void add_row(Story *story, Row row) {
    row.top = story->height;
    row.height =
        row.kind == ROW_RELAY ? PADDING + 2 : (int32_t)row.captions.count * LINE_HEIGHT + PADDING;
    story->height += row.height;
    US_PUSH(story->arena, story->rows, row);
}

static void say_explanation(const Story *story, Row *row, const char *text) {
    while (*text != '\0' && row->captions.count <= EXPLANATION_LINES_MAX) {
        const size_t length = strcspn(text, "\n");
        story_say(story, row, "broken", us_copy_chars(story->arena, text, length),
                  EXPLANATION_LINES_MAX + 1 - row->captions.count);
        text += length + (text[length] == '\n');
    }
}

static void add_failure(Story *story, uint32_t step, const UsTraceLine *line) {
    Row row = {ROW_FAILURE, step, .failure = line};
    const UsViolation *violation = line->violation;
    const bool is_aside = story->request->property != NULL && line != story->climax;
    const char *name =
        violation != NULL ? us_property(story->trace->model, violation->property)->name : NULL;
    if (violation == NULL) {
        story_say(story, &row, "broken strong", line->text, 4);
    } else if (is_aside) {
        row.kind = ROW_STEP;
        story_say(story, &row, "broken",
                  us_format(story->arena, "also breaks %s%s%s", name,
                            violation->subject[0] != '\0' ? ": " : "", violation->subject),
                  1);
    } else {
        story_say(story, &row, "broken strong", us_format(story->arena, "Breaks %s", name), 1);
        say_explanation(story, &row, violation->explanation);
        if (story->trace->is_cut_short) {
            story_say(story, &row, "faint",
                      "The run is too long to keep: its later steps and values are missing.", 2);
        }
        if (us_property(story->trace->model, violation->property)->experiment != NULL) {
            story_say(story, &row, "faint",
                      "Found by comparing this run with others, which are not drawn.", 2);
        }
    }
    add_row(story, row);
}

static Row tell_step(const Story *story, uint32_t index) {
    const UsStep *step = step_at(story, index);
    Row row = {ROW_FOLD, .step = index};
    if (step->lines.count > 0 && step->lines.items[0].kind == US_SEEN_TIMERS_STOPPED) {
        story_say(story, &row, "faint", "everything has settled, and the end state is checked", 1);
        return row;
    }
    story_say_step(story, &row);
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
    bool hides_news = false;
    for (uint32_t i = first; i < end; i++) {
        hides_news |= story->is_telling[i];
    }
    if (passed >= IDLE_FROM || hides_news) {
        Row row = {ROW_FOLD, .step = last};
        UsText text = {.arena = story->arena};
        us_text_add_duration(&text, passed / US_MS * US_MS);
        us_text_add(&text, " later");
        if (hides_news || (first > 0 && end - first > 3)) {
            us_text_format(&text, " (%s folded)", us_counted(story->arena, end - first, "step"));
        }
        story_say(story, &row, "faint", text.chars, 1);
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
