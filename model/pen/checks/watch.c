// Follows the stream of observations: keeps what each client shows, gathers the effects of the
// pen's callbacks, and judges the rules that need no more than one observation.
#include "model/pen/checks/checks.h"

#include <inttypes.h>
#include <string.h>

enum {
    POINTS_SPELLED_MAX = 6
};

void *pen_begin_checks(UsJudge *judge) {
    PenChecks *checks = US_NEW(judge->arena, PenChecks, 1);
    checks->judge = judge;
    checks->settings = judge->config->settings + US_PLATFORM_SETTING_COUNT;
    checks->line_count = (uint32_t)checks->settings[PEN_LINES];
    checks->viewers = US_NEW(judge->arena, Viewer, judge->seat_count);
    return checks;
}

const char *pen_spell_points(const PenChecks *checks, UsValue points) {
    UsText text = {.arena = checks->judge->arena};
    if (checks->judge->explains) {
        us_text_add_value(&text, points, POINTS_SPELLED_MAX);
    }
    return us_text_string(&text);
}

static void arrive(PenChecks *checks, Viewer *viewer, UsPlayer player) {
    UsArena *arena = checks->judge->arena;
    const UsValue no_points = us_array(arena, US_VECTOR3, NULL, 0);
    *viewer = (Viewer){
        .player = player, .awake = true, .shown = US_NEW(arena, UsValue, checks->line_count)};
    for (uint32_t line = 0; line < checks->line_count; line++) {
        viewer->shown[line] = no_points;
    }
}

static void enter_call(PenChecks *checks, Viewer *viewer, const UsObservation *seen) {
    if (seen->target == PEN_OBJECT) {
        checks->effects = (Effects){.next_line_before = seen->fields[PEN_NEXT_LINE].integer,
                                    .stroke_line_before = viewer->shown[viewer->stroke.line]};
    }
    checks->judge->checks[PEN_NO_HALT]++;
}

static void release(PenChecks *checks, Viewer *viewer) {
    viewer->just_released = true;
    us_await_step_end(checks->judge);
    pen_check_release(checks, viewer);
}

static void exit_call(PenChecks *checks, Viewer *viewer, const UsObservation *seen) {
    switch (seen->what) {
    case US_ON_PICKUP_USE_DOWN:
        pen_check_press(checks, viewer, seen->fields[PEN_NEXT_LINE].integer);
        break;
    case US_ON_UPDATE: pen_check_update(checks, viewer); break;
    case US_ON_PICKUP_USE_UP: release(checks, viewer); break;
    case US_ON_DROP: // If it ends a stroke, it must do all that a release does.
        if (viewer->stroke.under_way && !viewer->drawing) {
            release(checks, viewer);
        }
        break;
    case US_ON_OWNERSHIP_REQUEST:
        US_CHECK(checks->judge, ALWAYS_HANDS_OVER, seen->number != 0,
                 "Every request should be approved, but %s on %s's client refused one.",
                 checks->judge->layout->objects[seen->target].name, viewer_name(checks, viewer));
        break;
    default: break;
    }
}

static void take_shown(PenChecks *checks, Viewer *viewer, const UsObservation *seen) {
    if (seen->what == PEN_SHOW_DRAWING) {
        viewer->drawing = seen->values[0].integer != 0;
    } else {
        viewer->shown[seen->target - PEN_FIRST_LINE] = seen->values[0];
        checks->effects.redrawn |= US_BIT(seen->target - PEN_FIRST_LINE);
    }
}

static void take_send(PenChecks *checks, const Viewer *viewer, const UsObservation *seen) {
    const uint32_t line = seen->target - PEN_FIRST_LINE;
    checks->effects.sends++;
    checks->effects.sent_line = line;
    checks->effects.sent_points = seen->fields[PEN_POINTS];
    US_CHECK(checks->judge, PEN_ONLY_OWNER_PUBLISHES, seen->owner == seen->player,
             "%s asked to send line%" PRIu32 ", but believes that %s owns it, so nothing is sent.",
             viewer_name(checks, viewer), line, us_name(checks->judge, seen->owner));
}

static void take_packet(PenChecks *checks, const Viewer *viewer, const UsObservation *seen) {
    if (seen->target != PEN_OBJECT) {
        checks->packet_line = seen->target - PEN_FIRST_LINE;
        checks->packet_points = seen->values[PEN_POINTS];
        us_reach_if(checks->judge, PACKET_HITS_STROKE, is_drawing_on(viewer, checks->packet_line));
        us_await_step_end(checks->judge);
    }
}

