// Renderer: its materials, and the box around what it draws.
#include "model/udon/components/collider.h"
#include "model/udon/components/line_renderer.h"

#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"
#include "model/udon/link/presets.h"

#include <math.h>

typedef enum Sharing {
    OWN_COPIES,
    SHARED
} Sharing;

// The renderer's list itself. One that saves none is taken to have one, of unknown contents.
static UdonValue materials_of(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UdonValue renderer = component_handle(arg_component(call, 0));
    const UdonType *list = udon_builtin[UDON_OBJECT].array;
    const UdonValue *set = member_find(engine, renderer, member_key("materials"));
    if (set != NULL && udon_kind(*set) == UDON_ARRAY) {
        return *set;
    }
    UdonValue materials;
    if (!member_get(engine, renderer, member_name("materials"), list, &materials) ||
        udon_kind(materials) != UDON_ARRAY) {
        materials = udon_new_array(call, list, 1);
        udon_array_set(materials, 0, engine_new_object(engine, NULL, NULL, 0));
    }
    member_set(engine, renderer, member_key("materials"), materials);
    return materials;
}

// Asking for `material` rather than `sharedMaterial` gives the renderer a copy of its own.
static UdonValue get_materials(UdonCall *call) {
    const UdonValue materials = materials_of(call);
    const bool wants_all = call->external->result->kind == UDON_ARRAY;
    const int64_t count = wants_all ? materials.array.length : materials.array.length > 0;
    const UdonValue all =
        wants_all ? udon_new_array(call, call->external->result, count) : udon_null();
    for (int64_t i = 0; i < count; i++) {
        UdonValue material = udon_array_get(materials, i);
        if (call->variant == OWN_COPIES && handle_kind(material) != HANDLE_RUNTIME) {
            const UdonValue copy = engine_new_object(caller_engine(call), NULL, NULL, 0);
            ((RuntimeObject *)copy.handle.pointer)->original = material;
            udon_array_set(materials, i, copy);
            material = copy;
        }
        if (!wants_all) {
            return material;
        }
        udon_array_set(all, i, material);
    }
    return all;
}

static UdonValue set_materials(UdonCall *call) {
    if (udon_kind(call->args[1]) == UDON_ARRAY) {
        return store_member(call, member_key("materials"), call->args[1]);
    }
    const UdonValue materials = materials_of(call);
    if (materials.array.length > 0 &&
        !udon_identical(udon_array_get(materials, 0), call->args[1])) {
        udon_array_set(materials, 0, call->args[1]);
        engine_sign(caller_engine(call), arg_component(call, 0));
        engine_stir(caller_engine(call));
    }
    return udon_null();
}

typedef struct Box {
    UdonVec low;
    UdonVec high;
    bool has_points;
} Box;

static void include(Box *box, UdonVec point) {
    for (uint32_t i = 0; i < 3; i++) {
        box->low.at[i] = box->has_points ? fmin(box->low.at[i], point.at[i]) : point.at[i];
        box->high.at[i] = box->has_points ? fmax(box->high.at[i], point.at[i]) : point.at[i];
    }
    box->has_points = true;
}

static void include_corners(Box *box, Engine *engine, uint32_t object, const float *bounds) {
    for (uint32_t corner = 0; corner < 8; corner++) {
        UdonVec point = udon_vec3_at(bounds);
        for (uint32_t i = 0; i < 3; i++) {
            point.at[i] += (corner >> i & 1) != 0 ? bounds[3 + i] : -bounds[3 + i];
        }
        include(box, pose_to_world(engine, object, point, true));
    }
}

// A skinned mesh saves its own box, in the space of its root bone.
static void include_skin(Box *box, Engine *engine, uint32_t renderer) {
    static const char *const keys[] = {"m_Center.x", "m_Center.y", "m_Center.z",
                                       "m_Extent.x", "m_Extent.y", "m_Extent.z"};
    const LinkedComponent *component = engine_component(engine, renderer);
    float bounds[US_COUNT(keys)];
    for (uint32_t i = 0; i < US_COUNT(keys); i++) {
        bounds[i] = unity_float(unity_get(component->saved->properties, "m_AABB"), keys[i]);
    }
    UdonValue bone = udon_null();
    member_get(engine, component_handle(renderer), member_name("rootBone"),
               &udon_builtin[UDON_OBJECT], &bone);
    const bool has_bone = handle_kind(bone) == HANDLE_COMPONENT;
    include_corners(box, engine,
                    engine_component(engine, has_bone ? bone.handle.index : renderer)->object,
                    bounds);
}

