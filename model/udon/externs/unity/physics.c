// Physics queries, answered from the scene's boxes, spheres and capsules where they now stand.
// Meshes and avatars are never hit and nothing ever falls, so each answer is only a guess.
#include "model/udon/externs/scene.h"

#include "model/udon/components/collider.h"
#include "model/udon/components/overlap.h"
#include "model/udon/engine/members.h"

#include <math.h>

#define DEFAULT_LAYERS (~UINT32_C(4)) // All but Ignore Raycast.

// A row's variant is one shape, and one way to use it.
typedef enum QueryKind {
    QUERY_RAY = 0,
    QUERY_LINE = 1,
    QUERY_SPHERE = 2,
    QUERY_CAPSULE = 3,
    QUERY_BOX = 4,
    QUERY_SHAPE_BITS = 7,
    QUERY_CAST = 8 // It moves along a direction. If not, it finds what it overlaps.
} QueryKind;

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

static void aim(Query *query, int32_t kind) {
    const UdonVec *vectors = query->vectors;
    const int32_t shape = kind & QUERY_SHAPE_BITS;
    const bool is_capsule = shape == QUERY_CAPSULE;
    const bool is_round = is_capsule || shape == QUERY_SPHERE;
    const bool is_box = shape == QUERY_BOX;
    query->probe = solid_capsule(vectors[0], vectors[is_capsule], is_round ? query->numbers[0] : 0);
    if (is_box) {
        query->probe.rotation = query->rotation;
        query->probe.extents =
            (UdonVec){{fabs(vectors[1].x), fabs(vectors[1].y), fabs(vectors[1].z), 0}};
    }
    query->is_ray = !is_round && !is_box;
    query->is_cast = (kind & QUERY_CAST) != 0;
    query->direction = vectors[is_box || is_capsule ? 2 : 1];
    query->reach = query->number_count > is_round ? query->numbers[is_round] : HUGE_VAL;
    if (shape == QUERY_LINE) {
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
    for (uint32_t i = 0; i < call->count; i++) {
        read_argument(&query, i);
    }
    aim(&query, call->variant);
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

static bool is_candidate(const Query *query, Engine *engine, uint32_t collider) {
    const uint32_t layer = engine_object(engine, engine_component(engine, collider)->object)->layer;
    return (query->layers >> layer % 32 & 1) != 0 && collider_is_live(engine, collider) &&
           !(query->ignores_triggers && member_flag(engine, collider, "isTrigger"));
}

// Nearest first.
static Hits find_hits(const Query *query) {
    Engine *engine = caller_engine(query->call);
    const UnityIndexes *colliders = colliders_all(engine);
    Hits hits = {0};
    udon_charge(query->call, colliders->count);
    for (uint32_t i = 0; i < colliders->count; i++) {
        Hit hit = {.collider = colliders->items[i]};
        Solid solid;
        if (is_candidate(query, engine, hit.collider) &&
            collider_solid(engine, hit.collider, &solid) && touches(query, &solid, &hit.contact)) {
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

static UdonValue first_hit(const Query *query, const Hit *hit) {
    if (query->out != 0) {
        udon_set(query->call, query->out,
                 hit != NULL
                     ? raycast_hit_value(caller_engine(query->call), hit->collider, hit->contact)
                     : udon_null());
    }
    return udon_bool(hit != NULL);
}

static UdonValue ask_world(UdonCall *call) {
    const Query query = read_query(call);
    udon_guess(call, "a query sees no meshes or avatars, and nothing falls");
    const Hits hits = find_hits(&query);
    if (!query.wants_all) {
        return first_hit(&query, hits.count > 0 ? hits.items : NULL);
    }
    if ((query.out != 0 ? call->external->inputs[query.out].type : call->external->result)->kind !=
        UDON_ARRAY) {
        udon_cannot_answer(call, "it has no array for its results");
    }
    const UdonValue array = query.out != 0
                                ? udon_required(call, query.out)
                                : udon_new_array(call, call->external->result, hits.count);
    const int64_t count = us_earlier(hits.count, array.array.length);
    for (int64_t i = 0; i < count; i++) {
        udon_array_set(array, i,
                       query.is_cast
                           ? raycast_hit_value(caller_engine(call), hits.items[i].collider,
                                               hits.items[i].contact)
                           : component_handle(hits.items[i].collider));
    }
    return query.out != 0 ? udon_int(count) : array;
}

static UdonValue gravity(UdonCall *call) {
    (void)call;
    return udon_vector(UDON_VECTOR3, 0, -9.81, 0, 0);
}

static UdonValue ignore_collision(UdonCall *call) {
    const uint32_t first = arg_component(call, 0);
    const uint32_t second = arg_component(call, 1);
    overlap_ignore(caller_engine(call), first, second,
                   call->count < 3 || call->args[2].integer != 0);
    return udon_null();
}

static const UdonCaveat simple_shapes = {
    UDON_APPROXIMATE, "physics queries",
    "they find only box, sphere and capsule colliders, and no avatars", .is_plausible = true};

#define QUERY_ROW(name, kind, effects)                                                             \
    { name, "o*>o", ask_world, (kind), (effects), .caveat = &simple_shapes }

static const UdonRow rows[] = {
    QUERY_ROW("Raycast", QUERY_RAY | QUERY_CAST, UDON_READS),
    QUERY_ROW("RaycastAll", QUERY_RAY | QUERY_CAST, UDON_READS),
    QUERY_ROW("RaycastNonAlloc", QUERY_RAY | QUERY_CAST, UDON_WRITES),
    QUERY_ROW("Linecast", QUERY_LINE | QUERY_CAST, UDON_READS),
    QUERY_ROW("SphereCast", QUERY_SPHERE | QUERY_CAST, UDON_READS),
    QUERY_ROW("SphereCastAll", QUERY_SPHERE | QUERY_CAST, UDON_READS),
    QUERY_ROW("SphereCastNonAlloc", QUERY_SPHERE | QUERY_CAST, UDON_WRITES),
    QUERY_ROW("CapsuleCast", QUERY_CAPSULE | QUERY_CAST, UDON_READS),
    QUERY_ROW("CapsuleCastAll", QUERY_CAPSULE | QUERY_CAST, UDON_READS),
    QUERY_ROW("CapsuleCastNonAlloc", QUERY_CAPSULE | QUERY_CAST, UDON_WRITES),
    QUERY_ROW("BoxCast", QUERY_BOX | QUERY_CAST, UDON_READS),
    QUERY_ROW("BoxCastAll", QUERY_BOX | QUERY_CAST, UDON_READS),
    QUERY_ROW("BoxCastNonAlloc", QUERY_BOX | QUERY_CAST, UDON_WRITES),
    QUERY_ROW("CheckSphere", QUERY_SPHERE, UDON_READS),
    QUERY_ROW("OverlapSphere", QUERY_SPHERE, UDON_READS),
    QUERY_ROW("OverlapSphereNonAlloc", QUERY_SPHERE, UDON_WRITES),
    QUERY_ROW("CheckCapsule", QUERY_CAPSULE, UDON_READS),
    QUERY_ROW("OverlapCapsule", QUERY_CAPSULE, UDON_READS),
    QUERY_ROW("OverlapCapsuleNonAlloc", QUERY_CAPSULE, UDON_WRITES),
    QUERY_ROW("CheckBox", QUERY_BOX, UDON_READS),
    QUERY_ROW("OverlapBox", QUERY_BOX, UDON_READS),
    QUERY_ROW("OverlapBoxNonAlloc", QUERY_BOX, UDON_WRITES),
    {"get_gravity", "", .run = gravity},
    INERT_ROW("SyncTransforms", ""),
    {"IgnoreCollision", "ee?b", .run = ignore_collision, .effects = UDON_WRITES},
};

const UdonTable physics_tables[] = {{"UnityEnginePhysics", UDON_ROWS(rows)}, {0}};