static void end_step(PenChecks *checks, Viewer *viewer) {
    const UsValue shown = viewer->shown[checks->packet_line];
    if (checks->packet_points.is_array) {
        US_CHECK(checks->judge, RECEIVER_SHOWS_PACKET, us_value_equal(shown, checks->packet_points),
                 "%s should show the packet's %s on line%" PRIu32 ", but shows %s.",
                 viewer_name(checks, viewer), pen_spell_points(checks, checks->packet_points),
                 checks->packet_line, pen_spell_points(checks, shown));
    }
    checks->packet_points = (UsValue){0};
    viewer->just_released = false;
}

static void let_go(PenChecks *checks, const Viewer *viewer, bool robbed) {
    us_reach_if(checks->judge, ROBBED_IN_MID_STROKE,
                robbed && (viewer->drawing || viewer->just_released));
    US_CHECK(checks->judge, DRAWING_ENDS, !viewer->drawing,
             "%s no longer holds the pen, but is still drawing on line%" PRIu32 ".",
             viewer_name(checks, viewer), viewer->stroke.line);
}

static void take_record(PenChecks *checks, const UsObservation *seen) {
    if (seen->target == PEN_OBJECT) {
        Viewer *loser = &checks->viewers[us_seat(checks->pen_owner)];
        loser->lost_pen_after_sleep = loser->player == checks->pen_owner && loser->has_slept;
        checks->viewers[us_seat(seen->other)].lost_pen_after_sleep = false;
        checks->pen_owner = seen->other;
    }
}

static void take_claim(PenChecks *checks, const UsObservation *seen) {
    checks->effects.claims++;
    checks->effects.claimed_object = seen->target;
    checks->effects.claimed_for = seen->other;
}

static void take_halt(PenChecks *checks, const Viewer *viewer, const UsObservation *seen) {
    us_violate(checks->judge, PEN_NO_HALT, "", "%s halted on %s's client: %s",
               checks->judge->layout->objects[seen->target].name, viewer_name(checks, viewer),
               seen->text);
}

static void go_away(PenChecks *checks, Viewer *viewer) {
    us_reach_if(checks->judge, DRAWER_GOES_AWAY, viewer->awake && viewer->drawing);
    viewer->awake = false;
    viewer->has_slept = true;
}

static void take_final(Viewer *viewer, const UsObservation *seen) {
    if (seen->target == PEN_OBJECT) {
        viewer->final_next_line = seen->fields[PEN_NEXT_LINE].integer;
        viewer->pen_is_stranded = (seen->number & US_FINAL_STRANDED) != 0;
    }
}

void pen_observe(void *state, const UsObservation *seen) {
    PenChecks *checks = state;
    Viewer *viewer = &checks->viewers[us_seat(seen->player)];
    if (seen->kind >= US_SEEN_SEND_REQUESTED && seen->kind <= US_SEEN_FINAL &&
        seen->target != PEN_OBJECT) {
        pen_follow_send(checks, viewer, seen);
    }
    switch (seen->kind) {
    case US_SEEN_ENTER: enter_call(checks, viewer, seen); break;
    case US_SEEN_EXIT: exit_call(checks, viewer, seen); break;
    case US_SEEN_SHOW: take_shown(checks, viewer, seen); break;
    case US_SEEN_MOVED: viewer->tip = *(const UsVector3 *)seen->values[0].data; break;
    case US_SEEN_SET_OWNER: take_claim(checks, seen); break;
    case US_SEEN_SEND_REQUESTED: take_send(checks, viewer, seen); break;
    case US_SEEN_SEND_HELD:
        us_reach_if(checks->judge, SEND_WAITS_FOR_CLAIM, seen->target != PEN_OBJECT);
        break;
    case US_SEEN_PACKET_APPLIED: take_packet(checks, viewer, seen); break;
    case US_SEEN_STEP_END: end_step(checks, viewer); break;
    case US_SEEN_DROPPED: let_go(checks, viewer, seen->number != 0); break;
    case US_SEEN_HALT: take_halt(checks, viewer, seen); break;
    case US_SEEN_STARTED: arrive(checks, viewer, seen->player); break;
    case US_SEEN_SUSPENDED:
    case US_SEEN_GONE: go_away(checks, viewer); break;
    case US_SEEN_WOKE: viewer->awake = true; break;
    case US_SEEN_RECORD: take_record(checks, seen); break;
    case US_SEEN_NEW_INSTANCE:
        checks->pen_owner = seen->other;
        memset(checks->last_press_on, 0, sizeof checks->last_press_on);
        break;
    case US_SEEN_FINAL: take_final(viewer, seen); break;
    case US_SEEN_END: pen_check_outcome(checks); break;
    default: break;
    }
}
