#include "model/udon/components/transform.h"

#include "model/udon/engine/pose.h"

typedef enum Axis {
    AXIS_RIGHT,
    AXIS_UP,
    AXIS_FORWARD
} Axis;

typedef enum Way {
    TO_WORLD,
    FROM_WORLD
} Way;

static const struct {
    PosePart part;
    bool is_local;
    bool is_euler;
} properties[] = {[WORLD_POSITION] = {POSE_POSITION, false, false},
                  [WORLD_ROTATION] = {POSE_ROTATION, false, false},
                  [WORLD_EULER_ANGLES] = {POSE_ROTATION, false, true},
                  [WORLD_SCALE] = {POSE_SCALE, false, false},
                  [LOCAL_POSITION] = {POSE_POSITION, true, false},
                  [LOCAL_ROTATION] = {POSE_ROTATION, true, false},
                  [LOCAL_EULER_ANGLES] = {POSE_ROTATION, true, true},
                  [LOCAL_SCALE] = {POSE_SCALE, true, false}};

static UdonValue read_property(UdonCall *call, PoseProperty property) {
    const PosePart part = properties[property].part;
    const UdonVec value = (properties[property].is_local ? pose_local : pose_world)(
        caller_engine(call), arg_object(call, 0), part);
    return properties[property].is_euler
               ? udon_vector3(udon_quat_to_euler(value))
               : udon_vec_value(part == POSE_ROTATION ? UDON_QUATERNION : UDON_VECTOR3, value);
}

static UdonValue write_property(UdonCall *call, PoseProperty property, UdonValue given) {
    const UdonVec value = udon_vec(given);
    (properties[property].is_local ? pose_set_local : pose_set_world)(
        caller_engine(call), arg_object(call, 0), properties[property].part,
        properties[property].is_euler ? udon_quat_from_euler(value) : value);
    return udon_null();
}

UdonValue transform_get_pose(UdonCall *call) {
    return read_property(call, (PoseProperty)call->variant);
}

UdonValue transform_set_pose(UdonCall *call) {
    return write_property(call, (PoseProperty)call->variant, call->args[1]);
}

// The variant of these two is a position.
static PoseProperty rotation_beside(const UdonCall *call) {
    return call->variant == LOCAL_POSITION ? LOCAL_ROTATION : WORLD_ROTATION;
}

static UdonValue set_both(UdonCall *call) {
    transform_set_pose(call);
    return write_property(call, rotation_beside(call), call->args[2]);
}

static UdonValue get_both(UdonCall *call) {
    udon_set(call, 1, transform_get_pose(call));
    return udon_set(call, 2, read_property(call, rotation_beside(call)));
}

static UdonVec turn_about(UdonValue axis, UdonValue degrees) {
    return udon_quat_about(udon_vec_normalized(udon_vec(axis)), degrees.single * UDON_DEGREE);
}

static UdonVec turn_of(UdonCall *call) {
    return pose_world(caller_engine(call), arg_object(call, 0), POSE_ROTATION);
}

// A Vector3, or three floats, from the second argument on.
static UdonVec given_vector(const UdonCall *call) {
    const UdonValue *args = call->args;
    return udon_kind(args[1]) == UDON_VECTOR3
               ? udon_vec(args[1])
               : (UdonVec){{args[1].single, args[2].single, args[3].single, 0}};
}

static UdonVec unit(int32_t axis) {
    return (UdonVec){{axis == AXIS_RIGHT, axis == AXIS_UP, axis == AXIS_FORWARD, 0}};
}

static UdonValue get_axis(UdonCall *call) {
    return udon_vector3(udon_quat_rotate(turn_of(call), unit(call->variant)));
}

static UdonValue set_axis(UdonCall *call) {
    const UdonVec from = unit(call->variant);
    const UdonVec to = udon_vec(call->args[1]);
    pose_set_world(caller_engine(call), arg_object(call, 0), POSE_ROTATION,
                   call->variant == AXIS_FORWARD
                       ? udon_quat_look(to, unit(AXIS_UP))
                       : udon_quat_about(udon_vec_axis(from, to), udon_vec_angle(from, to)));
    return udon_null();
}

