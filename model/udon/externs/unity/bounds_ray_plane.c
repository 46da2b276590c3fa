// Bounds, Ray and Plane.
#include "model/udon/externs/families.h"
#include "model/udon/vm/geometry.h"

#include <math.h>

// A box's centre and extents, or a ray's origin and direction.
static UdonVec half(UdonValue value, uint32_t which) {
    return udon_vec3_at(value.boxed + 3 * which);
}

// A method with no result changes its instance.
static UdonValue deliver(UdonCall *call, UdonValue value) {
    return call->external->result == NULL ? udon_set(call, 0, value) : value;
}

static UdonValue own(UdonCall *call, UdonVec first, UdonVec second) {
    float floats[6];
    memcpy(floats, udon_vector3(first).floats, 3 * sizeof *floats);
    memcpy(floats + 3, udon_vector3(second).floats, 3 * sizeof *floats);
    return deliver(call, udon_box(udon_arena(call), udon_owner_kind(call), floats, 6));
}

static UdonValue create(UdonCall *call) {
    const UdonVec second = udon_vec(call->args[1]);
    return own(call, udon_vec(call->args[0]),
               udon_owner_kind(call) == UDON_RAY ? udon_vec_normalized(second)
                                                 : udon_vec_scale(second, 0.5));
}

// A point is a box with no size.
static UdonVec corner(UdonValue box, double side) {
    return udon_kind(box) == UDON_VECTOR3
               ? udon_vec(box)
               : udon_vec(udon_vector3(udon_vec_add(half(box, 0), half(box, 1), side)));
}

static UdonValue between(UdonCall *call, UdonVec min, UdonVec max) {
    return own(call, udon_vec_lerp(min, max, 0.5), udon_vec_scale(udon_vec_add(max, min, -1), 0.5));
}

typedef enum Part {
    CENTER,
    ORIGIN,
    EXTENTS,
    DIRECTION,
    SIZE,
    MIN,
    MAX,
    EXPANSION
} Part;

static UdonValue get(UdonCall *call) {
    const UdonValue box = call->args[0];
    const UdonVec parts[] = {
        [CENTER] = half(box, 0),
        [ORIGIN] = half(box, 0),
        [EXTENTS] = half(box, 1),
        [DIRECTION] = half(box, 1),
        [SIZE] = udon_vec_scale(half(box, 1), 2),
        [MIN] = corner(box, -1),
        [MAX] = corner(box, 1),
    };
    return udon_vector3(parts[call->variant]);
}

static UdonValue set(UdonCall *call) {
    const UdonValue box = call->args[0];
    const UdonVec v = udon_vec(call->args[1]);
    switch (call->variant) {
    case CENTER:
    case ORIGIN: return own(call, v, half(box, 1));
    case EXTENTS: return own(call, half(box, 0), v);
    case DIRECTION: return own(call, half(box, 0), udon_vec_normalized(v));
    case SIZE: return own(call, half(box, 0), udon_vec_scale(v, 0.5));
    case MIN: return between(call, v, corner(box, 1));
    case MAX: return between(call, corner(box, -1), v);
    default: return own(call, half(box, 0), udon_vec_add(half(box, 1), v, 0.5));
    }
}

static UdonValue set_min_max(UdonCall *call) {
    return between(call, udon_vec(call->args[1]), udon_vec(call->args[2]));
}

typedef enum Along {
    POINT_AT,
    EXPAND
} Along;

static UdonValue along(UdonCall *call) {
    const double x = call->args[1].single;
    const UdonValue shape = call->args[0];
    return call->variant == POINT_AT
               ? udon_vector3(udon_vec_add(half(shape, 0), half(shape, 1), x))
               : own(call, half(shape, 0),
                     udon_vec_add(half(shape, 1), (UdonVec){{x, x, x, 0}}, 0.5));
}

typedef enum Relation {
    ENCAPSULATE,
    CLOSEST_POINT,
    SQUARE_DISTANCE,
    MEETS
} Relation;

