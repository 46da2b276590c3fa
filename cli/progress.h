// One line on standard error that is redrawn while a search runs, if that is a terminal.
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "fuzz/sweep.h"

typedef struct Progress {
    const char *title;
    uint64_t runs_planned; // The search ends at whichever of these it reaches first; 0 for none.
    int64_t time_limit_us;
    bool is_shown;
    int64_t began_at_us;
    int64_t drawn_at_us;
} Progress;

Progress us_begin_progress(const UsModel *model, uint64_t runs_planned, int64_t time_limit_us);
// Whether it is time to draw it again, for a caller whose figures are costly to get.
bool us_progress_is_due(const Progress *progress);
// A sweep's show_progress; the context is a Progress.
void us_show_progress(void *context, UsSweepProgress done);
// Replaces the bar with a word on what comes after the search. "" leaves the line empty.
void us_show_stage(const Progress *progress, const char *stage);

const char *us_progress_line(UsArena *arena, const Progress *progress, UsSweepProgress done,
                             int64_t elapsed_us);

#endif
