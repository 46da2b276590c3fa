// Transform, and the same members of RectTransform and Rigidbody.
#include "model/udon/engine/arguments.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/pose.h"

static UdonVec turn_about(UdonValue axis, UdonValue degrees) {
    return udon_quat_about(udon_vec_normalized(udon_vec(axis)), degrees.single * UDON_DEGREE);
}

// The variants of these two are position, rotation, scale and Euler angles; in the world, then
// local.
static UdonValue get_pose(UdonCall *call) {
    const bool is_euler = call->variant % 4 == 3;
    const PosePart part = is_euler ? POSE_ROTATION : (PosePart)(call->variant % 4);
    const UdonVec value = (call->variant < 4 ? pose_world : pose_local)(caller_engine(call),
                                                                        api_object(call, 0), part);
    const UdonValue result =
        udon_vec_value(part == POSE_ROTATION ? UDON_QUATERNION : UDON_VECTOR3, value);
    return is_euler ? udon_vector3(udon_quat_to_euler(value)) : result;
}

static UdonValue set_pose(UdonCall *call) {
    const uint32_t object = api_object(call, 0);
    const int32_t variant = call->variant;
    const UdonVec value = udon_vec(call->args[1]);
    (variant < 4 ? pose_set_world : pose_set_local)(
        caller_engine(call), object, variant % 4 == 3 ? POSE_ROTATION : (PosePart)(variant % 4),
        variant % 4 == 3 ? udon_quat_from_euler(value) : value);
    return udon_null();
}

static UdonValue set_both(UdonCall *call) {
    for (PosePart part = POSE_POSITION; part <= POSE_ROTATION; part++) {
        (call->variant == 0 ? pose_set_world : pose_set_local)(
            caller_engine(call), api_object(call, 0), part, udon_vec(call->args[1 + part]));
    }
    return udon_null();
}

static UdonValue get_both(UdonCall *call) {
    for (PosePart part = POSE_POSITION; part <= POSE_ROTATION; part++) {
        const UdonVec value = (call->variant == 0 ? pose_world : pose_local)(
            caller_engine(call), api_object(call, 0), part);
        udon_set(call, 1 + part,
                 udon_vec_value(part == POSE_ROTATION ? UDON_QUATERNION : UDON_VECTOR3, value));
    }
    return udon_null();
}

static UdonVec turn_of(UdonCall *call) {
    return pose_world(caller_engine(call), api_object(call, 0), POSE_ROTATION);
}

static UdonValue get_axis(UdonCall *call) {
    const UdonVec axis = {{call->variant == 0, call->variant == 1, call->variant == 2, 0}};
    return udon_vector3(udon_quat_rotate(turn_of(call), axis));
}

// A Vector3, or three floats, from the second argument on.
static UdonVec given_vector(const UdonCall *call) {
    const UdonValue *args = call->args;
    return udon_kind(args[1]) == UDON_VECTOR3
               ? udon_vec(args[1])
               : (UdonVec){{args[1].single, args[2].single, args[3].single, 0}};
}

static UdonValue convert(UdonCall *call) {
    const bool is_inverse = call->variant >= 3;
    if (call->variant % 3 == 2) {
        const UdonVec turn = turn_of(call);
        return udon_vector3(
            udon_quat_rotate(is_inverse ? udon_quat_inverse(turn) : turn, given_vector(call)));
    }
    return udon_vector3((is_inverse ? pose_from_world : pose_to_world)(
        caller_engine(call), api_object(call, 0), given_vector(call), call->variant % 3 == 0));
}

// Space.World is 0, and the default is Space.Self.
static bool is_in_world_space(UdonCall *call) {
    const UdonValue last = call->args[call->count - 1];
    if (call->external->inputs[call->count - 1].type->kind != UDON_NAMED) {
        return false;
    }
    if (udon_kind(last) == UDON_HANDLE) {
        udon_unsupported(call, "a move relative to another transform is not simulated");
    }
    return last.integer == 0;
}

static UdonValue translate(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = api_object(call, 0);
    const UdonVec step = is_in_world_space(call)
                             ? given_vector(call)
                             : udon_quat_rotate(turn_of(call), given_vector(call));
    pose_set_world(engine, object, POSE_POSITION,
                   udon_vec_add(pose_world(engine, object, POSE_POSITION), step, 1));
    return udon_null();
}

static UdonValue rotate(UdonCall *call) {
    const uint32_t object = api_object(call, 0);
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
    const uint32_t object = api_object(call, 0);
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
    const uint32_t object = api_object(call, 0);
    const bool at_point = udon_kind(call->args[1]) == UDON_VECTOR3;
    const UdonVec up = call->count > 2 ? udon_vec(call->args[2]) : (UdonVec){{0, 1, 0, 0}};
    if (at_point || api_object_or_none(call, 1) != UNITY_NONE) {
        UdonVec way = at_point ? udon_vec(call->args[1])
                               : pose_world(engine, api_object(call, 1), POSE_POSITION);
        if (call->variant == 0) {
            way = udon_vec_add(way, pose_world(engine, object, POSE_POSITION), -1);
        }
        pose_set_world(engine, object, POSE_ROTATION, udon_quat_look(way, up));
    }
    return udon_null();
}

