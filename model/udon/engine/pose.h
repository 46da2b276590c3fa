// Where objects are. A pose changes when a script or a component sets it, or when the object's
// carrier, such as a pickup, does.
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
// The scale is Unity's lossy one.
UdonVec pose_world(Engine *engine, uint32_t object, PosePart part);
void pose_set_local(Engine *engine, uint32_t object, PosePart part, UdonVec value);
void pose_set_world(Engine *engine, uint32_t object, PosePart part, UdonVec value);

// Between an object's space and the world's, which UNITY_NONE stands for. A point is moved as well
// as scaled and turned.
UdonVec pose_to_world(Engine *engine, uint32_t object, UdonVec vector, bool is_point);
UdonVec pose_from_world(Engine *engine, uint32_t object, UdonVec vector, bool is_point);

// The colliders on or under the object may have moved, changed, appeared or gone.
static inline void pose_note_change(Engine *engine, uint32_t object) {
    if (engine->world->shape_watcher != NULL) {
        engine->world->shape_watcher->on_shapes_changed(engine, object);
    }
}

// As pose_world() and pose_to_world(), in the scene as it was saved.
UdonVec pose_saved(const World *world, uint32_t object, PosePart part);
UdonVec pose_saved_point(const World *world, uint32_t object, UdonVec point);

#endif
