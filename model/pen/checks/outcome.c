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

// The one way for next-line to differ that needs no assumption, and so has a property of its own.
static bool is_stranded_by_sleep(const PenChecks *checks, const Viewer *viewer) {
    return viewer->lost_pen_after_sleep && viewer->pen_is_stranded &&
           !checks->viewers[us_seat(checks->pen_owner)].awake;
}

// Whose next-line the others' are compared with; null if nobody is awake.
static const Viewer *find_reference(const PenChecks *checks) {
    const Viewer *reference = NULL;
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        const Viewer *viewer = &checks->viewers[seat];
        if (viewer->awake && (reference == NULL || is_stranded_by_sleep(checks, reference))) {
            reference = viewer;
        }
    }
    return reference;
}

static void check_next_line(PenChecks *checks) {
    const Viewer *reference = find_reference(checks);
    for (uint32_t seat = 0; reference != NULL && seat < checks->judge->seat_count; seat++) {
        const Viewer *viewer = &checks->viewers[seat];
        if (viewer->awake && viewer != reference) {
            const PenProperty property =
                is_stranded_by_sleep(checks, viewer) ? SLEEPER_CATCHES_UP : NEXT_LINE_AGREES;
            US_CHECK(checks->judge, property, reference->final_next_line == viewer->final_next_line,
                     "Everyone should have the same next-line, but %s has %" PRId64
                     " and %s has %" PRId64 ".",
                     viewer_name(checks, reference), reference->final_next_line,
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
