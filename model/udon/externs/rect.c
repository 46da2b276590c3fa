// Rect: x, y, width, height. What it shares with a vector of four is in vector.c.
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

#define PARTS(verb) verb "position " verb "size " verb "min " verb "max " verb "center"
#define SIDES(verb)                                                                                \
    verb "x " verb "y " verb "width " verb "height " verb "xMin " verb "yMin " verb "xMax " verb   \
         "yMax"

enum {
    POSITION,
    SIZE,
    MIN,
    MAX,
    CENTER
};

static double get_part(UdonVec rect, int32_t part, int32_t axis) {
    static const double of_size[] = {0, 1, 0, 1, 0.5};
    return (part == SIZE ? 0 : rect.at[axis]) +
           (of_size[part] == 0 ? 0 : rect.at[2 + axis] * of_size[part]);
}

static UdonVec with_part(UdonVec rect, int32_t part, int32_t axis, double value) {
    const double start = rect.at[axis];
    const double size = rect.at[2 + axis];
    const double results[][2] = {{value, size},
                                 {start, value},
                                 {value, start + size - value},
                                 {start, value - start},
                                 {value - size / 2, size}};
    rect.at[axis] = results[part][0];
    rect.at[2 + axis] = results[part][1];
    return rect;
}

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

static UdonValue meets(UdonCall *call) {
    const UdonVec rect = udon_vec(call->args[0]);
    const UdonVec other = udon_vec(call->args[1]);
    bool inside = true;
    for (int32_t axis = 0; axis < 2; axis++) {
        const float end = udon_round(get_part(rect, MAX, axis));
        inside &= other.at[axis] < end &&
                  (call->variant == 0 ? other.at[axis] >= rect.at[axis]
                                      : udon_round(get_part(other, MAX, axis)) > rect.at[axis]);
    }
    return udon_bool(inside);
}

static UdonValue map_point(UdonCall *call) {
    const UdonVec rect = udon_vec(call->args[0]);
    UdonVec point = udon_vec(call->args[1]);
    for (int32_t axis = 0; axis < 2; axis++) {
        const double size = rect.at[2 + axis];
        point.at[axis] = call->variant == 0
                             ? rect.at[axis] + size * udon_clamp(point.at[axis], 0, 1)
                         : size == 0 ? 0
                                     : udon_clamp((point.at[axis] - rect.at[axis]) / size, 0, 1);
    }
    return udon_vec_value(UDON_VECTOR2, point);
}

bool udon_rect_family(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {SIDES("get_"), ".", side},
        {SIDES("set_"), ".f", side},
        {PARTS("get_"), ".", pair},
        {PARTS("set_"), ".2", pair},
        {"ctor", "@|22", create},
        {"MinMaxRect", "ffff", create},
        {"Contains Overlaps", ".2|.3|.@", meets},
        {"NormalizedToPoint PointToNormalized", "@2", map_point},
    };
    return external->owner->kind == UDON_RECT && UDON_BIND(external, methods);
}
