// Colliders as geometry. A box, a sphere and a capsule are each a box with a rounded skin, whose
// core may be flat in any direction, so one way of measuring distance serves every pair.
#ifndef MODEL_UDON_COMPONENTS_SOLID_H
#define MODEL_UDON_COMPONENTS_SOLID_H

#include "model/udon/vm/geometry.h"

typedef struct Solid {
    UdonVec centre;
    UdonVec rotation;
    UdonVec extents; // Of the core.
    double radius;   // Of the skin.
} Solid;

typedef struct Contact {
    UdonVec point; // On the solid that is hit.
    UdonVec normal;
    double distance;
} Contact;

Solid solid_ball(UdonVec centre, double radius);
Solid solid_capsule(UdonVec from, UdonVec to, double radius);

UdonVec solid_closest_point(const Solid *solid, UdonVec point); // Itself, if it is inside.
Solid solid_bounds(const Solid *solid);                         // A box along the world's axes.
bool solids_overlap(const Solid *a, const Solid *b);
// Moves `probe` along a unit vector until it touches `target`. False if it never would.
bool solid_sweep(Solid probe, UdonVec direction, const Solid *target, Contact *contact);

#endif
