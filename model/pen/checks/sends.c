// Follows each line's send from the request to its end, which shows the line's sync mode.
#include "model/pen/checks/checks.h"

#include <inttypes.h>

enum {
    MANUAL_POINTS_MAX = 280496 / sizeof(UsVector3)
};

static void check_send(PenChecks *checks, const Viewer *viewer, const UsObservation *seen) {
    const uint32_t line = seen->target - PEN_FIRST_LINE;
    const uint32_t points = seen->fields[PEN_POINTS].count;
    US_CHECK(checks->judge, LINES_SYNC_MANUALLY, (viewer->requested & US_BIT(line)) != 0,
             "%s sent line%" PRIu32 ", although no script had asked for that.",
             viewer_name(checks, viewer), line);
    if (seen->kind == US_SEEN_SEND_FAILED) {
        US_CHECK(checks->judge, LINES_SYNC_MANUALLY, points > MANUAL_POINTS_MAX,
                 "%s could not send the %" PRIu32 " points of line%" PRIu32 ": %s.",
                 viewer_name(checks, viewer), points, line, seen->text);
    }
}

void pen_follow_send(PenChecks *checks, Viewer *viewer, const UsObservation *seen) {
    const uint32_t line = seen->target - PEN_FIRST_LINE;
    switch (seen->kind) {
    case US_SEEN_SEND_REQUESTED:
        viewer->requested |= seen->owner == seen->player ? US_BIT(line) : 0;
        return;
    case US_SEEN_SEND_HELD: viewer->held |= US_BIT(line); return;
    case US_SEEN_FINAL:
        US_CHECK(checks->judge, LINES_SYNC_MANUALLY,
                 (viewer->requested & ~viewer->held & US_BIT(line)) == 0,
                 "%s owned line%" PRIu32 " and asked to send it, but no send ever fell due.",
                 viewer_name(checks, viewer), line);
        return;
    case US_SEEN_PACKET_SENT:
    case US_SEEN_SEND_FAILED: check_send(checks, viewer, seen); break;
    case US_SEEN_MARK_DROPPED: break;
    default: return;
    }
    viewer->requested &= ~US_BIT(line);
    viewer->held &= ~US_BIT(line);
}
