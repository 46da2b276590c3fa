#include "model/udon/components/solid.h"

#include <math.h>

#define TOUCHING 1e-6

enum {
    STEPS_MAX = 64
};

Solid solid_ball(UdonVec centre, double radius) {
    return (Solid){.centre = centre, .rotation = {{0, 0, 0, 1}}, .radius = radius};
}

Solid solid_capsule(UdonVec from, UdonVec to, double radius) {
    const UdonVec up = {{0, 1, 0, 0}};
    const UdonVec axis = udon_vec_add(to, from, -1);
    Solid solid = solid_ball(udon_vec_lerp(from, to, 0.5), radius);
    solid.extents.y = udon_vec_length(axis) / 2;
    if (solid.extents.y > TOUCHING) {
        solid.rotation = udon_quat_about(udon_vec_axis(up, axis), udon_vec_angle(up, axis));
    }
    return solid;
}

static UdonVec closest_in_core(const Solid *solid, UdonVec point) {
    UdonVec local = udon_quat_rotate(udon_quat_inverse(solid->rotation),
                                     udon_vec_add(point, solid->centre, -1));
    for (uint32_t i = 0; i < 3; i++) {
        local.at[i] = udon_clamp(local.at[i], -solid->extents.at[i], solid->extents.at[i]);
    }
    return udon_vec_add(solid->centre, udon_quat_rotate(solid->rotation, local), 1);
}

// Where `target` is nearest to `probe`; the distance is not positive if they overlap. Projecting
// back and forth between two convex shapes closes in on their nearest points.
static Contact nearest(const Solid *probe, const Solid *target) {
    UdonVec from = probe->centre;
    UdonVec to = closest_in_core(target, from);
    for (uint32_t i = 0; i < STEPS_MAX; i++) {
        const UdonVec next = closest_in_core(probe, to);
        if (udon_vec_length(udon_vec_add(next, from, -1)) < TOUCHING) {
            break;
        }
        from = next;
        to = closest_in_core(target, from);
    }
    const UdonVec apart = udon_vec_add(from, to, -1);
    const double length = udon_vec_length(apart);
    const UdonVec normal = udon_vec_scale(apart, length > 0 ? 1 / length : 0);
    return (Contact){udon_vec_add(to, normal, target->radius), normal,
                     length - probe->radius - target->radius};
}

UdonVec solid_closest_point(const Solid *solid, UdonVec point) {
    const Solid probe = solid_ball(point, 0);
    const Contact contact = nearest(&probe, solid);
    return contact.distance > TOUCHING ? contact.point : point;
}

Solid solid_bounds(const Solid *solid) {
    Solid box = solid_ball(solid->centre, 0);
    box.extents = (UdonVec){{solid->radius, solid->radius, solid->radius, 0}};
    for (uint32_t axis = 0; axis < 3; axis++) {
        UdonVec edge = {{0}};
        edge.at[axis] = solid->extents.at[axis];
        edge = udon_quat_rotate(solid->rotation, edge);
        for (uint32_t i = 0; i < 3; i++) {
            box.extents.at[i] += fabs(edge.at[i]);
        }
    }
    return box;
}

bool solids_overlap(const Solid *a, const Solid *b) {
    return nearest(a, b).distance <= TOUCHING;
}

// Each step goes almost as far as the plane that parts the two, and so never passes into `target`.
bool solid_sweep(Solid probe, UdonVec direction, const Solid *target, Contact *contact) {
    double travelled = 0;
    for (uint32_t i = 0; i < STEPS_MAX; i++) {
        const Contact near = nearest(&probe, target);
        const double closing = -udon_vec_dot(near.normal, direction);
        if (near.distance <= TOUCHING) {
            *contact = (Contact){near.point, near.normal, travelled};
            return true;
        }
        if (!(closing > TOUCHING)) {
            return false;
        }
        const double step = (near.distance - TOUCHING / 1024) / closing;
        travelled += step;
        probe.centre = udon_vec_add(probe.centre, direction, step);
    }
    return false;
}
