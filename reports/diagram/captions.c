// The words beside a row: the few lines of a step that matter, cut to fit their column.
#include "reports/diagram/story.h"
#include "reports/text/text.h"

#include <inttypes.h>
#include <string.h>

enum {
    ACTION_COLUMNS = 17,
    LINES_TOLD_MAX = 5
};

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

void story_say(const Story *story, Row *row, const char *style, const char *text,
               uint32_t lines_max) {
    const UsStrings lines =
        story_wrap(story->arena, story_shorten(story, text), CAPTION_COLUMNS, lines_max);
    for (uint32_t i = 0; i < lines.count; i++) {
        US_PUSH(story->arena, row->captions, ((Caption){style, lines.items[i]}));
    }
}

// On the lane there is room only for the verb and the end of a path.
static const char *brief_action(const Story *story, const char *action) {
    const char *slash = strrchr(action, '/');
    if (slash != NULL && story->trace->model->is_authors_world) {
        action = us_format(story->arena, "%.*s %.*s", (int)strcspn(action, " "), action,
                           (int)strcspn(slash + 1, "\""), slash + 1);
    }
    return us_clipped(story->arena, action, ACTION_COLUMNS);
}

// A reader knows what joining is, but has not met udonsim's names for faults.
static void say_action(const Story *story, Row *row, const char *action) {
    static const UsActionId faults[] = {US_CRASH, US_SUSPEND, US_LAG, US_MISS, US_SLIP};
    const char *verb = us_copy_chars(story->arena, action, strcspn(action, " "));
    row->action = brief_action(story, action);
    story_say(story, row, "act", action, 2);
    for (uint32_t i = 0; i < US_COUNT(faults); i++) {
        const UsAction *fault = us_action(story->trace->model, faults[i]);
        if (us_same(fault->name, verb)) {
            story_say(story, row, "faint", fault->about, 2);
        }
    }
}

static void say_line(const Story *story, Row *row, const UsTraceLine *line) {
    if (line->kind == US_SEEN_ACTION) {
        say_action(story, row, line->text + strlen("> "));
    } else if (line->weight == US_HOOK) {
        story_say(story, row, "hook", us_format(story->arena, "◆ %s", line->text), 1);
    } else if (line->weight == US_SETBACK) {
        story_say(story, row, "setback", us_format(story->arena, "▲ %s", line->text), 3);
    } else {
        story_say(story, row, "plain", line->text, 2);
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
        const bool is_authors_event = story->trace->model->is_authors_world &&
                                      line->kind == US_SEEN_ENTER && line->depth == 0 &&
                                      (!line->is_idle || i == 1);
        const bool leads = told == 0 || line->kind == US_SEEN_STARTED || is_authors_event;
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
        story_say(story, row, "faint", us_format(story->arena, "and %" PRIu32 " more", untold), 1);
    }
}

// A change of owner has its own line and its band. A newcomer's whole state is no change.
static void say_changes(const Story *story, Row *row, const UsStep *step) {
    UsText text = {.arena = story->arena};
    const char *label = NULL;
    for (uint32_t i = 0; !step->is_first_sight && i < step->changes.count; i++) {
        const UsChange *change = &step->changes.items[i];
        if (!story_concerns(story, change->object) || change->is_owner) {
            continue;
        }
        us_text_add(&text, text.length > 0 ? ", " : "→ ");
        if (change->label != label && change->label != NULL) {
            us_text_format(&text, "%s: ", change->label);
        }
        label = change->label;
        if (change->value.type == US_VECTOR3 && change->value.is_array) {
            us_text_format(&text, "%s = %s", change->name,
                           us_counted(story->arena, change->value.count, "point"));
        } else {
            us_text_add_change(&text, change, (UsWording){0});
        }
    }
    if (text.length > 0) {
        story_say(story, row, "change", text.chars, 2);
    }
}

void story_say_step(const Story *story, Row *row) {
    const UsStep *step = &story->trace->steps.items[row->step];
    say_lines(story, row, step);
    say_changes(story, row, step);
}
