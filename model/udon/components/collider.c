#include "model/udon/components/collider.h"

#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"

#include <math.h>

#define UNKNOWN_SHAPE_RADIUS 0.01

typedef struct Colliders {
    UnityIndexes list; // Among the engine's first `sorted_count` components.
    uint32_t sorted_count;
} Colliders;

typedef enum Form {
    FORM_OTHER = -1,
    FORM_BOX,
    FORM_SPHERE,
    FORM_CAPSULE
} Form;

// In the space of the collider's object.
typedef struct Measures {
    Form form;
    UdonVec size;
    double radius;
    double height;
    uint64_t axis;
} Measures;

static Form form_of(const SavedComponent *saved) {
    return (Form)udon_word_index("BoxCollider SphereCollider CapsuleCollider", saved->name);
}

static void give_size(Solid *solid, const Measures *measures, UdonVec scale) {
    scale = (UdonVec){{fabs(scale.x), fabs(scale.y), fabs(scale.z), 0}};
    if (measures->form == FORM_BOX) {
        for (uint32_t i = 0; i < 3; i++) {
            solid->extents.at[i] = fabs(measures->size.at[i]) * scale.at[i] / 2;
        }
    } else if (measures->form == FORM_SPHERE) {
        solid->radius = fabs(measures->radius) * fmax(scale.x, fmax(scale.y, scale.z));
    } else if (measures->form == FORM_CAPSULE) {
        const uint64_t axis = measures->axis % 3;
        solid->radius =
            fabs(measures->radius) * fmax(scale.at[(axis + 1) % 3], scale.at[(axis + 2) % 3]);
        solid->extents.at[axis] =
            fmax(0, fabs(measures->height) * scale.at[axis] / 2 - solid->radius);
    }
}

bool collider_solid(Engine *engine, uint32_t collider, Solid *solid) {
    const LinkedComponent *component = engine_component(engine, collider);
    const uint32_t object = component->object;
    Measures measures = {.form = form_of(component->saved)};
    if (measures.form == FORM_OTHER) {
        return false;
    }
    if (measures.form == FORM_BOX) {
        measures.size = udon_vec(member_value(engine, collider, "size", UDON_VECTOR3));
    } else {
        measures.radius = member_value(engine, collider, "radius", UDON_SINGLE).single;
    }
    if (measures.form == FORM_CAPSULE) {
        measures.height = member_value(engine, collider, "height", UDON_SINGLE).single;
        measures.axis = member_value(engine, collider, "direction", UDON_INT32).bits[0];
    }
    const UdonVec centre = udon_vec(member_value(engine, collider, "center", UDON_VECTOR3));
    *solid = (Solid){.centre = pose_to_world(engine, object, centre, true),
                     .rotation = pose_world(engine, object, POSE_ROTATION)};
    give_size(solid, &measures, pose_world(engine, object, POSE_SCALE));
    return true;
}

Solid collider_extent(Engine *engine, uint32_t collider) {
    const uint32_t object = engine_component(engine, collider)->object;
    Solid solid;
    return collider_solid(engine, collider, &solid)
               ? solid
               : solid_ball(pose_world(engine, object, POSE_POSITION), UNKNOWN_SHAPE_RADIUS);
}

static UdonVec saved_vector(const UnityProperty *vector) {
    return (UdonVec){
        {unity_float(vector, "x"), unity_float(vector, "y"), unity_float(vector, "z"), 0}};
}

Solid collider_saved_extent(const World *world, uint32_t collider) {
    const LinkedComponent *component = &world->components.items[collider];
    const UnityProperty *saved = component->saved->properties;
    const uint32_t object = component->object;
    const Measures measures = {form_of(component->saved), saved_vector(unity_get(saved, "m_Size")),
                               unity_float(saved, "m_Radius"), unity_float(saved, "m_Height"),
                               (uint64_t)unity_integer(saved, "m_Direction")};
    if (measures.form == FORM_OTHER) {
        return solid_ball(pose_saved(world, object, POSE_POSITION), UNKNOWN_SHAPE_RADIUS);
    }
    Solid solid = {.centre =
                       pose_saved_point(world, object, saved_vector(unity_get(saved, "m_Center"))),
                   .rotation = pose_saved(world, object, POSE_ROTATION)};
    give_size(&solid, &measures, pose_saved(world, object, POSE_SCALE));
    return solid;
}

