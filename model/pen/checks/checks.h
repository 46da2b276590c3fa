// The pen's checker. It keeps its own record of each stroke, from presses and the tip's moves, and
// compares that with what renderers show and what the scripts ask of the platform.
#ifndef MODEL_PEN_CHECKS_CHECKS_H
#define MODEL_PEN_CHECKS_CHECKS_H

#include "model/pen/pen.h"
#include "model/pen/properties.h"

typedef struct Stroke {
    bool under_way;
    uint32_t line;
    UsVector3 pressed_at;
    US_LIST(UsVector3) points;
} Stroke;

// One player's client, as seen so far.
typedef struct Viewer {
    UsPlayer player;
    bool awake;
    bool has_slept;
    bool lost_pen_after_sleep; // On the server, and has not had it back since.
    bool drawing;
    bool just_released; // In this step.
    UsVector3 tip;
    Stroke stroke;
    UsValue *shown;  // By line.
    UsSet requested; // Lines, one bit each, whose send is neither made nor given up.
    UsSet held;      // Those of them that have waited for a claim.
    int64_t final_next_line;
    bool pen_is_stranded; // At the end.
} Viewer;

// What has happened since the pen's current callback began. Those never nest.
typedef struct Effects {
    int64_t next_line_before;
    UsValue stroke_line_before;
    UsSet redrawn; // Lines, one bit each.
    uint32_t claims;
    uint32_t claimed_object;
    UsPlayer claimed_for;
    uint32_t sends;
    uint32_t sent_line;
    UsValue sent_points;
} Effects;

typedef struct PenChecks {
    UsJudge *judge;
    const int64_t *settings;
    uint32_t line_count;
    Viewer *viewers;    // By seat.
    UsPlayer pen_owner; // Of record.
    Effects effects;
    // The line's packet that was applied in this step.
    uint32_t packet_line;
    UsValue packet_points;
    // Everyone's presses, counted from 1. A new instance clears the second.
    uint32_t press_count;
    uint32_t last_press_on[PEN_LINES_MAX];
} PenChecks;

static inline const char *viewer_name(const PenChecks *checks, const Viewer *viewer) {
    return us_name(checks->judge, viewer->player);
}

static inline bool is_drawing_on(const Viewer *viewer, uint32_t line) {
    return viewer->drawing && viewer->stroke.line == line;
}

// watch.c
void *pen_begin_checks(UsJudge *judge);
void pen_observe(void *state, const UsObservation *seen);
const char *pen_spell_points(const PenChecks *checks, UsValue points); // "" unless it explains.

// hash.c
void pen_hash_checks(const void *state, UsStateHash *hash);

// strokes.c: each at the end of its callback.
void pen_check_press(PenChecks *checks, Viewer *viewer, int64_t next_line);
void pen_check_update(PenChecks *checks, Viewer *viewer);
void pen_check_release(PenChecks *checks, Viewer *viewer);

// sends.c
void pen_follow_send(PenChecks *checks, Viewer *viewer, const UsObservation *seen); // A line's.

// outcome.c
void pen_check_outcome(PenChecks *checks);

#endif
