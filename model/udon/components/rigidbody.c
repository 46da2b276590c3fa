#include "model/udon/components/rigidbody.h"

#include "model/udon/components/flight.h"
#include "model/udon/components/transform.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"

#define FIXED_STEP 0.02 // In seconds: for so long does one call's force act.

const UdonCaveat no_physics = {UDON_APPROXIMATE, "physics",
                               .text = "a rigidbody moves only when it is thrown or pushed, and "
                                       "soon stops; nothing falls, rolls or bounces"};

// A row's variant.
typedef enum Motion {
    LINEAR = 0,
    ANGULAR = 1,
    RELATIVE = 2 // Added to either: along the body's own axes.
} Motion;

static UdonVec motion_of(UdonCall *call) {
    return ((call->variant & ANGULAR) != 0 ? flight_spin : flight_velocity)(caller_engine(call),
                                                                            arg_component(call, 0));
}

static UdonValue change_motion(UdonCall *call, UdonVec motion) {
    Engine *engine = caller_engine(call);
    const uint32_t body = arg_component(call, 0);
    const bool is_angular = (call->variant & ANGULAR) != 0;
    flight_push(engine, body, is_angular ? flight_velocity(engine, body) : motion,
                is_angular ? motion : flight_spin(engine, body));
    return udon_null();
}

static UdonValue get_motion(UdonCall *call) {
    return udon_vector3(motion_of(call));
}

static UdonValue set_motion(UdonCall *call) {
    return change_motion(call, udon_vec(call->args[1]));
}

// The change of velocity that a force of 1 makes, in the ForceMode that may end the arguments.
static double force_effect(UdonCall *call) {
    enum {
        FORCE = 0,
        IMPULSE = 1,
        ACCELERATION = 5
    };
    const uint32_t last = call->count - 1;
    const int64_t mode =
        call->external->inputs[last].type->kind == UDON_NAMED ? call->args[last].integer : FORCE;
    const double mass =
        member_value(caller_engine(call), arg_component(call, 0), "mass", UDON_SINGLE).single;
    return (mode == FORCE || mode == ACCELERATION ? FIXED_STEP : 1) /
           ((mode == FORCE || mode == IMPULSE) && mass > 0 ? mass : 1);
}

static UdonValue add_force(UdonCall *call) {
    const UdonValue *args = call->args;
    UdonVec force = udon_kind(args[1]) == UDON_VECTOR3
                        ? udon_vec(args[1])
                        : (UdonVec){{args[1].single, args[2].single, args[3].single, 0}};
    if ((call->variant & RELATIVE) != 0) {
        force = udon_quat_rotate(
            pose_world(caller_engine(call), arg_object(call, 0), POSE_ROTATION), force);
    }
    const double effect = force_effect(call);
    return udon_vec_length(force) > 0
               ? change_motion(call, udon_vec_add(motion_of(call), force, effect))
               : udon_null();
}

// It weakens with distance, unless its radius is 0.
static UdonValue add_explosion(UdonCall *call) {
    const UdonVec here = pose_world(caller_engine(call), arg_object(call, 0), POSE_POSITION);
    const UdonVec away = udon_vec_add(here, udon_vec(call->args[2]), -1);
    const double radius = call->args[3].single;
    const double share = radius > 0 ? 1 - udon_vec_length(away) / radius : 1;
    const double strength = call->args[1].single * share * force_effect(call);
    return share > 0 ? change_motion(
                           call, udon_vec_add(motion_of(call), udon_vec_normalized(away), strength))
                     : udon_null();
}

static UdonValue is_sleeping(UdonCall *call) {
    return udon_bool(!flight_is_under_way(caller_engine(call), arg_component(call, 0)));
}

static UdonValue fall_asleep(UdonCall *call) {
    flight_push(caller_engine(call), arg_component(call, 0), (UdonVec){{0}}, (UdonVec){{0}});
    return udon_null();
}

#define ASKS .effects = UDON_READS, .caveat = &no_physics, .needs = NEEDS_MOTION
#define PUSHES MOVES, .caveat = &no_physics

static const UdonRow rows[] = {
    POSE_GETTER_ROW("get_position", WORLD_POSITION),
    POSE_GETTER_ROW("get_rotation", WORLD_ROTATION),
    POSE_SETTER_ROW("set_position", ".3", WORLD_POSITION),
    POSE_SETTER_ROW("set_rotation", ".q", WORLD_ROTATION),
    POSE_SETTER_ROW("MovePosition", ".3", WORLD_POSITION),
    POSE_SETTER_ROW("MoveRotation", ".q", WORLD_ROTATION),
    {"get_velocity", ".", get_motion, LINEAR, ASKS},
    {"get_angularVelocity", ".", get_motion, ANGULAR, ASKS},
    {"IsSleeping", ".", .run = is_sleeping, ASKS},
    {"set_velocity", ".3", set_motion, LINEAR, PUSHES},
    {"set_angularVelocity", ".3", set_motion, ANGULAR, PUSHES},
    {"AddForce", ".3?e|.fff?e", add_force, LINEAR, PUSHES},
    {"AddForceAtPosition", ".33?e", add_force, LINEAR, PUSHES},
    {"AddRelativeForce", ".3?e|.fff?e", add_force, LINEAR | RELATIVE, PUSHES},
    {"AddTorque", ".3?e|.fff?e", add_force, ANGULAR, PUSHES},
    {"AddRelativeTorque", ".3?e|.fff?e", add_force, ANGULAR | RELATIVE, PUSHES},
    {"AddExplosionForce", ".f3f?fe", add_explosion, LINEAR, PUSHES},
    {"Sleep", ".", .run = fall_asleep, .effects = UDON_SETS, .caveat = &no_physics},
    {"WakeUp", ".", .run = do_nothing, .caveat = &no_physics},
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
