// VRChat's Simple Pen: a pickup that draws on a pool of lines, each with an owner of its own.
#ifndef MODEL_PEN_PEN_H
#define MODEL_PEN_PEN_H

#include <udonsim/model.h>

extern const UsModel pen_model;

// What can be seen of it from outside, and so all that its checkers may know.

// Each object has one behaviour, with the same index: the pen, and then the lines.
enum {
    PEN_OBJECT,
    PEN_FIRST_LINE,
    PEN_LINES_MAX = 16
};

enum {
    PEN_NEXT_LINE = 0, // The pen's one synced field,
    PEN_POINTS = 0     // and a line's.
};

// For us_show(). Each has one value.
typedef enum PenShow {
    PEN_SHOW_DRAWING, // On the pen.
    PEN_SHOW_RENDERER // On a line: all its points.
} PenShow;

typedef enum PenSetting {
    PEN_MIN_MOVE_DISTANCE,
    PEN_POINTS_PER_UPDATE,
    PEN_LINES,
    PEN_HARDENED
} PenSetting;

#define PEN_SIMPLIFY_TOLERANCE 0.005F

static inline float pen_min_move_distance(const int64_t *settings) {
    return (float)((double)settings[PEN_MIN_MOVE_DISTANCE] / 1e6);
}

#endif
