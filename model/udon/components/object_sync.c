#include "model/udon/components/object_sync.h"

#include "model/udon/engine/pose.h"
#include "model/udon/link/wire.h"

enum {
    FIELD_POSITION,
    FIELD_ROTATION,
    FIELD_CARRIED, // Where the platform had a pickup then; a later carry outdoes the pose.
    FIELD_IS_MOVED,
    FIELD_COUNT
};

static const UdonKind kinds[FIELD_COUNT] = {UDON_VECTOR3, UDON_QUATERNION, UDON_VECTOR3,
                                            UDON_BOOLEAN};

static UdonVec field_vector(const UsBehaviour *self, uint32_t field) {
    return udon_vec(
        from_wire(us_arena(self->client), &udon_builtin[kinds[field]], self->fields[field]));
}

static void take_pose(UsBehaviour *self) {
    Engine *engine = engine_of(self->client);
    const uint32_t object = engine->world->placed_objects.items[self->object];
    if (self->fields[FIELD_IS_MOVED].integer == 0) {
        return;
    }
    const UdonVec carried = field_vector(self, FIELD_CARRIED);
    engine->is_taking_pose = true;
    pose_set_world(engine, object, POSE_POSITION, field_vector(self, FIELD_POSITION));
    pose_set_world(engine, object, POSE_ROTATION, field_vector(self, FIELD_ROTATION));
    engine->is_taking_pose = false;
    engine_node(engine, object)->carried =
        (UsVector3){(float)carried.x, (float)carried.y, (float)carried.z};
}

const UsScript *object_sync_script(World *world) {
    static const char *const names[FIELD_COUNT] = {"position", "rotation", "carried", "moved"};
    UsField *fields = US_NEW(world->arena, UsField, FIELD_COUNT);
    for (uint32_t i = 0; i < FIELD_COUNT; i++) {
        const UdonType *type = &udon_builtin[kinds[i]];
        fields[i] = (UsField){names[i], to_wire(world->arena, type, udon_default(type))};
    }
    const UsScript script = {"VRCObjectSync", US_SYNC_CONTINUOUS, fields, FIELD_COUNT,
                             .on_deserialization = take_pose};
    return us_copy(world->arena, &script, sizeof script);
}

void object_sync_publish(Engine *engine, uint32_t object) {
    const uint32_t *placement = unity_index_get(&engine->world->pose_syncs, object);
    UsBehaviour *self = placement != NULL ? us_behaviour(engine->client, *placement) : NULL;
    if (self == NULL || engine->is_taking_pose || !us_is_owner(self)) {
        return;
    }
    const UsVector3 carried = engine_node(engine, object)->carried;
    const UdonValue values[FIELD_COUNT] = {
        udon_vector3(pose_world(engine, object, POSE_POSITION)),
        udon_vec_value(UDON_QUATERNION, pose_world(engine, object, POSE_ROTATION)),
        udon_vector(UDON_VECTOR3, carried.x, carried.y, carried.z, 0), udon_bool(true)};
    for (uint32_t i = 0; i < FIELD_COUNT; i++) {
        if (!wire_is_current(values[i].type, values[i], self->fields[i])) {
            us_set_field(self, i, to_wire(engine->arena, values[i].type, values[i]));
        }
    }
}
