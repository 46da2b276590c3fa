// The rules of one stroke: its press, each Update, and its release.
#include "model/pen/checks/checks.h"

#include "model/props/line_renderer.h"

#include <inttypes.h>

static UsValue as_value(const UsVector3 *points, uint32_t count) {
    return (UsValue){.type = US_VECTOR3, .is_array = true, .count = count, .data = points};
}

static bool published_once(const PenChecks *checks, const Viewer *viewer) {
    const Effects *effects = &checks->effects;
    return effects->sends == 1 && effects->sent_line == viewer->stroke.line &&
           us_value_equal(effects->sent_points, viewer->shown[viewer->stroke.line]);
}

static void check_line_is_free(PenChecks *checks, const Viewer *viewer, uint32_t line) {
    const uint32_t presses_ago = ++checks->press_count - checks->last_press_on[line];
    US_CHECK(checks->judge, NO_FRESH_STROKE_OVERWRITTEN,
             checks->last_press_on[line] == 0 || presses_ago >= checks->line_count,
             "%s's press took line%" PRIu32 " again after %" PRIu32
             " other strokes, although the pool has %" PRIu32 " lines.",
             viewer_name(checks, viewer), line, presses_ago - 1, checks->line_count);
    checks->last_press_on[line] = checks->press_count;
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        const Viewer *other = &checks->viewers[seat];
        us_reach_if(checks->judge, TWO_DRAW_ON_ONE_LINE,
                    other != viewer && other->awake && is_drawing_on(other, line));
    }
}

void pen_check_press(PenChecks *checks, Viewer *viewer, int64_t next_line) {
    const Effects *effects = &checks->effects;
    const uint32_t line = (uint32_t)effects->next_line_before;
    const uint32_t following = (line + 1) % checks->line_count;
    US_CHECK(checks->judge, INDEX_WRAPS, next_line == following,
             "%s's press should take next-line from %" PRIu32 " to %" PRIu32 ", not %" PRId64 ".",
             viewer_name(checks, viewer), line, following, next_line);
    if (line >= checks->line_count) {
        return;
    }
    viewer->stroke = (Stroke){.under_way = true, .line = line, .pressed_at = viewer->tip};
    const UsVector3 tip_twice[] = {viewer->tip, viewer->tip};
    US_CHECK(checks->judge, STROKE_STARTS_WITH_TWO_POINTS,
             viewer->drawing && effects->sends == 0 &&
                 us_value_equal(viewer->shown[line], as_value(tip_twice, 2)),
             "After a press %s should be drawing, with the tip twice on line%" PRIu32
             " and no send requested. The line shows %s.",
             viewer_name(checks, viewer), line, pen_spell_points(checks, viewer->shown[line]));
    US_CHECK(checks->judge, PRESS_CLAIMS_LINE,
             effects->claims == 1 && effects->claimed_object == PEN_FIRST_LINE + line &&
                 effects->claimed_for == viewer->player,
             "%s's press should call SetOwner once, to claim line%" PRIu32 "; it made %" PRIu32
             " calls.",
             viewer_name(checks, viewer), line, effects->claims);
    us_reach_if(checks->judge, POOL_WRAPS, following == 0);
    check_line_is_free(checks, viewer, line);
}

static bool tip_is_far_enough(const PenChecks *checks, const Viewer *viewer) {
    const Stroke *stroke = &viewer->stroke;
    const uint32_t count = stroke->points.count;
    const UsVector3 last = count > 0 ? stroke->points.items[count - 1] : stroke->pressed_at;
    return point_distance(viewer->tip, last) > pen_min_move_distance(checks->settings);
}

static void check_new_point(PenChecks *checks, Viewer *viewer) {
    Stroke *stroke = &viewer->stroke;
    US_PUSH(checks->judge->arena, stroke->points, viewer->tip);
    const uint32_t count = stroke->points.count;
    const UsValue shown = viewer->shown[stroke->line];
    const UsValue tip = {.type = US_VECTOR3, .data = &viewer->tip};
    US_CHECK(checks->judge, POINT_SPACING,
             checks->effects.redrawn == US_BIT(stroke->line) && shown.count == count &&
                 us_value_equal(us_value_element(shown, count - 1), tip),
             "%s's Update should end line%" PRIu32 " at the tip, as point %" PRIu32
             ", and draw on no other. The line shows %s.",
             viewer_name(checks, viewer), stroke->line, count, pen_spell_points(checks, shown));
}

void pen_check_update(PenChecks *checks, Viewer *viewer) {
    const Stroke *stroke = &viewer->stroke;
    const bool adds = stroke->under_way && tip_is_far_enough(checks, viewer);
    if (adds) {
        check_new_point(checks, viewer);
    } else {
        us_reach_if(checks->judge, SMALL_MOVE_IGNORED,
                    stroke->under_way && stroke->points.count > 0);
        US_CHECK(checks->judge, POINT_SPACING, checks->effects.redrawn == 0,
                 "%s's Update drew on a line, although %s.", viewer_name(checks, viewer),
                 stroke->under_way ? "the tip is too near the last point" : "there is no stroke");
    }
    const bool is_due = adds && stroke->points.count % checks->settings[PEN_POINTS_PER_UPDATE] == 0;
    us_reach_if(checks->judge, SENT_IN_MID_STROKE, is_due);
    US_CHECK(checks->judge, SEND_EVERY_NTH_POINT,
             is_due ? published_once(checks, viewer) : checks->effects.sends == 0,
             "At point %" PRIu32 " %s's Update should %s; it requested %" PRIu32 " sends.",
             stroke->points.count, viewer_name(checks, viewer),
             is_due ? "publish the whole line once" : "publish nothing", checks->effects.sends);
}

static void check_stroke_is_intact(PenChecks *checks, const Viewer *viewer) {
    const Stroke *stroke = &viewer->stroke;
    const UsVector3 press_twice[] = {stroke->pressed_at, stroke->pressed_at};
    const UsValue made = stroke->points.count > 0
                             ? as_value(stroke->points.items, stroke->points.count)
                             : as_value(press_twice, 2);
    const UsValue shown = checks->effects.stroke_line_before;
    US_CHECK(checks->judge, STROKE_IS_INTACT, us_value_equal(shown, made),
             "%s drew %s, but at the release line%" PRIu32 " showed %s.",
             viewer_name(checks, viewer), pen_spell_points(checks, made), stroke->line,
             pen_spell_points(checks, shown));
}

static UsValue simplified(UsArena *arena, UsValue points) {
    LineRenderer line = {0};
    line_resize(arena, &line, points.count);
    line_write(arena, &line, 0, points.data, points.count);
    line_simplify(arena, &line, PEN_SIMPLIFY_TOLERANCE);
    return line_points(&line);
}

void pen_check_release(PenChecks *checks, Viewer *viewer) {
    const uint32_t line = viewer->stroke.line;
    const UsValue before = checks->effects.stroke_line_before;
    const UsValue expected = simplified(checks->judge->arena, before);
    check_stroke_is_intact(checks, viewer);
    us_reach_if(checks->judge, STROKE_SIMPLIFIED, expected.count < before.count);
    US_CHECK(checks->judge, FINISH_SENDS,
             !viewer->drawing && us_value_equal(viewer->shown[line], expected) &&
                 published_once(checks, viewer),
             "%s's release should end the stroke and publish line%" PRIu32
             " once, as %s. The line shows %s, and %" PRIu32 " sends were requested.",
             viewer_name(checks, viewer), line, pen_spell_points(checks, expected),
             pen_spell_points(checks, viewer->shown[line]), checks->effects.sends);
    viewer->stroke.under_way = false;
}