static UdonVec carry(UdonCall *call, UdonVec vector, bool is_point) {
    return (call->variant == FROM_WORLD ? pose_from_world : pose_to_world)(
        caller_engine(call), arg_object(call, 0), vector, is_point);
}

static UdonValue convert_point(UdonCall *call) {
    return udon_vector3(carry(call, given_vector(call), true));
}

static UdonValue convert_vector(UdonCall *call) {
    return udon_vector3(carry(call, given_vector(call), false));
}

static UdonValue convert_direction(UdonCall *call) {
    const UdonVec turn = turn_of(call);
    return udon_vector3(udon_quat_rotate(
        call->variant == FROM_WORLD ? udon_quat_inverse(turn) : turn, given_vector(call)));
}

// Its columns are where the three axes go, and then the origin.
static UdonValue get_matrix(UdonCall *call) {
    enum {
        ORIGIN = 3
    };
    float cells[16] = {[15] = 1};
    for (int32_t column = AXIS_RIGHT; column <= ORIGIN; column++) {
        const UdonVec image = carry(call, unit(column), column == ORIGIN);
        for (int32_t row = 0; row < 3; row++) {
            cells[4 * column + row] = udon_round(image.at[row]);
        }
    }
    return udon_box(call->machine->arena, UDON_MATRIX, cells, US_COUNT(cells));
}

// Space.World is 0, as is a null Transform; the default is Space.Self.
static bool is_in_world_space(UdonCall *call) {
    const UdonValue last = call->args[call->count - 1];
    return call->external->inputs[call->count - 1].type->kind == UDON_NAMED && last.integer == 0;
}

static UdonValue translate(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = arg_object(call, 0);
    const uint32_t last = call->count - 1;
    const uint32_t frame = udon_kind(call->args[last]) == UDON_HANDLE
                               ? arg_object_or_none(call, last)
                           : is_in_world_space(call) ? UNITY_NONE
                                                     : object;
    const UdonVec step =
        udon_quat_rotate(pose_world(engine, frame, POSE_ROTATION), given_vector(call));
    pose_set_world(engine, object, POSE_POSITION,
                   udon_vec_add(pose_world(engine, object, POSE_POSITION), step, 1));
    return udon_null();
}

static UdonValue rotate(UdonCall *call) {
    const uint32_t object = arg_object(call, 0);
    const UdonVec now = turn_of(call);
    const bool in_world = is_in_world_space(call);
    const bool has_axis = udon_kind(call->args[1]) == UDON_VECTOR3 && call->count > 2 &&
                          udon_kind(call->args[2]) == UDON_SINGLE;
    const UdonVec turn = has_axis ? turn_about(call->args[1], call->args[2])
                                  : udon_quat_from_euler(given_vector(call));
    pose_set_world(caller_engine(call), object, POSE_ROTATION,
                   in_world ? udon_quat_multiply(turn, now) : udon_quat_multiply(now, turn));
    return udon_null();
}

static UdonValue rotate_around(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = arg_object(call, 0);
    const UdonVec now = turn_of(call);
    const UdonVec pivot = udon_vec(call->args[1]);
    const UdonVec turn = turn_about(call->args[2], call->args[3]);
    const UdonVec arm = udon_vec_add(pose_world(engine, object, POSE_POSITION), pivot, -1);
    pose_set_world(engine, object, POSE_POSITION,
                   udon_vec_add(pivot, udon_quat_rotate(turn, arm), 1));
    pose_set_world(engine, object, POSE_ROTATION, udon_quat_multiply(turn, now));
    return udon_null();
}

static UdonValue look_at(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = arg_object(call, 0);
    const bool at_point = udon_kind(call->args[1]) == UDON_VECTOR3;
    if (at_point || arg_object_or_none(call, 1) != UNITY_NONE) {
        const UdonVec point = at_point ? udon_vec(call->args[1])
                                       : pose_world(engine, arg_object(call, 1), POSE_POSITION);
        const UdonVec way = udon_vec_add(point, pose_world(engine, object, POSE_POSITION), -1);
        const UdonVec up = call->count > 2 ? udon_vec(call->args[2]) : unit(AXIS_UP);
        pose_set_world(engine, object, POSE_ROTATION, udon_quat_look(way, up));
    }
    return udon_null();
}

// Unity sets it on every move. Scripts clear it to save work, which is safe to do again.
static UdonValue has_changed(UdonCall *call) {
    arg_object(call, 0);
    return udon_bool(true);
}

