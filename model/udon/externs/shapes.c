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

static UdonValue get(UdonCall *call) {
    const UdonValue box = call->args[0];
    const UdonVec parts[] = {
        half(box, 0),    half(box, 0),  half(box, 1), half(box, 1), udon_vec_scale(half(box, 1), 2),
        corner(box, -1), corner(box, 1)};
    return udon_vector3(parts[call->variant]);
}

static UdonValue set(UdonCall *call) {
    const UdonValue box = call->args[0];
    const UdonVec v = udon_vec(call->args[1]);
    switch (call->variant) {
    case 0:
    case 1: return own(call, v, half(box, 1));
    case 2: return own(call, half(box, 0), v);
    case 3: return own(call, half(box, 0), udon_vec_normalized(v));
    case 4: return own(call, half(box, 0), udon_vec_scale(v, 0.5));
    case 5: return between(call, v, corner(box, 1));
    case 6: return between(call, corner(box, -1), v);
    default: return own(call, half(box, 0), udon_vec_add(half(box, 1), v, 0.5));
    }
}

static UdonValue set_min_max(UdonCall *call) {
    return between(call, udon_vec(call->args[1]), udon_vec(call->args[2]));
}

static UdonValue along(UdonCall *call) {
    const double x = call->args[1].single;
    const UdonValue shape = call->args[0];
    return call->variant == 0 ? udon_vector3(udon_vec_add(half(shape, 0), half(shape, 1), x))
                              : own(call, half(shape, 0),
                                    udon_vec_add(half(shape, 1), (UdonVec){{x, x, x, 0}}, 0.5));
}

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
    case 0: return between(call, min, max);
    case 1: return udon_vector3(nearest);
    case 2: return udon_single(udon_vec_dot(gap, gap));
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

static UdonValue use_plane(UdonCall *call) {
    const UdonVec normal = udon_vec3_at(call->args[0].floats);
    const double distance = call->args[0].floats[3];
    const UdonVec v = udon_vec(call->args[call->count - 1]);
    const double height = udon_vec_dot(normal, v) + distance;
    switch (call->variant) {
    case 0: return udon_vector3(normal);
    case 1: return udon_single(distance);
    case 2: return plane(call, v, distance);
    case 3: return plane(call, normal, v.x);
    case 4: return udon_single(height);
    case 5: return udon_bool(height > 0);
    case 6: return udon_vector3(udon_vec_add(v, normal, -height));
    case 7: return plane(call, normal, height);
    default: return plane(call, udon_vec_scale(normal, -1), -distance);
    }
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

bool udon_shapes_family(UdonExtern *external) {
    static const UdonMethod boxed[] = {
        {"ctor", "33", create},
        {"get_center get_origin get_extents get_direction get_size get_min get_max", ".", get},
        {"set_center set_origin set_extents set_direction set_size set_min set_max Expand", ".3",
         set},
        {"SetMinMax", ".33", set_min_max},
        {"GetPoint Expand", ".f", along},
        {"Encapsulate ClosestPoint SqrDistance Contains Intersects", ".3|.@", relate},
        {"IntersectRay", ".r?f&", intersect_ray},
        {"op_Equality op_Inequality", "@@", equality},
    };
    static const UdonMethod planes[] = {
        {"ctor SetNormalAndPosition Set3Points", "3f>@|33?3>@|.33?3", create_plane},
        {"get_normal get_distance set_normal set_distance GetDistanceToPoint GetSide "
         "ClosestPointOnPlane Translate Flip get_flipped",
         ".?3|.f", use_plane},
        {"Raycast", ".rf&", raycast},
    };
    const UdonKind kind = external->owner->kind;
    return kind == UDON_PLANE
               ? UDON_BIND(external, planes)
               : (kind == UDON_BOUNDS || kind == UDON_RAY) && UDON_BIND(external, boxed);
}
