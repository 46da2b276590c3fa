// Rect: x, y, width, height. What it shares with a vector of four is in vector.c.
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

typedef enum Part {
    POSITION,
    SIZE,
    MIN,
    MAX,
    CENTER
} Part;

static double get_part(UdonVec rect, int32_t part, int32_t axis) {
    static const double of_size[] = {
        [POSITION] = 0, [SIZE] = 1, [MIN] = 0, [MAX] = 1, [CENTER] = 0.5};
    return (part == SIZE ? 0 : rect.at[axis]) +
           (of_size[part] == 0 ? 0 : rect.at[2 + axis] * of_size[part]);
}

static UdonVec with_part(UdonVec rect, int32_t part, int32_t axis, double value) {
    const double start = rect.at[axis];
    const double size = rect.at[2 + axis];
    const double results[][2] = {[POSITION] = {value, size},
                                 [SIZE] = {start, value},
                                 [MIN] = {value, start + size - value},
                                 [MAX] = {start, value - start},
                                 [CENTER] = {value - size / 2, size}};
    rect.at[axis] = results[part][0];
    rect.at[2 + axis] = results[part][1];
    return rect;
}

// Twice the part, plus the axis.
typedef enum Side {
    X = 2 * POSITION,
    Y,
    WIDTH = 2 * SIZE,
    HEIGHT,
    X_MIN = 2 * MIN,
    Y_MIN,
    X_MAX = 2 * MAX,
    Y_MAX
} Side;

static UdonValue side(UdonCall *call) {
    const UdonVec rect = udon_vec(call->args[0]);
    const int32_t part = call->variant / 2;
    const int32_t axis = call->variant % 2;
    return call->count == 1 ? udon_single(get_part(rect, part, axis))
                            : udon_set(call, 0,
                                       udon_vec_value(UDON_RECT, with_part(rect, part, axis,
                                                                           call->args[1].single)));
}

static UdonValue pair(UdonCall *call) {
    const UdonVec rect = udon_vec(call->args[0]);
    const int32_t part = call->variant;
    if (call->count == 1) {
        return udon_vector(UDON_VECTOR2, get_part(rect, part, 0), get_part(rect, part, 1), 0, 0);
    }
    const UdonVec to = udon_vec(call->args[1]);
    return udon_set(
        call, 0,
        udon_vec_value(UDON_RECT, with_part(with_part(rect, part, 0, to.x), part, 1, to.y)));
}

static UdonValue create(UdonCall *call) {
    const UdonValue *args = call->args;
    if (call->count == 4) {
        return udon_vector(UDON_RECT, args[0].single, args[1].single,
                           args[2].single - args[0].single, args[3].single - args[1].single);
    }
    return call->count == 1 ? args[0]
                            : udon_vector(UDON_RECT, args[0].floats[0], args[0].floats[1],
                                          args[1].floats[0], args[1].floats[1]);
}

typedef enum Meeting {
    CONTAINS,
    OVERLAPS
} Meeting;

static UdonValue meets(UdonCall *call) {
    const UdonVec rect = udon_vec(call->args[0]);
    const UdonVec other = udon_vec(call->args[1]);
    bool inside = true;
    for (int32_t axis = 0; axis < 2; axis++) {
        const float end = udon_round(get_part(rect, MAX, axis));
        inside &=
            other.at[axis] < end &&
            (call->variant == CONTAINS ? other.at[axis] >= rect.at[axis]
                                       : udon_round(get_part(other, MAX, axis)) > rect.at[axis]);
    }
    return udon_bool(inside);
}

typedef enum Mapping {
    TO_POINT,
    TO_NORMALIZED
} Mapping;

static UdonValue map_point(UdonCall *call) {
    const UdonVec rect = udon_vec(call->args[0]);
    UdonVec point = udon_vec(call->args[1]);
    for (int32_t axis = 0; axis < 2; axis++) {
        const double size = rect.at[2 + axis];
        point.at[axis] = call->variant == TO_POINT
                             ? rect.at[axis] + size * udon_clamp(point.at[axis], 0, 1)
                         : size == 0 ? 0
                                     : udon_clamp((point.at[axis] - rect.at[axis]) / size, 0, 1);
    }
    return udon_vec_value(UDON_VECTOR2, point);
}

static const UdonRow rows[] = {
    {"get_x", ".", .run = side, .variant = X},
    {"get_y", ".", .run = side, .variant = Y},
    {"get_width", ".", .run = side, .variant = WIDTH},
    {"get_height", ".", .run = side, .variant = HEIGHT},
    {"get_xMin", ".", .run = side, .variant = X_MIN},
    {"get_yMin", ".", .run = side, .variant = Y_MIN},
    {"get_xMax", ".", .run = side, .variant = X_MAX},
    {"get_yMax", ".", .run = side, .variant = Y_MAX},
    {"set_x", ".f", .run = side, .variant = X},
    {"set_y", ".f", .run = side, .variant = Y},
    {"set_width", ".f", .run = side, .variant = WIDTH},
    {"set_height", ".f", .run = side, .variant = HEIGHT},
    {"set_xMin", ".f", .run = side, .variant = X_MIN},
    {"set_yMin", ".f", .run = side, .variant = Y_MIN},
    {"set_xMax", ".f", .run = side, .variant = X_MAX},
    {"set_yMax", ".f", .run = side, .variant = Y_MAX},
    {"get_position", ".", .run = pair, .variant = POSITION},
    {"get_size", ".", .run = pair, .variant = SIZE},
    {"get_min", ".", .run = pair, .variant = MIN},
    {"get_max", ".", .run = pair, .variant = MAX},
    {"get_center", ".", .run = pair, .variant = CENTER},
    {"set_position", ".2", .run = pair, .variant = POSITION},
    {"set_size", ".2", .run = pair, .variant = SIZE},
    {"set_min", ".2", .run = pair, .variant = MIN},
    {"set_max", ".2", .run = pair, .variant = MAX},
    {"set_center", ".2", .run = pair, .variant = CENTER},
    {"ctor", "@|22", .run = create},
    {"MinMaxRect", "ffff", .run = create},
    {"Contains", ".2|.3|.@", .run = meets, .variant = CONTAINS},
    {"Overlaps", ".2|.3|.@", .run = meets, .variant = OVERLAPS},
    {"NormalizedToPoint", "@2", .run = map_point, .variant = TO_POINT},
    {"PointToNormalized", "@2", .run = map_point, .variant = TO_NORMALIZED},
};

const UdonTable udon_rect_tables[] = {
    {"UnityEngineRect", UDON_ROWS(rows)},
    {0},
};
