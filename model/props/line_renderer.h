// Unity's LineRenderer, as far as scripts can tell: a list of points. Zeroed, it shows none.
//
// line_points() hands out the list itself as an immutable value, and a later write to a point that
// has been handed out moves the list first. So a stroke that only grows is never copied.
#ifndef MODEL_PROPS_LINE_RENDERER_H
#define MODEL_PROPS_LINE_RENDERER_H

#include <udonsim/value.h>

enum {
    LINE_POINTS_MAX = 65536
};

typedef struct LineRenderer {
    UsVector3 *points; // Read these; write only through the functions below.
    uint32_t count;
    uint32_t capacity;
    uint32_t shared_count; // The first so many are part of some value.
} LineRenderer;

// Vector3.Distance: computed in double, and rounded once.
float point_distance(UsVector3 a, UsVector3 b);

// Cuts the tail, or adds points at the origin. Past LINE_POINTS_MAX it does nothing, and fails.
bool line_resize(UsArena *arena, LineRenderer *line, uint32_t count);
// SetPosition and SetPositions. It never resizes: points that would fall past the end are ignored.
void line_write(UsArena *arena, LineRenderer *line, uint32_t first, const UsVector3 *points,
                uint32_t count);
// Shows exactly these points, with no copy: they must last, and there must not be too many.
void line_adopt(LineRenderer *line, UsValue points);
// Ramer-Douglas-Peucker, standing in for Unity's closed Simplify. Keeps both ends, and the point
// farthest from the segment between them (the first, on a tie) if it is strictly beyond the
// tolerance; then does the same for both halves.
void line_simplify(UsArena *arena, LineRenderer *line, float tolerance);
// What it shows, as an array of Vector3 that lasts as long as the arena.
UsValue line_points(LineRenderer *line);

#endif
