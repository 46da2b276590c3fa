// Where objects are. Nothing moves by itself: a pose changes only when a script sets it, or when
// the object's carrier, such as a pickup, does.
#ifndef MODEL_UDON_ENGINE_POSE_H
#define MODEL_UDON_ENGINE_POSE_H

#include "model/udon/engine/engine.h"
#include "model/udon/vm/geometry.h"

typedef enum PosePart {
    POSE_POSITION,
    POSE_ROTATION,
    POSE_SCALE
} PosePart;

// These two only read and write a Pose.
UdonVec pose_part(const Pose *pose, PosePart part);
void pose_put_part(Pose *pose, PosePart part, UdonVec value);

UdonVec pose_local(Engine *engine, uint32_t object, PosePart part);
UdonVec pose_world(Engine *engine, uint32_t object,
                   PosePart part); // The scale is Unity's lossy one.
void pose_set_local(Engine *engine, uint32_t object, PosePart part, UdonVec value);
void pose_set_world(Engine *engine, uint32_t object, PosePart part, UdonVec value);

// Between an object's space and the world's, which UNITY_NONE stands for. A point is moved as well
// as scaled and turned.
UdonVec pose_to_world(Engine *engine, uint32_t object, UdonVec vector, bool is_point);
UdonVec pose_from_world(Engine *engine, uint32_t object, UdonVec vector, bool is_point);

#endif
