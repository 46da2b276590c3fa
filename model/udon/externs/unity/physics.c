// Physics queries, answered from the scene's boxes, spheres and capsules where they now stand.
// Meshes and avatars are never hit and nothing ever falls, so each answer counts as a guess.
#include "model/udon/engine/arguments.h"

#include "model/udon/components/solids.h"
#include "model/udon/engine/members.h"

#include <math.h>

#define DEFAULT_LAYERS (~UINT32_C(4)) // All but Ignore Raycast.

// The overloads differ in what they leave out, so arguments are told apart by type and order.
typedef struct Query {
    UdonCall *call;
    UdonVec vectors[3];
    double numbers[2];
    uint32_t vector_count;
    uint32_t number_count;
    UdonVec rotation;
    uint32_t layers;
    bool ignores_triggers;
    uint32_t out; // The argument that takes the hit or the results, or 0.

    Solid probe;
    bool is_cast;
    bool is_ray;
    bool wants_all;
    UdonVec direction;
    double reach;
} Query;

typedef struct Hit {
    uint32_t collider;
    Contact contact;
} Hit;

typedef US_LIST(Hit) Hits;

static void add_vector(Query *query, UdonVec vector) {
    if (query->vector_count < US_COUNT(query->vectors)) {
        query->vectors[query->vector_count++] = vector;
    }
}

static void read_argument(Query *query, uint32_t index) {
    enum {
        IGNORE_TRIGGERS = 1
    };
    const UdonParameter *input = &query->call->external->inputs[index];
    const UdonValue value = query->call->args[index];
    const UdonKind kind = input->type->kind;
    if (input->by_reference || kind == UDON_ARRAY) {
        query->out = index;
    } else if (kind == UDON_VECTOR3) {
        add_vector(query, udon_vec(value));
    } else if (kind == UDON_RAY) {
        add_vector(query, udon_vec3_at(value.boxed));
        add_vector(query, udon_vec3_at(value.boxed + 3));
    } else if (kind == UDON_SINGLE && query->number_count < US_COUNT(query->numbers)) {
        query->numbers[query->number_count++] = value.single;
    } else if (kind == UDON_QUATERNION) {
        query->rotation = udon_vec(value);
    } else if (kind == UDON_INT32) {
        query->layers = (uint32_t)value.integer;
    } else {
        query->ignores_triggers = value.integer == IGNORE_TRIGGERS;
    }
}

static void aim(Query *query, const char *method) {
    const UdonVec *vectors = query->vectors;
    const bool is_capsule = strstr(method, "Capsule") != NULL;
    const bool is_round = is_capsule || strstr(method, "Sphere") != NULL;
    const bool is_box = strstr(method, "Box") != NULL;
    query->probe = solid_capsule(vectors[0], vectors[is_capsule], is_round ? query->numbers[0] : 0);
    if (is_box) {
        query->probe.rotation = query->rotation;
        query->probe.extents =
            (UdonVec){{fabs(vectors[1].x), fabs(vectors[1].y), fabs(vectors[1].z), 0}};
    }
    query->is_ray = !is_round && !is_box;
    query->is_cast = query->is_ray || strstr(method, "Cast") != NULL;
    query->direction = vectors[is_box || is_capsule ? 2 : 1];
    query->reach = query->number_count > is_round ? query->numbers[is_round] : HUGE_VAL;
    if (us_same(method, "Linecast")) {
        query->direction = udon_vec_add(vectors[1], vectors[0], -1);
        query->reach = udon_vec_length(query->direction);
    }
    query->direction = udon_vec_normalized(query->direction);
}

static Query read_query(UdonCall *call) {
    Query query = {.call = call,
                   .rotation = {{0, 0, 0, 1}},
                   .layers = DEFAULT_LAYERS,
                   .wants_all = call->external->result->kind != UDON_BOOLEAN};
    for (uint32_t i = call->external->has_instance; i < call->count; i++) {
        read_argument(&query, i);
    }
    aim(&query, call->external->method);
    return query;
}

// A cast passes out of what it starts in, unless it has a volume and lists all that it hits.
static bool touches(const Query *query, const Solid *solid, Contact *contact) {
    if (solids_overlap(&query->probe, solid)) {
        *contact = (Contact){.normal = udon_vec_scale(query->direction, -1)};
        return !query->is_cast || (query->wants_all && !query->is_ray);
    }
    return query->is_cast && solid_sweep(query->probe, query->direction, solid, contact) &&
           contact->distance <= query->reach;
}

static bool is_solid(const Engine *engine, uint32_t collider) {
    return engine_is_enabled(engine, collider) &&
           engine_is_active(engine, engine_component(engine, collider)->object);
}

static bool is_candidate(const Query *query, Engine *engine, uint32_t collider) {
    const uint32_t layer = engine_object(engine, engine_component(engine, collider)->object)->layer;
    return (query->layers >> layer % 32 & 1) != 0 && is_solid(engine, collider) &&
           !(query->ignores_triggers &&
             member_value(engine, collider, "isTrigger", UDON_BOOLEAN).integer);
}

// Nearest first.
static Hits find_hits(const Query *query) {
    Engine *engine = caller_engine(query->call);
    const UnityIndexes *colliders = solids_colliders(engine);
    Hits hits = {0};
    udon_charge(query->call, colliders->count);
    for (uint32_t i = 0; i < colliders->count; i++) {
        Hit hit = {.collider = colliders->items[i]};
        Solid solid;
        if (is_candidate(query, engine, hit.collider) &&
            solid_of_collider(engine, hit.collider, &solid) &&
            touches(query, &solid, &hit.contact)) {
            US_PUSH(engine->arena, hits, hit);
            uint32_t at = hits.count - 1;
            for (; at > 0 && hits.items[at - 1].contact.distance > hit.contact.distance; at--) {
                hits.items[at] = hits.items[at - 1];
            }
            hits.items[at] = hit;
        }
    }
    return hits;
}

