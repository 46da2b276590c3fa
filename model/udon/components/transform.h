// Transform: the pose of an object, whose rows a Rigidbody shares, and its place in the hierarchy.
#ifndef MODEL_UDON_COMPONENTS_TRANSFORM_H
#define MODEL_UDON_COMPONENTS_TRANSFORM_H

#include "model/udon/components/components.h"

typedef enum PoseProperty {
    WORLD_POSITION,
    WORLD_ROTATION,
    WORLD_EULER_ANGLES,
    WORLD_SCALE,
    LOCAL_POSITION,
    LOCAL_ROTATION,
    LOCAL_EULER_ANGLES,
    LOCAL_SCALE
} PoseProperty;

UdonValue transform_get_pose(UdonCall *call);
UdonValue transform_set_pose(UdonCall *call);

// clang-format off
#define MOVES .effects = UDON_SETS, .needs = NEEDS_POSE_SYNC
#define POSE_GETTER_ROW(name, property) {name, ".", transform_get_pose, property, .effects = UDON_READS}
#define POSE_SETTER_ROW(name, shape, property) {name, shape, transform_set_pose, property, MOVES}
// clang-format on

// transform_hierarchy.c
enum {
    TRANSFORM_HIERARCHY_ROW_COUNT = 12
};
extern const UdonRow transform_hierarchy_rows[TRANSFORM_HIERARCHY_ROW_COUNT];

#endif