static UdonValue transform_of(const Engine *engine, uint32_t object) {
    return component_handle(object != UNITY_NONE ? engine_object(engine, object)->transform
                                                 : UNITY_NONE);
}

static UdonValue get_ancestor(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    uint32_t object = api_object(call, 0);
    while (call->variant == 1 && engine_object(engine, object)->parent != UNITY_NONE) {
        object = engine_object(engine, object)->parent;
    }
    return transform_of(engine,
                        call->variant == 1 ? object : engine_object(engine, object)->parent);
}

static UdonValue set_parent(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = api_object(call, 0);
    const uint32_t parent = api_object_or_none(call, 1);
    UdonVec pose[3];
    if (hierarchy_depth(engine, parent) > HIERARCHY_DEPTH_MAX) {
        udon_unsupported(call, "the hierarchy would be over %d deep", HIERARCHY_DEPTH_MAX);
    }
    for (PosePart part = POSE_POSITION; part <= POSE_SCALE; part++) {
        pose[part] = pose_world(engine, object, part);
    }
    hierarchy_set_parent(engine, object, parent);
    for (PosePart part = 0; part <= POSE_SCALE && (call->count < 3 || call->args[2].integer);
         part++) {
        pose_set_world(engine, object, part, pose[part]);
    }
    hierarchy_refresh(engine, object);
    return api_resume(call);
}

static UdonValue get_child(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const LinkedObject *object = engine_object(engine, api_object(call, 0));
    if (object->is_placeholder) {
        udon_unsupported(call, "the children of %s could not be read", object->path);
    }
    if (call->count == 1) {
        return udon_int(object->children.count);
    }
    if ((uint64_t)call->args[1].integer >= object->children.count) {
        udon_throw(call, "UnityException", "%s has no child %lld", object->path,
                   (long long)call->args[1].integer);
    }
    return transform_of(engine, object->children.items[call->args[1].integer]);
}

static UdonValue get_sibling_index(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const uint32_t object = api_object(call, 0);
    const uint32_t parent = engine_object(engine, object)->parent;
    const UnityIndexes *siblings = parent != UNITY_NONE
                                       ? &engine_object(engine, parent)->children
                                       : &engine->world->files.items[0]->scene->roots;
    uint32_t index = 0;
    while (index < siblings->count && siblings->items[index] != object) {
        index++;
    }
    return udon_int(index);
}

static UdonValue set_sibling_index(UdonCall *call) {
    hierarchy_set_sibling_index(caller_engine(call), api_object(call, 0),
                                call->count > 1 ? call->args[1].integer : -call->variant);
    return udon_null();
}

static UdonValue is_child_of(UdonCall *call) {
    const uint32_t ancestor = api_object(call, 1);
    uint32_t object = api_object(call, 0);
    while (object != UNITY_NONE && object != ancestor) {
        object = engine_object(caller_engine(call), object)->parent;
    }
    return udon_bool(object != UNITY_NONE);
}

bool api_transforms(UdonExtern *external) {
    static const UdonMethod methods[] = {
        {"get_position get_rotation get_lossyScale get_eulerAngles get_localPosition "
         "get_localRotation get_localScale get_localEulerAngles",
         ".", get_pose},
        {"set_position set_rotation - set_eulerAngles set_localPosition set_localRotation "
         "set_localScale set_localEulerAngles",
         ".3|.q", set_pose},
        {"MovePosition MoveRotation", ".3|.q", set_pose},
        {"SetPositionAndRotation SetLocalPositionAndRotation", ".3q", set_both},
        {"GetPositionAndRotation GetLocalPositionAndRotation", ".3&q&", get_both},
        {"get_right get_up get_forward", ".", get_axis},
        {"TransformPoint TransformVector TransformDirection InverseTransformPoint "
         "InverseTransformVector InverseTransformDirection",
         ".3|.fff", convert},
        {"Translate", ".3?e|.fff?e", translate},
        {"Rotate", ".3?e|.fff?e|.3f?e", rotate},
        {"RotateAround", ".33f", rotate_around},
        {"LookAt set_forward", ".3?3|.e?3", look_at},
        {"get_parent get_root", ".", get_ancestor},
        {"SetParent set_parent", ".e?b", set_parent},
        {"GetChild get_childCount", ".?i", get_child},
        {"GetSiblingIndex", ".", get_sibling_index},
        {"SetAsFirstSibling SetAsLastSibling SetSiblingIndex", ".?i", set_sibling_index},
        {"IsChildOf", ".e", is_child_of}};
    return api_owner_is(external,
                        "UnityEngineTransform UnityEngineRectTransform UnityEngineRigidbody") &&
           UDON_BIND(external, methods);
}
