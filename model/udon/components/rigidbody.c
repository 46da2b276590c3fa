#include "model/udon/components/rigidbody.h"

#include "model/udon/components/transform.h"
#include "model/udon/engine/members.h"
#include "model/udon/vm/geometry.h"

const UdonCaveat no_physics = {
    UDON_APPROXIMATE, "physics",
    .text = "a rigidbody's state is stored but it never moves, and no collision event is raised"};

static UdonValue is_sleeping(UdonCall *call) {
    const UdonValue velocity =
        member_value(caller_engine(call), arg_component(call, 0), "velocity", UDON_VECTOR3);
    return udon_bool(udon_vec_length(udon_vec(velocity)) == 0);
}

#define FORCE_ROW(name)                                                                            \
    { name, ".*", .run = do_nothing, .caveat = &no_physics }

static const UdonRow rows[] = {
    POSE_GETTER_ROW("get_position", WORLD_POSITION),
    POSE_GETTER_ROW("get_rotation", WORLD_ROTATION),
    POSE_SETTER_ROW("set_position", ".3", WORLD_POSITION),
    POSE_SETTER_ROW("set_rotation", ".q", WORLD_ROTATION),
    POSE_SETTER_ROW("MovePosition", ".3", WORLD_POSITION),
    POSE_SETTER_ROW("MoveRotation", ".q", WORLD_ROTATION),
    PROPERTY_ROWS_WITH("velocity", .variant = AT_ZERO, .caveat = &no_physics),
    PROPERTY_ROWS_WITH("angularVelocity", .variant = AT_ZERO, .caveat = &no_physics),
    {"IsSleeping", ".", .run = is_sleeping, .effects = UDON_READS, .caveat = &no_physics},
    FORCE_ROW("AddForce"),
    FORCE_ROW("AddForceAtPosition"),
    FORCE_ROW("AddExplosionForce"),
    FORCE_ROW("AddRelativeForce"),
    FORCE_ROW("AddTorque"),
    FORCE_ROW("AddRelativeTorque"),
    FORCE_ROW("Sleep"),
    FORCE_ROW("WakeUp"),
    PROPERTY_ROWS("isKinematic"),
    PROPERTY_ROWS("useGravity"),
    PROPERTY_ROWS("mass"),
    PROPERTY_ROWS("drag"),
    PROPERTY_ROWS("angularDrag"),
    PROPERTY_ROWS("constraints"),
    PROPERTY_ROWS("detectCollisions"),
    PROPERTY_ROWS("freezeRotation"),
    PROPERTY_ROWS("includeLayers"),
    PROPERTY_ROWS("excludeLayers"),
    PROPERTY_ROWS_WITH("interpolation", .data = "m_Interpolate"),
    PROPERTY_ROWS_WITH("collisionDetectionMode", .data = "m_CollisionDetection"),
};

static const UdonRow joint_rows[] = {PROPERTY_ROWS("connectedBody")};

static const UdonTable externs[] = {
    {"UnityEngineRigidbody", UDON_ROWS(rows)}, {"UnityEngineJoint", UDON_ROWS(joint_rows)}, {0}};

const ComponentClass rigidbody_class = {"Rigidbody", .externs = externs};