static void include_line(Box *box, Engine *engine, uint32_t renderer) {
    const LineRenderer *line = line_renderer_points(engine, renderer);
    const uint32_t object = engine_component(engine, renderer)->object;
    const uint32_t space = member_flag(engine, renderer, "useWorldSpace") ? UNITY_NONE : object;
    for (uint32_t i = 0; i < line->count; i++) {
        const UsVector3 at = line->points[i];
        include(box, pose_to_world(engine, space, (UdonVec){{at.x, at.y, at.z, 0}}, true));
    }
}

// A mesh that is not known, such as a model's, is guessed to be a unit cube.
static void include_mesh(Box *box, UdonCall *call, uint32_t object) {
    static const float cube[] = {0, 0, 0, 0.5F, 0.5F, 0.5F};
    Engine *engine = caller_engine(call);
    const uint32_t filter = engine_find_named(engine, object, "MeshFilter");
    UdonValue mesh = udon_null();
    if (filter != UNITY_NONE) {
        const MemberName name = {"", member_key("sharedMesh"), "m_Mesh"};
        member_get(engine, component_handle(filter), name, &udon_builtin[UDON_OBJECT], &mesh);
    }
    const float *bounds = presets_mesh_bounds(engine->world, mesh);
    if (bounds == NULL) {
        udon_guess(call, "its mesh is in a model, or is not saved as a text asset");
    }
    include_corners(box, engine, object, bounds != NULL ? bounds : cube);
}

static UdonValue get_bounds(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t renderer = arg_component(call, 0);
    const LinkedComponent *component = engine_component(engine, renderer);
    Box box = {0};
    if (us_same(component->saved->name, "SkinnedMeshRenderer")) {
        include_skin(&box, engine, renderer);
    } else if (us_same(component->saved->name, "LineRenderer")) {
        udon_charge(call, line_renderer_points(engine, renderer)->count);
        include_line(&box, engine, renderer);
    } else {
        include_mesh(&box, call, component->object);
    }
    const Solid solid = {.centre = udon_vec_lerp(box.low, box.high, 0.5),
                         .extents = udon_vec_scale(udon_vec_add(box.high, box.low, -1), 0.5)};
    return bounds_value(engine->arena, &solid);
}

static const UdonRow rows[] = {
    {"get_material", ".>o", get_materials, OWN_COPIES, .effects = UDON_READS},
    {"get_materials", ".>o", get_materials, OWN_COPIES, .effects = UDON_READS},
    {"get_sharedMaterial", ".>o", get_materials, SHARED, .effects = UDON_READS},
    {"get_sharedMaterials", ".>o", get_materials, SHARED, .effects = UDON_READS},
    {"set_material", ".o", .run = set_materials, .effects = UDON_SETS},
    {"set_materials", ".o", .run = set_materials, .effects = UDON_SETS},
    {"set_sharedMaterial", ".o", .run = set_materials, .effects = UDON_SETS},
    {"set_sharedMaterials", ".o", .run = set_materials, .effects = UDON_SETS},
    {"get_bounds", ".", .run = get_bounds, .effects = UDON_READS, .needs = NEEDS_MESHES},
    PROPERTY_ROWS("receiveShadows"),
    PROPERTY_ROWS_WITH("shadowCastingMode", .data = "m_CastShadows"),
    PROPERTY_ROWS("sortingOrder"),
    INERT_ROW("GetPropertyBlock", ".*"),
    INERT_ROW("SetPropertyBlock", ".*"),
    INERT_ROW("SetBlendShapeWeight", ".*"),
};

static const UdonRow graphic_rows[] = {
    {"get_material", ".>e", get_materials, SHARED, .effects = UDON_READS},
    {"set_material", ".e", .run = set_materials, .effects = UDON_SETS}};

static const UdonTable externs[] = {{"UnityEngineRenderer", UDON_ROWS(rows)},
                                    {"UnityEngineUIGraphic", UDON_ROWS(graphic_rows)},
                                    {0}};

const ComponentClass renderer_class = {"Renderer", .externs = externs};
