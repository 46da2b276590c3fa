// The checker's part of a state's hash. Left out, since they never change: judge, settings,
// line_count.
#include "model/pen/checks/checks.h"

#include <udonsim/state_hash.h>

static void hash_stroke(UsStateHash *hash, const Stroke *stroke) {
    us_hash_pair(hash, stroke->under_way, stroke->line);
    us_hash_vector3(hash, stroke->pressed_at);
    us_hash_number(hash, stroke->points.count);
    for (uint32_t i = 0; i < stroke->points.count; i++) {
        us_hash_vector3(hash, stroke->points.items[i]);
    }
}

static void hash_viewer(UsStateHash *hash, const PenChecks *checks, const Viewer *viewer) {
    us_hash_number(hash, viewer->player);
    US_HASH_FLAGS(hash, viewer->awake, viewer->has_slept, viewer->lost_pen_after_sleep,
                  viewer->drawing, viewer->just_released, viewer->pen_is_stranded,
                  viewer->shown != NULL);
    us_hash_pair(hash, viewer->requested, viewer->held);
    us_hash_vector3(hash, viewer->tip);
    us_hash_number(hash, (uint64_t)viewer->final_next_line);
    hash_stroke(hash, &viewer->stroke);
    for (uint32_t line = 0; viewer->shown != NULL && line < checks->line_count; line++) {
        us_hash_value(hash, viewer->shown[line]);
    }
}

static void hash_effects(UsStateHash *hash, const Effects *effects) {
    us_hash_number(hash, (uint64_t)effects->next_line_before);
    us_hash_value(hash, effects->stroke_line_before);
    us_hash_pair(hash, effects->redrawn, effects->claims);
    us_hash_pair(hash, effects->claimed_object, effects->claimed_for);
    us_hash_pair(hash, effects->sends, effects->sent_line);
    us_hash_value(hash, effects->sent_points);
}

void pen_hash_checks(const void *state, UsStateHash *hash) {
    const PenChecks *checks = state;
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        hash_viewer(hash, checks, &checks->viewers[seat]);
    }
    hash_effects(hash, &checks->effects);
    us_hash_pair(hash, checks->pen_owner, checks->packet_line);
    us_hash_value(hash, checks->packet_points);
    us_hash_number(hash, checks->press_count);
    for (uint32_t line = 0; line < checks->line_count; line++) {
        us_hash_number(hash, checks->last_press_on[line]);
    }
}
