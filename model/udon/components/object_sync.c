#include "model/udon/components/object_sync.h"

#include "model/udon/components/pickup.h"
#include "model/udon/components/rigidbody.h"
#include "model/udon/engine/layout.h"
#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"
#include "model/udon/link/wire.h"

enum {
    FIELD_POSITION,
    FIELD_ROTATION,
    FIELD_CARRIED, // Where the platform had a pickup then; a later carry outdoes the pose.
    FIELD_IS_MOVED,
    FIELD_COUNT
};

typedef struct ObjectSync {
    bool is_taking_pose; // From a packet, so it is not to be published.
} ObjectSync;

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
    ObjectSync *sync = engine_class_state(engine, &object_sync_class);
    sync->is_taking_pose = true;
    pose_set_world(engine, object, POSE_POSITION, field_vector(self, FIELD_POSITION));
    pose_set_world(engine, object, POSE_ROTATION, field_vector(self, FIELD_ROTATION));
    sync->is_taking_pose = false;
    pickup_set_followed(engine, object,
                        (UsVector3){(float)carried.x, (float)carried.y, (float)carried.z});
}

static const UsScript *new_script(World *world) {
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

static void publish(Engine *engine, uint32_t object) {
    const ObjectSync *sync = engine_class_state(engine, &object_sync_class);
    UsBehaviour *self = us_behaviour(engine->client, engine_object(engine, object)->pose_placement);
    if (sync->is_taking_pose || !us_is_owner(self)) {
        return;
    }
    const UsVector3 carried = pickup_followed(engine, object);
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

// Before there was a component for it, an UdonBehaviour had a switch.
bool object_sync_is_on(const World *world, uint32_t object) {
    const UnityIndexes *components = &world->objects.items[object].components;
    bool is_on = false;
    for (uint32_t i = 0; i < components->count; i++) {
        const LinkedComponent *component = &world->components.items[components->items[i]];
        is_on |= component->saved->kind == UNITY_KIND_OBJECT_SYNC ||
                 (component->behaviour != UNITY_NONE &&
                  unity_flag(component->saved->properties, "SynchronizePosition"));
    }
    return is_on;
}

static void place_object(Planner *planner, uint32_t object) {
    World *world = planner->world;
    if (!object_sync_is_on(world, object)) {
        return;
    }
    planner->is_owned = true;
    if ((world->needs & NEEDS_POSE_SYNC) != 0) {
        world->objects.items[object].pose_watcher = &object_sync_class;
        world->objects.items[object].pose_placement = layout_place(planner, new_script(world));
    }
}

static UdonValue respawn(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = arg_object(call, 0);
    const Pose *home =
        &engine->world->objects.items[engine_own_object(engine, object)->origin].local;
    pose_set_local(engine, object, POSE_POSITION, pose_part(home, POSE_POSITION));
    pose_set_local(engine, object, POSE_ROTATION, pose_part(home, POSE_ROTATION));
    return udon_null();
}

static UdonValue teleport(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = arg_object(call, 0);
    const uint32_t target = arg_object(call, 1);
    pose_set_world(engine, object, POSE_POSITION, pose_world(engine, target, POSE_POSITION));
    pose_set_world(engine, object, POSE_ROTATION, pose_world(engine, target, POSE_ROTATION));
    return udon_null();
}

// The row's data names a property of the rigidbody beside it.
static UdonValue set_on_body(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t body = engine_find_named(engine, arg_object(call, 0), "Rigidbody");
    if (body != UNITY_NONE) {
        member_set(engine, component_handle(body), member_key(call->external->row->data),
                   call->args[1]);
    }
    return udon_null();
}

static const UdonCaveat only_when_moved = {UDON_APPROXIMATE, "object sync",
                                           .text =
                                               "a pose travels only when a player carries or "
                                               "throws the object, or its owner's script moves it"};

#define MOVES .effects = UDON_SETS, .caveat = &only_when_moved, .needs = NEEDS_POSE_SYNC
#define SETS_BODY(property) .effects = UDON_SETS, .caveat = &no_physics, .data = (property)

static const UdonRow rows[] = {
    {"Respawn", ".", .run = respawn, MOVES},
    {"TeleportTo", ".e", .run = teleport, MOVES},
    {"SetKinematic", ".b", .run = set_on_body, SETS_BODY("isKinematic")},
    {"SetGravity", ".b", .run = set_on_body, SETS_BODY("useGravity")},
    INERT_ROW("FlagDiscontinuity", "."),
    PROPERTY_ROWS("AllowCollisionOwnershipTransfer"),
};

static const UdonTable externs[] = {{"VRCSDK3ComponentsVRCObjectSync", UDON_ROWS(rows)}, {0}};

const ComponentClass object_sync_class = {"VRCObjectSync", externs, .place_object = place_object,
                                          .state_size = sizeof(ObjectSync),
                                          .after_pose_is_set = publish};
