#include "model/udon/engine/pose.h"

static UdonVec scaled(UdonVec a, UdonVec b) {
    return (UdonVec){{a.x * b.x, a.y * b.y, a.z * b.z, 0}};
}

// Unity takes the inverse of a zero scale for zero.
static UdonVec unscaled(UdonVec a, UdonVec b) {
    return (UdonVec){
        {b.x != 0 ? a.x / b.x : 0, b.y != 0 ? a.y / b.y : 0, b.z != 0 ? a.z / b.z : 0, 0}};
}

UdonVec pose_part(const Pose *pose, PosePart part) {
    const float *at = part == POSE_POSITION   ? pose->position
                      : part == POSE_ROTATION ? pose->rotation
                                              : pose->scale;
    return (UdonVec){{at[0], at[1], at[2], part == POSE_ROTATION ? at[3] : 0}};
}

void pose_put_part(Pose *pose, PosePart part, UdonVec value) {
    const UdonValue rounded = udon_vec_value(UDON_VECTOR4, value);
    float *at = part == POSE_POSITION   ? pose->position
                : part == POSE_ROTATION ? pose->rotation
                                        : pose->scale;
    memcpy(at, rounded.floats, (part == POSE_ROTATION ? 4 : 3) * sizeof *at);
}

static UdonTopic topic_of(uint32_t object, PosePart part) {
    return udon_hashed_topic((uint64_t)object << 2 | part);
}

UdonVec pose_local(Engine *engine, uint32_t object, PosePart part) {
    udon_depend(&engine->machine.watch, topic_of(object, part));
    const ComponentClass *carrier = engine_object(engine, object)->carrier;
    if (part == POSE_POSITION && carrier != NULL) {
        carrier->before_position_is_read(engine, object);
    }
    return pose_part(&engine_object(engine, object)->local, part);
}

void pose_set_local(Engine *engine, uint32_t object, PosePart part, UdonVec value) {
    const UdonValue old = udon_vec_value(UDON_VECTOR4, pose_local(engine, object, part));
    value.w = part == POSE_ROTATION ? value.w : 0;
    if (!udon_identical(old, udon_vec_value(UDON_VECTOR4, value))) {
        pose_put_part(&engine_own_object(engine, object)->now.local, part, value);
        engine_own_object(engine, object)->moved_by = engine_writer(engine);
        engine_change(engine, topic_of(object, part));
        pose_note_change(engine, object);
        const ComponentClass *watcher = engine_object(engine, object)->pose_watcher;
        if (part != POSE_SCALE && watcher != NULL) {
            watcher->after_pose_is_set(engine, object);
        }
    }
}

UdonVec pose_to_world(Engine *engine, uint32_t object, UdonVec vector, bool is_point) {
    for (; object != UNITY_NONE; object = engine_object(engine, object)->parent) {
        vector = udon_quat_rotate(pose_local(engine, object, POSE_ROTATION),
                                  scaled(vector, pose_local(engine, object, POSE_SCALE)));
        if (is_point) {
            vector = udon_vec_add(vector, pose_local(engine, object, POSE_POSITION), 1);
        }
    }
    return vector;
}

UdonVec pose_from_world(Engine *engine, uint32_t object, UdonVec vector, bool is_point) {
    if (object == UNITY_NONE) {
        return vector;
    }
    vector = pose_from_world(engine, engine_object(engine, object)->parent, vector, is_point);
    if (is_point) {
        vector = udon_vec_add(vector, pose_local(engine, object, POSE_POSITION), -1);
    }
    const UdonVec back = udon_quat_inverse(pose_local(engine, object, POSE_ROTATION));
    return unscaled(udon_quat_rotate(back, vector), pose_local(engine, object, POSE_SCALE));
}

UdonVec pose_world(Engine *engine, uint32_t object, PosePart part) {
    if (part == POSE_POSITION) {
        return pose_to_world(engine, object, (UdonVec){{0}}, true);
    }
    UdonVec whole = part == POSE_ROTATION ? (UdonVec){{0, 0, 0, 1}} : (UdonVec){{1, 1, 1, 0}};
    for (; object != UNITY_NONE; object = engine_object(engine, object)->parent) {
        const UdonVec local = pose_local(engine, object, part);
        whole = part == POSE_ROTATION ? udon_quat_multiply(local, whole) : scaled(local, whole);
    }
    return whole;
}

void pose_set_world(Engine *engine, uint32_t object, PosePart part, UdonVec value) {
    const uint32_t parent = engine_object(engine, object)->parent;
    if (part == POSE_POSITION) {
        value = pose_from_world(engine, parent, value, true);
    } else if (part == POSE_ROTATION) {
        value = udon_quat_multiply(udon_quat_inverse(pose_world(engine, parent, part)), value);
    } else {
        value = unscaled(value, pose_world(engine, parent, part));
    }
    pose_set_local(engine, object, part, value);
}

UdonVec pose_saved_point(const World *world, uint32_t object, UdonVec point) {
    for (; object != UNITY_NONE; object = world->objects.items[object].parent) {
        const Pose *local = &world->objects.items[object].local;
        point = udon_quat_rotate(pose_part(local, POSE_ROTATION),
                                 scaled(point, pose_part(local, POSE_SCALE)));
        point = udon_vec_add(point, pose_part(local, POSE_POSITION), 1);
    }
    return point;
}

UdonVec pose_saved(const World *world, uint32_t object, PosePart part) {
    if (part == POSE_POSITION) {
        return pose_saved_point(world, object, (UdonVec){{0}});
    }
    UdonVec whole = part == POSE_ROTATION ? (UdonVec){{0, 0, 0, 1}} : (UdonVec){{1, 1, 1, 0}};
    for (; object != UNITY_NONE; object = world->objects.items[object].parent) {
        const UdonVec local = pose_part(&world->objects.items[object].local, part);
        whole = part == POSE_ROTATION ? udon_quat_multiply(local, whole) : scaled(local, whole);
    }
    return whole;
}
