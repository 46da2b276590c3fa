#include "fuzz/second_run.h"

#include <assert.h>

static void begin(UsSecondRun *run) {
    UsScenario *milder = us_copy(run->arena, run->first, sizeof *milder);
    us_drop_assumptions(&milder->config, run->dropped);
    run->play = us_begin_play(run->arena, milder, (UsRunOptions){0});
}

static void go_on(UsSecondRun *run) {
    const UsLines *lines = &run->first->lines;
    assert(!run->is_finished);
    if (run->lines_played + 1 >= lines->count) {
        run->violations = us_play_rest_of_draft(run->play, run->lines_played).violations;
        run->is_finished = true;
    } else if (us_play_line(run->play, &lines->items[run->lines_played++]) == NULL) {
        run->violations = us_violations_so_far(run->play);
    }
}

bool us_recurs_in(UsSecondRun *run, const UsViolation *violation) {
    assert(us_property(run->first->model, violation->property)->experiment == NULL);
    if (run->play == NULL) {
        begin(run);
    }
    while (us_find_violation(&run->violations, violation->property, violation->subject) == NULL) {
        if (run->is_finished) {
            return false;
        }
        go_on(run);
    }
    return true;
}
