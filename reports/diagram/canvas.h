// Drawing a story as SVG. Within the rows, y counts from the top of the first.
#ifndef REPORTS_DIAGRAM_CANVAS_H
#define REPORTS_DIAGRAM_CANVAS_H

#include "reports/diagram/story.h"

enum {
    MARGIN = 14,
    TIME_RIGHT = 62,
    FIRST_LANE_X = 136,
    LANE_PITCH = 112
};

typedef struct Box {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
} Box;

// What a key explains. Only what was drawn is listed.
typedef enum Symbol {
    SYMBOL_ACTION,
    SYMBOL_PACKET,
    SYMBOL_EVENT,
    SYMBOL_OWNERSHIP,
    SYMBOL_NEWS,
    SYMBOL_HOOK,
    SYMBOL_SETBACK,
    SYMBOL_SUSPENDED,
    SYMBOL_QUEUEING,
    SYMBOL_OWNING, // One for each of the BANDS_MAX.
    SYMBOL_COUNT = SYMBOL_OWNING + BANDS_MAX
} Symbol;

typedef struct Canvas {
    const Story *story;
    UsText text;
    int32_t width;
    int32_t words_x;
    UsSet symbols;
    US_LIST(const Protagonist *) banded;
    US_LIST(Box) taken; // By actions and labels.
} Canvas;

// The server stands in the middle, so that fewer arrows cross a lane.
static inline int32_t canvas_lane_x(const Canvas *canvas, uint32_t lane) {
    const uint32_t middle = (canvas->story->request->names->count + 1) / 2;
    const uint32_t column = lane == US_SERVER_LANE ? middle : lane + (lane >= middle);
    return FIRST_LANE_X + (int32_t)column * LANE_PITCH;
}

// bands.c

void canvas_draw_bands(Canvas *canvas);

// arrows.c. Labels keep clear of what is `taken`.

void canvas_draw_arrows(Canvas *canvas);
void canvas_draw_arrow(Canvas *canvas, Symbol symbol, Box line, bool is_lost);

// marks.c

void canvas_reserve_marks(Canvas *canvas);
void canvas_draw_marks(Canvas *canvas);
// Returns its height.
int32_t canvas_draw_key(Canvas *canvas, int32_t top);
void canvas_list_key(Canvas *canvas); // As HTML, which wraps to any width.

#endif
