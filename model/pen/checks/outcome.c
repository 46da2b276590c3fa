// Rules judged among the awake clients once the run has settled.
#include "model/pen/checks/checks.h"

#include <inttypes.h>

static void check_line(PenChecks *checks, uint32_t line) {
    const Viewer *first = NULL;
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        const Viewer *viewer = &checks->viewers[seat];
        if (!viewer->awake || is_drawing_on(viewer, line)) {
            continue;
        }
        if (first == NULL) {
            first = viewer;
            continue;
        }
        US_CHECK(checks->judge, LINES_AGREE,
                 us_value_equal(first->shown[line], viewer->shown[line]),
                 "Everyone should see the same line%" PRIu32 ", but %s sees %s and %s sees %s.",
                 line, viewer_name(checks, first), pen_spell_points(checks, first->shown[line]),
                 viewer_name(checks, viewer), pen_spell_points(checks, viewer->shown[line]));
    }
}

static void check_next_line(PenChecks *checks) {
    const Viewer *first = NULL;
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        const Viewer *viewer = &checks->viewers[seat];
        if (viewer->awake && first == NULL) {
            first = viewer;
        } else if (viewer->awake) {
            US_CHECK(checks->judge, NEXT_LINE_AGREES,
                     first->final_next_line == viewer->final_next_line,
                     "Everyone should have the same next-line, but %s has %" PRId64
                     " and %s has %" PRId64 ".",
                     viewer_name(checks, first), first->final_next_line,
                     viewer_name(checks, viewer), viewer->final_next_line);
        }
    }
}

void pen_check_outcome(PenChecks *checks) {
    for (uint32_t line = 0; line < checks->line_count; line++) {
        check_line(checks, line);
    }
    check_next_line(checks);
}
