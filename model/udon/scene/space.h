// Where objects are. Nothing moves by itself: a pose changes only when a script sets it, or when a
// player carries a pickup, whose position on the platform is how far it is from where it rested.
#ifndef MODEL_UDON_SCENE_SPACE_H
#define MODEL_UDON_SCENE_SPACE_H

#include "model/udon/binding/view.h"
#include "model/udon/externs/geometry.h"

typedef enum PosePart {
    POSE_POSITION,
    POSE_ROTATION,
    POSE_SCALE
} PosePart;

UdonVec space_local(View *view, uint32_t object, PosePart part);
UdonVec space_world(View *view, uint32_t object, PosePart part); // The scale is Unity's lossy one.
void space_set_local(View *view, uint32_t object, PosePart part, UdonVec value);
void space_set_world(View *view, uint32_t object, PosePart part, UdonVec value);

// Between an object's space and the world's, which UNITY_NONE stands for. A point is moved as well
// as scaled and turned.
UdonVec space_to_world(View *view, uint32_t object, UdonVec vector, bool is_point);
UdonVec space_from_world(View *view, uint32_t object, UdonVec vector, bool is_point);

#endif