uint32_t collider_body(const Engine *engine, uint32_t collider) {
    for (uint32_t object = engine_component(engine, collider)->object; object != UNITY_NONE;
         object = engine_object(engine, object)->parent) {
        const uint32_t body = engine_find_named(engine, object, "Rigidbody");
        if (body != UNITY_NONE) {
            return body;
        }
    }
    return UNITY_NONE;
}

bool collider_is_live(const Engine *engine, uint32_t collider) {
    return engine_is_enabled(engine, collider) &&
           engine_is_active(engine, engine_component(engine, collider)->object);
}

bool component_is_collider(const LinkedComponent *component) {
    return udon_derives_from(component->type, "UnityEngineCollider");
}

static bool is_collider(const Engine *engine, uint32_t component) {
    return component_is_collider(engine_component(engine, component));
}

uint32_t collider_on(Engine *engine, uint32_t object, bool prefers_trigger) {
    const LinkedObject *linked = engine_object(engine, object);
    uint32_t found = UNITY_NONE;
    for (uint32_t i = linked->components.count; i-- > 0;) {
        const uint32_t component = linked->components.items[i];
        if (engine_is_enabled(engine, component) && is_collider(engine, component) &&
            (found == UNITY_NONE ||
             member_flag(engine, component, "isTrigger") == prefers_trigger)) {
            found = component;
        }
    }
    for (uint32_t i = 0; i < linked->children.count && found == UNITY_NONE; i++) {
        const uint32_t child = linked->children.items[i];
        if (engine_object(engine, child)->is_active) {
            found = collider_on(engine, child, prefers_trigger);
        }
    }
    return found;
}

const UnityIndexes *colliders_all(Engine *engine) {
    Colliders *colliders = engine_class_state(engine, &collider_class);
    for (; colliders->sorted_count < engine->components.count; colliders->sorted_count++) {
        if (is_collider(engine, colliders->sorted_count)) {
            US_PUSH(engine->arena, colliders->list, colliders->sorted_count);
        }
    }
    return &colliders->list;
}

// A model may have colliders that the simulator has not read.
static bool has_collider(Engine *engine, uint32_t index, bool as_trigger) {
    const LinkedObject *object = engine_object(engine, index);
    bool found = object->absence != 0 && !as_trigger;
    for (uint32_t i = 0; i < object->components.count && !found; i++) {
        const uint32_t component = object->components.items[i];
        found = engine_is_enabled(engine, component) && is_collider(engine, component) &&
                (!as_trigger || member_flag(engine, component, "isTrigger"));
    }
    for (uint32_t i = 0; i < object->children.count && !found && !as_trigger; i++) {
        const uint32_t child = object->children.items[i];
        found = engine_object(engine, child)->is_active && has_collider(engine, child, false);
    }
    return found;
}

const char *collider_obstacle(Engine *engine, uint32_t object, bool as_trigger) {
    const char *obstacle = out_of_sight(engine, object);
    if (obstacle == NULL && !has_collider(engine, object, as_trigger)) {
        return as_trigger ? "it has no enabled trigger" : "it has no enabled collider";
    }
    return obstacle;
}

UdonValue bounds_value(UsArena *arena, const Solid *box) {
    float floats[6];
    for (uint32_t i = 0; i < 3; i++) {
        floats[i] = udon_round(box->centre.at[i]);
        floats[3 + i] = udon_round(box->extents.at[i]);
    }
    return udon_box(arena, UDON_BOUNDS, floats, US_COUNT(floats));
}