static const UdonCaveat always_changed = {.fidelity = UDON_APPROXIMATE};

static const UdonRow rows[] = {
    POSE_GETTER_ROW("get_position", WORLD_POSITION),
    POSE_GETTER_ROW("get_rotation", WORLD_ROTATION),
    POSE_GETTER_ROW("get_eulerAngles", WORLD_EULER_ANGLES),
    POSE_GETTER_ROW("get_lossyScale", WORLD_SCALE),
    POSE_GETTER_ROW("get_localPosition", LOCAL_POSITION),
    POSE_GETTER_ROW("get_localRotation", LOCAL_ROTATION),
    POSE_GETTER_ROW("get_localEulerAngles", LOCAL_EULER_ANGLES),
    POSE_GETTER_ROW("get_localScale", LOCAL_SCALE),
    POSE_SETTER_ROW("set_position", ".3", WORLD_POSITION),
    POSE_SETTER_ROW("set_rotation", ".q", WORLD_ROTATION),
    POSE_SETTER_ROW("set_eulerAngles", ".3", WORLD_EULER_ANGLES),
    POSE_SETTER_ROW("set_localPosition", ".3", LOCAL_POSITION),
    POSE_SETTER_ROW("set_localRotation", ".q", LOCAL_ROTATION),
    POSE_SETTER_ROW("set_localEulerAngles", ".3", LOCAL_EULER_ANGLES),
    POSE_SETTER_ROW("set_localScale", ".3", LOCAL_SCALE),
    {"SetPositionAndRotation", ".3q", set_both, WORLD_POSITION, MOVES},
    {"SetLocalPositionAndRotation", ".3q", set_both, LOCAL_POSITION, MOVES},
    {"GetPositionAndRotation", ".3&q&", get_both, WORLD_POSITION, .effects = UDON_READS},
    {"GetLocalPositionAndRotation", ".3&q&", get_both, LOCAL_POSITION, .effects = UDON_READS},
    {"get_right", ".", get_axis, AXIS_RIGHT, .effects = UDON_READS},
    {"get_up", ".", get_axis, AXIS_UP, .effects = UDON_READS},
    {"get_forward", ".", get_axis, AXIS_FORWARD, .effects = UDON_READS},
    {"set_right", ".3", set_axis, AXIS_RIGHT, MOVES},
    {"set_up", ".3", set_axis, AXIS_UP, MOVES},
    {"set_forward", ".3", set_axis, AXIS_FORWARD, MOVES},
    {"TransformPoint", ".3|.fff", convert_point, TO_WORLD, .effects = UDON_READS},
    {"TransformVector", ".3|.fff", convert_vector, TO_WORLD, .effects = UDON_READS},
    {"TransformDirection", ".3|.fff", convert_direction, TO_WORLD, .effects = UDON_READS},
    {"InverseTransformPoint", ".3|.fff", convert_point, FROM_WORLD, .effects = UDON_READS},
    {"InverseTransformVector", ".3|.fff", convert_vector, FROM_WORLD, .effects = UDON_READS},
    {"InverseTransformDirection", ".3|.fff", convert_direction, FROM_WORLD, .effects = UDON_READS},
    {"get_localToWorldMatrix", ".", get_matrix, TO_WORLD, .effects = UDON_READS},
    {"get_worldToLocalMatrix", ".", get_matrix, FROM_WORLD, .effects = UDON_READS},
    {"Translate", ".3?e|.fff?e", .run = translate, MOVES},
    {"Rotate", ".3?e|.fff?e|.3f?e", .run = rotate, MOVES},
    {"RotateAround", ".33f", .run = rotate_around, MOVES},
    {"LookAt", ".3?3|.e?3", .run = look_at, MOVES},
    {"get_hasChanged", ".", .run = has_changed, .caveat = &always_changed},
    {"set_hasChanged", ".b", .run = do_nothing, .caveat = &always_changed},
};

static const UdonTable externs[] = {{"UnityEngineTransform", UDON_ROWS(rows)},
                                    {"UnityEngineTransform", UDON_ROWS(transform_hierarchy_rows)},
                                    {0}};

const ComponentClass transform_class = {"Transform", .externs = externs};