static UdonValue relate(UdonCall *call) {
    UdonVec min = corner(call->args[0], -1);
    UdonVec max = corner(call->args[0], 1);
    const UdonVec low = corner(call->args[1], -1);
    const UdonVec high = corner(call->args[1], 1);
    UdonVec nearest = low;
    bool meets = true;
    for (uint32_t i = 0; i < 3; i++) {
        meets &= min.at[i] <= high.at[i] && max.at[i] >= low.at[i];
        nearest.at[i] = udon_clamp(low.at[i], min.at[i], max.at[i]);
        min.at[i] = min.at[i] < low.at[i] ? min.at[i] : low.at[i];
        max.at[i] = max.at[i] > high.at[i] ? max.at[i] : high.at[i];
    }
    const UdonVec gap = udon_vec_add(nearest, low, -1);
    switch (call->variant) {
    case ENCAPSULATE: return between(call, min, max);
    case CLOSEST_POINT: return udon_vector3(nearest);
    case SQUARE_DISTANCE: return udon_single(udon_vec_dot(gap, gap));
    default: return udon_bool(meets);
    }
}

static UdonValue intersect_ray(UdonCall *call) {
    double enter = -INFINITY;
    double leave = INFINITY;
    for (uint32_t i = 0; i < 3; i++) {
        const double start = half(call->args[1], 0).at[i];
        const double speed = half(call->args[1], 1).at[i];
        const double a = (corner(call->args[0], -1).at[i] - start) / speed;
        const double b = (corner(call->args[0], 1).at[i] - start) / speed;
        enter = udon_clamp(enter, a < b ? a : b, INFINITY);
        leave = udon_clamp(leave, -INFINITY, a < b ? b : a);
    }
    const bool hits = enter <= leave && leave >= 0;
    if (call->count == 3) {
        udon_set(call, 2, udon_single(hits ? enter : 0));
    }
    return udon_bool(hits);
}

static UdonValue equality(UdonCall *call) {
    bool same = true;
    for (uint32_t i = 0; i < 2; i++) {
        same &= udon_vec_length(udon_vec_add(half(call->args[0], i), half(call->args[1], i), -1)) <
                1e-5;
    }
    return udon_relation(call, !same);
}

static UdonValue plane(UdonCall *call, UdonVec normal, double distance) {
    return deliver(call, udon_vector(UDON_PLANE, normal.x, normal.y, normal.z, distance));
}

static UdonValue create_plane(UdonCall *call) {
    const UdonValue *args = call->args + call->external->has_instance;
    const UdonVec a = udon_vec(args[0]);
    if (call->external->parameter_count == 3) {
        const UdonVec normal = udon_vec_normalized(udon_vec_cross(
            udon_vec_add(udon_vec(args[1]), a, -1), udon_vec_add(udon_vec(args[2]), a, -1)));
        return plane(call, normal, -udon_vec_dot(normal, a));
    }
    const UdonVec normal = udon_vec_normalized(a);
    return plane(call, normal,
                 udon_kind(args[1]) == UDON_SINGLE ? args[1].single
                                                   : -udon_vec_dot(normal, udon_vec(args[1])));
}

typedef enum PlaneUse {
    GET_NORMAL,
    GET_DISTANCE,
    SET_NORMAL,
    SET_DISTANCE,
    HEIGHT,
    SIDE,
    PROJECT,
    TRANSLATE,
    FLIP
} PlaneUse;

static UdonValue use_plane(UdonCall *call) {
    const UdonVec normal = udon_vec3_at(call->args[0].floats);
    const double distance = call->args[0].floats[3];
    const UdonVec v = udon_vec(call->args[call->count - 1]);
    const double height = udon_vec_dot(normal, v) + distance;
    switch (call->variant) {
    case GET_NORMAL: return udon_vector3(normal);
    case GET_DISTANCE: return udon_single(distance);
    case SET_NORMAL: return plane(call, v, distance);
    case SET_DISTANCE: return plane(call, normal, v.x);
    case HEIGHT: return udon_single(height);
    case SIDE: return udon_bool(height > 0);
    case PROJECT: return udon_vector3(udon_vec_add(v, normal, -height));
    case TRANSLATE: return plane(call, normal, height);
    default: return plane(call, udon_vec_scale(normal, -1), -distance);
    }
}

static UdonValue same_side(UdonCall *call) {
    const UdonVec normal = udon_vec3_at(call->args[0].floats);
    const double distance = call->args[0].floats[3];
    return udon_bool((udon_vec_dot(normal, udon_vec(call->args[1])) + distance > 0) ==
                     (udon_vec_dot(normal, udon_vec(call->args[2])) + distance > 0));
}

