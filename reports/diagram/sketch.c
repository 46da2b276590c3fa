// Lines in space, such as a pen's strokes, as small flat pictures. One projection serves the whole
// run, so that players' pictures can be compared.
#include "reports/diagram/story.h"

#include <float.h>

enum {
    MARGIN = 8,
    POINTS_MAX = 120
};

static uint32_t point_count(UsValue line) {
    return line.is_array && line.type == US_VECTOR3 && line.data != NULL ? line.count : 0;
}

static double coordinate(UsValue line, uint32_t point, uint32_t axis) {
    const double value = ((const float *)us_value_element(line, point).data)[axis];
    return value >= -FLT_MAX && value <= FLT_MAX ? value : 0;
}

// The stride that keeps a line within POINTS_MAX. Its last point is always taken as well.
static uint32_t next_point(UsValue line, uint32_t point) {
    const uint32_t next = point + 1 + line.count / POINTS_MAX;
    return next >= line.count && point + 1 < line.count ? line.count - 1 : next;
}

typedef struct Bounds {
    double low[3];
    double high[3];
} Bounds;

static void include(Bounds *bounds, UsValue line) {
    for (uint32_t point = 0; point < point_count(line); point = next_point(line, point)) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            const double value = coordinate(line, point, axis);
            bounds->low[axis] = value < bounds->low[axis] ? value : bounds->low[axis];
            bounds->high[axis] = value > bounds->high[axis] ? value : bounds->high[axis];
        }
    }
}

Projection story_fit_lines(const Story *story) {
    Bounds bounds = {{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}};
    for (uint32_t i = 0; i < story->step_count; i++) {
        const UsChanges *changes = &story->trace->steps.items[i].changes;
        for (uint32_t j = 0; j < changes->count; j++) {
            if (changes->items[j].is_drawn && story_concerns(story, changes->items[j].object)) {
                include(&bounds, changes->items[j].value);
            }
        }
    }
    Projection projection = {.has_lines = bounds.low[0] <= bounds.high[0]};
    double spread[3] = {0};
    double widest = 0;
    uint32_t flattest = 0;
    for (uint32_t axis = 0; projection.has_lines && axis < 3; axis++) {
        spread[axis] = bounds.high[axis] - bounds.low[axis];
        projection.centre[axis] = bounds.low[axis] + spread[axis] / 2;
        widest = spread[axis] > widest ? spread[axis] : widest;
        flattest = spread[axis] <= spread[flattest] ? axis : flattest;
    }
    projection.axes[0] = flattest == 0 ? 2 : 0;
    projection.axes[1] = flattest == 1 ? 2 : 1;
    projection.scale = widest > 0 ? (SKETCH_SIZE - 2 * MARGIN) / widest : 0;
    return projection;
}

static int32_t project(const Projection *projection, UsValue line, uint32_t point, uint32_t side) {
    const uint32_t axis = projection->axes[side];
    const double offset = (coordinate(line, point, axis) - projection->centre[axis]);
    return SKETCH_SIZE / 2 + (int32_t)(offset * projection->scale) * (side == 0 ? 1 : -1);
}

// The first point comes twice, so that a line of one point shows as a dot.
const char *story_sketch(const Story *story, UsValue line) {
    UsText text = {.arena = story->arena};
    for (uint32_t point = 0; point < point_count(line); point = next_point(line, point)) {
        for (uint32_t times = point == 0 ? 2 : 1; times > 0; times--) {
            us_markup(&text, "%d,%d ", project(&story->projection, line, point, 0),
                      project(&story->projection, line, point, 1));
        }
    }
    return us_text_string(&text);
}