UdonValue raycast_hit_value(Engine *engine, uint32_t collider, Contact contact) {
    const uint32_t body = collider_body(engine, collider);
    const uint32_t object = engine_component(engine, body != UNITY_NONE ? body : collider)->object;
    const Member members[] = {
        {member_key("point"), udon_vector3(contact.point)},
        {member_key("normal"), udon_vector3(contact.normal)},
        {member_key("distance"), udon_single(contact.distance)},
        {member_key("collider"), component_handle(collider)},
        {member_key("rigidbody"), component_handle(body)},
        {member_key("transform"), component_handle(engine_object(engine, object)->transform)}};
    return engine_new_object(engine, NULL, members, US_COUNT(members));
}

static Solid own_solid(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t collider = arg_component(call, 0);
    Solid solid;
    if (!collider_is_live(engine, collider) || !collider_solid(engine, collider, &solid)) {
        udon_cannot_answer(call, "only an enabled box, sphere or capsule has a shape here");
    }
    return solid;
}

// A ray passes out of what it starts in.
static UdonValue raycast(UdonCall *call) {
    const Solid solid = own_solid(call);
    const Solid start = solid_ball(udon_vec3_at(call->args[1].boxed), 0);
    const UdonVec direction = udon_vec_normalized(udon_vec3_at(call->args[1].boxed + 3));
    Contact contact;
    const bool hits = !solids_overlap(&start, &solid) &&
                      solid_sweep(start, direction, &solid, &contact) &&
                      contact.distance <= call->args[3].single;
    udon_set(call, 2,
             hits ? raycast_hit_value(caller_engine(call), arg_component(call, 0), contact)
                  : udon_null());
    return udon_bool(hits);
}

static UdonValue closest_point(UdonCall *call) {
    const Solid solid = own_solid(call);
    return udon_vector3(solid_closest_point(&solid, udon_vec(call->args[1])));
}

static UdonValue closest_point_on_bounds(UdonCall *call) {
    const Solid solid = own_solid(call);
    const Solid box = solid_bounds(&solid);
    return udon_vector3(solid_closest_point(&box, udon_vec(call->args[1])));
}

static UdonValue get_bounds(UdonCall *call) {
    const Solid solid = own_solid(call);
    const Solid box = solid_bounds(&solid);
    return bounds_value(call->machine->arena, &box);
}

static UdonValue attached_body(UdonCall *call) {
    return component_handle(collider_body(caller_engine(call), arg_component(call, 0)));
}

static UdonValue reshape(UdonCall *call) {
    pose_note_change(caller_engine(call), arg_object(call, 0));
    return set_member(call);
}

// clang-format off
#define SHAPE_ROWS(name) GETTER_ROW(name, .variant = AS_SAVED), {"set_" name, ".o", .run = reshape, .effects = UDON_SETS}
// clang-format on

static const UdonRow rows[] = {
    {"Raycast", ".re&f>b", .run = raycast, .effects = UDON_READS},
    {"ClosestPoint", ".3", .run = closest_point, .effects = UDON_READS},
    {"ClosestPointOnBounds", ".3", .run = closest_point_on_bounds, .effects = UDON_READS},
    {"get_bounds", ".", .run = get_bounds, .effects = UDON_READS},
    {"get_attachedRigidbody", ".", .run = attached_body},
    SHAPE_ROWS("isTrigger"),
    SHAPE_ROWS("center"),
    SHAPE_ROWS("size"),
    SHAPE_ROWS("radius"),
    SHAPE_ROWS("height"),
    SHAPE_ROWS("direction"),
    PROPERTY_ROWS("convex"),
    PROPERTY_ROWS("includeLayers"),
    PROPERTY_ROWS("excludeLayers"),
    PROPERTY_ROWS("contactOffset"),
    PROPERTY_ROWS_WITH("sharedMesh", .data = "m_Mesh"),
};

static const UdonRow hit_rows[] = {STRUCT_ROW("point"),     STRUCT_ROW("normal"),
                                   STRUCT_ROW("distance"),  STRUCT_ROW("collider"),
                                   STRUCT_ROW("rigidbody"), STRUCT_ROW("transform")};

static const UdonTable externs[] = {
    {"UnityEngineCollider", UDON_ROWS(rows)}, {"UnityEngineRaycastHit", UDON_ROWS(hit_rows)}, {0}};

const ComponentClass collider_class = {"Collider", externs, .state_size = sizeof(Colliders)};