static UdonValue raycast_hit(Engine *engine, const Hit *hit) {
    const uint32_t body = solids_body(engine, hit->collider);
    const uint32_t object =
        engine_component(engine, body != UNITY_NONE ? body : hit->collider)->object;
    const Member members[] = {
        {member_key("point"), udon_vector3(hit->contact.point)},
        {member_key("normal"), udon_vector3(hit->contact.normal)},
        {member_key("distance"), udon_single(hit->contact.distance)},
        {member_key("collider"), component_handle(hit->collider)},
        {member_key("rigidbody"), component_handle(body)},
        {member_key("transform"), component_handle(engine_object(engine, object)->transform)}};
    return engine_new_record(engine, members, US_COUNT(members));
}

// A RaycastHit that was never filled in is null or opaque here, and all zero in Unity.
static UdonValue hit_member(UdonCall *call) {
    const uint64_t key = member_key(call->external->method + strlen("get_"));
    const UdonValue *member = handle_kind(call->args[0]) == HANDLE_RUNTIME
                                  ? member_find(caller_engine(call), call->args[0], key)
                                  : NULL;
    return member != NULL ? *member : udon_default(call->external->result);
}

static UdonValue first_hit(const Query *query, const Hit *hit) {
    if (query->out != 0) {
        udon_set(query->call, query->out,
                 hit != NULL ? raycast_hit(caller_engine(query->call), hit) : udon_null());
    }
    return udon_bool(hit != NULL);
}

static UdonValue ask_world(UdonCall *call) {
    const Query query = read_query(call);
    gaps_guess(api_caller(call), "a physics query that sees no meshes, avatars or motion");
    const Hits hits = find_hits(&query);
    if (!query.wants_all) {
        return first_hit(&query, hits.count > 0 ? hits.items : NULL);
    }
    if ((query.out != 0 ? call->external->inputs[query.out].type : call->external->result)->kind !=
        UDON_ARRAY) {
        udon_unsupported(call, "it has no array for its results");
    }
    const UdonValue array = query.out != 0
                                ? udon_required(call, query.out)
                                : udon_new_array(call, call->external->result, hits.count);
    const int64_t count = us_earlier(hits.count, array.array.length);
    for (int64_t i = 0; i < count; i++) {
        udon_array_set(array, i,
                       query.is_cast ? raycast_hit(caller_engine(call), &hits.items[i])
                                     : component_handle(hits.items[i].collider));
    }
    return query.out != 0 ? udon_int(count) : array;
}

static Solid own_solid(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t collider = api_component(call, 0);
    Solid solid;
    api_readable_holder(call);
    if (!is_solid(engine, collider) || !solid_of_collider(engine, collider, &solid)) {
        udon_unsupported(call, "only an enabled box, sphere or capsule has a shape here");
    }
    return solid;
}

static UdonValue ask_collider(UdonCall *call) {
    const Query query = read_query(call);
    const Solid solid = own_solid(call);
    Hit hit = {.collider = api_component(call, 0)};
    return first_hit(&query, touches(&query, &solid, &hit.contact) ? &hit : NULL);
}

static UdonValue closest_point(UdonCall *call) {
    const Solid solid = own_solid(call);
    const Solid shape = call->variant == 0 ? solid : solid_bounds(&solid);
    return udon_vector3(solid_closest_point(&shape, udon_vec(call->args[1])));
}

static UdonValue bounds(UdonCall *call) {
    const Solid solid = own_solid(call);
    const Solid box = solid_bounds(&solid);
    float floats[6];
    for (uint32_t i = 0; i < 3; i++) {
        floats[i] = udon_round(box.centre.at[i]);
        floats[3 + i] = udon_round(box.extents.at[i]);
    }
    return udon_box(call->machine->arena, UDON_BOUNDS, floats, US_COUNT(floats));
}

static UdonValue attached_body(UdonCall *call) {
    return component_handle(solids_body(caller_engine(call), api_component(call, 0)));
}

bool api_physics(UdonExtern *external) {
    static const UdonMethod queries[] = {
        {"Raycast RaycastAll RaycastNonAlloc Linecast SphereCast SphereCastAll SphereCastNonAlloc "
         "CapsuleCast CapsuleCastAll CapsuleCastNonAlloc BoxCast BoxCastAll BoxCastNonAlloc "
         "OverlapSphere OverlapSphereNonAlloc OverlapCapsule OverlapCapsuleNonAlloc OverlapBox "
         "OverlapBoxNonAlloc CheckSphere CheckCapsule CheckBox",
         "o*>o", ask_world}};
    static const UdonMethod hits[] = {
        {"get_point get_normal get_distance get_collider get_rigidbody get_transform", ".>o",
         hit_member}};
    static const UdonMethod colliders[] = {
        {"Raycast", ".re&f>b", ask_collider},
        {"ClosestPoint ClosestPointOnBounds", ".3", closest_point},
        {"get_bounds", ".", bounds},
        {"get_attachedRigidbody", ".", attached_body}};
    return (api_owner_is(external, "UnityEnginePhysics") && UDON_BIND(external, queries)) ||
           (api_owner_is(external, "UnityEngineRaycastHit") && UDON_BIND(external, hits)) ||
           (us_ends_with(external->owner->name, "Collider") && UDON_BIND(external, colliders));
}
