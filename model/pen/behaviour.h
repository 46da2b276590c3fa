// The two scripts: one on the pen, and one on each line.
#ifndef MODEL_PEN_BEHAVIOUR_H
#define MODEL_PEN_BEHAVIOUR_H

#include "model/pen/pen.h"
#include "model/props/line_renderer.h"

typedef enum PenMutant {
    PEN_FAITHFUL,
    LATE_WRAP,
    ONE_START_POINT,
    NO_CLAIM,
    ANCHOR_STUCK,
    SEND_OFF_BY_ONE,
    SILENT_FINISH,
    NO_RESIZE,
    LINE_REFUSES,
    CONTINUOUS_LINES,
    UNSYNCED_LINES
} PenMutant;

typedef struct PenState {
    bool drawing;
    UsBehaviour *line; // Of the latest stroke.
    UsVector3 anchor;  // Where its last point was put, or the press.
    uint32_t point_count;
} PenState;

extern const UsScript pen_script;
extern const UsScript pen_line_script; // Its state is the line's LineRenderer.

// The drawing itself, which another design may keep.
void pen_put_down(UsBehaviour *self, UsBehaviour *line); // Begins a stroke on the line.
bool pen_draw(UsBehaviour *self); // One Update. Returns whether the stroke is due to be published.
void pen_set_drawing(UsBehaviour *self, bool drawing);
void pen_show_renderer(UsBehaviour *line);
bool pen_approve(UsBehaviour *self, UsPlayer requester, UsPlayer new_owner);

void pen_hash_state(const UsBehaviour *self, UsStateHash *hash);
void pen_hash_line(const UsBehaviour *self, UsStateHash *hash);

#endif
