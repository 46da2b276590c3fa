// A hardened Simple Pen. It draws as the original does, and changes only what is shared.
//
// The pen (pen.c) counts everyone's presses, keeps the highest count that it hears of, and takes
// next-line from that. A line (line.c) keeps the newest points that it has heard of, by their
// stamp, and shows them unless the local player is drawing on it. Neither the count nor a stamp
// ever falls, so the order in which news arrives does not matter.
#ifndef MODEL_PEN_HARDENED_HARDENED_H
#define MODEL_PEN_HARDENED_HARDENED_H

#include "model/pen/behaviour.h"

// The values of the setting `hardened`. Leaving a cure out is one `if`, and shows what it is for.
typedef enum PenDesign {
    PEN_ORIGINAL,
    PEN_ALL_CURES,
    WITHOUT_PRESS_EVENTS,
    WITHOUT_END_ON_DROP,
    WITHOUT_STROKE_GUARD,
    WITHOUT_RECLAIM,
    WITHOUT_REPAIR,
    WITHOUT_REPEAT
} PenDesign;

static inline bool lacks(const UsBehaviour *self, PenDesign cure) {
    return self->settings[PEN_HARDENED] == cure;
}

typedef enum HardenedLineMethod {
    HARDENED_LINE_ON_START,
    HARDENED_LINE_ON_UPDATE,
    HARDENED_LINE_ON_FINISH,
    HARDENED_LINE_TAKE_TURN
} HardenedLineMethod;

extern const UsScript pen_hardened_script;
extern const UsScript pen_hardened_line_script; // Its state begins with the line's LineRenderer.

// rulings.c
extern const char *const pen_design_words[];
extern const UsVariant pen_hardened;

#endif