static UdonValue raycast(UdonCall *call) {
    const UdonVec normal = udon_vec3_at(call->args[0].floats);
    const double closing = udon_vec_dot(half(call->args[1], 1), normal);
    const double enter =
        closing == 0
            ? 0
            : -(udon_vec_dot(half(call->args[1], 0), normal) + call->args[0].floats[3]) / closing;
    udon_set(call, 2, udon_single(enter));
    return udon_bool(enter > 0);
}

static const UdonRow bounds_and_ray_rows[] = {
    {"ctor", "33", .run = create},
    {"get_center", ".", .run = get, .variant = CENTER},
    {"get_origin", ".", .run = get, .variant = ORIGIN},
    {"get_extents", ".", .run = get, .variant = EXTENTS},
    {"get_direction", ".", .run = get, .variant = DIRECTION},
    {"get_size", ".", .run = get, .variant = SIZE},
    {"get_min", ".", .run = get, .variant = MIN},
    {"get_max", ".", .run = get, .variant = MAX},
    {"set_center", ".3", .run = set, .variant = CENTER},
    {"set_origin", ".3", .run = set, .variant = ORIGIN},
    {"set_extents", ".3", .run = set, .variant = EXTENTS},
    {"set_direction", ".3", .run = set, .variant = DIRECTION},
    {"set_size", ".3", .run = set, .variant = SIZE},
    {"set_min", ".3", .run = set, .variant = MIN},
    {"set_max", ".3", .run = set, .variant = MAX},
    {"Expand", ".3", .run = set, .variant = EXPANSION},
    {"SetMinMax", ".33", .run = set_min_max},
    {"GetPoint", ".f", .run = along, .variant = POINT_AT},
    {"Expand", ".f", .run = along, .variant = EXPAND},
    {"Encapsulate", ".3|.@", .run = relate, .variant = ENCAPSULATE},
    {"ClosestPoint", ".3|.@", .run = relate, .variant = CLOSEST_POINT},
    {"SqrDistance", ".3|.@", .run = relate, .variant = SQUARE_DISTANCE},
    {"Contains", ".3|.@", .run = relate, .variant = MEETS},
    {"Intersects", ".3|.@", .run = relate, .variant = MEETS},
    {"IntersectRay", ".r?f&", .run = intersect_ray},
    {"op_Equality", "@@", .run = equality, .variant = UDON_EQUAL},
    {"op_Inequality", "@@", .run = equality, .variant = UDON_UNEQUAL},
};

static const UdonRow plane_rows[] = {
    {"ctor", "3f>@|33?3>@|.33?3", .run = create_plane},
    {"SetNormalAndPosition", "3f>@|33?3>@|.33?3", .run = create_plane},
    {"Set3Points", "3f>@|33?3>@|.33?3", .run = create_plane},
    {"get_normal", ".?3|.f", .run = use_plane, .variant = GET_NORMAL},
    {"get_distance", ".?3|.f", .run = use_plane, .variant = GET_DISTANCE},
    {"set_normal", ".?3|.f", .run = use_plane, .variant = SET_NORMAL},
    {"set_distance", ".?3|.f", .run = use_plane, .variant = SET_DISTANCE},
    {"GetDistanceToPoint", ".?3|.f", .run = use_plane, .variant = HEIGHT},
    {"GetSide", ".?3|.f", .run = use_plane, .variant = SIDE},
    {"ClosestPointOnPlane", ".?3|.f", .run = use_plane, .variant = PROJECT},
    {"Translate", ".?3|.f", .run = use_plane, .variant = TRANSLATE},
    {"Flip", ".?3|.f", .run = use_plane, .variant = FLIP},
    {"get_flipped", ".?3|.f", .run = use_plane, .variant = FLIP},
    {"SameSide", ".33", .run = same_side},
    {"Translate", "P3>P", .run = use_plane, .variant = TRANSLATE},
    {"Raycast", ".rf&", .run = raycast},
};

const UdonTable udon_bounds_ray_plane_tables[] = {
    {"UnityEngineBounds UnityEngineRay", UDON_ROWS(bounds_and_ray_rows)},
    {"UnityEnginePlane", UDON_ROWS(plane_rows)},
    {0},
};
