#include "cli/progress.h"

#include "reports/markup.h"
#include "reports/text/text.h"

#include <udonsim/file.h>

#include <inttypes.h>
#include <stdlib.h>

enum {
    BAR_COLUMNS = 12,
    TITLE_COLUMNS = 12,
    LINE_COLUMNS = 79 // A line that wrapped could not be drawn over.
};

#define DRAWN_EVERY (100 * US_MS)

Progress us_begin_progress(const UsModel *model, uint64_t runs_planned, int64_t time_limit_us) {
    const char *terminal = getenv("TERM");
    const int64_t now_us = us_wall_clock_us();
    return (Progress){
        .title = model->source_path != NULL ? us_path_name(model->source_path) : model->name,
        .runs_planned = runs_planned,
        .time_limit_us = time_limit_us,
        .is_shown = us_is_terminal(stderr) && (terminal == NULL || !us_same(terminal, "dumb")),
        .began_at_us = now_us,
        .drawn_at_us = now_us};
}

static const char *spell_time(UsArena *arena, double seconds) {
    return seconds < 100    ? us_format(arena, "%.0fs", seconds)
           : seconds < 6000 ? us_format(arena, "%.0fm", seconds / 60)
                            : us_format(arena, "%.0fh", seconds / 3600);
}

const char *us_progress_line(UsArena *arena, const Progress *progress, UsSweepProgress done,
                             int64_t elapsed_us) {
    const double seconds = (double)us_later(elapsed_us, 1) / US_SECOND;
    const double by_runs =
        progress->runs_planned > 0 ? (double)done.seeds / (double)progress->runs_planned : 0;
    const double by_time =
        progress->time_limit_us > 0 ? (double)elapsed_us / (double)progress->time_limit_us : 0;
    const double share = by_runs > by_time ? by_runs : by_time;
    UsText line = {.arena = arena};
    us_text_format(&line, "%s [", us_clipped(arena, progress->title, TITLE_COLUMNS));
    for (uint32_t i = 0; i < BAR_COLUMNS; i++) {
        us_text_add_char(&line, i + 1 <= share * BAR_COLUMNS ? '#' : '.');
    }
    us_text_format(&line, "] %s, ", us_counted(arena, done.runs, "run"));
    if (done.calls > 0) {
        us_text_format(&line, "%" PRIu32 "/%" PRIu32 " calls", done.calls_reached, done.calls);
    } else {
        us_text_format(&line, "%s/s",
                       us_with_commas(arena, (uint64_t)((double)done.runs / seconds)));
    }
    us_text_format(&line, ", %" PRIu32 " found", done.broken_properties);
    if (share > 0) {
        us_text_format(&line, ", %s left",
                       spell_time(arena, share < 1 ? seconds / share - seconds : 0));
    }
    return us_clipped(arena, line.chars, LINE_COLUMNS);
}

static void draw(const char *line) {
    char drawn[4 * LINE_COLUMNS + 8];
    snprintf(drawn, sizeof drawn, "\r%s\x1b[K", line);
    us_print(stderr, drawn);
    fflush(stderr);
}

bool us_progress_is_due(const Progress *progress) {
    return progress->is_shown && us_wall_clock_us() - progress->drawn_at_us >= DRAWN_EVERY;
}

void us_show_progress(void *context, UsSweepProgress done) {
    Progress *progress = context;
    if (us_progress_is_due(progress)) {
        UsArena arena = {0};
        progress->drawn_at_us = us_wall_clock_us();
        draw(us_progress_line(&arena, progress, done,
                              progress->drawn_at_us - progress->began_at_us));
        us_arena_free(&arena);
    }
}

void us_show_stage(const Progress *progress, const char *stage) {
    if (progress->is_shown) {
        draw(stage);
    }
}
