// What every Object, GameObject and Component can do.
#include "model/udon/externs/scene.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/host.h"
#include "model/udon/link/assets.h"

typedef enum Comparison {
    IS_SAME,
    IS_OTHER
} Comparison;

static UdonValue game_object(UdonCall *call) {
    return object_handle(arg_object(call, 0));
}

static UdonValue transform(UdonCall *call) {
    return component_handle(engine_object(caller_engine(call), arg_object(call, 0))->transform);
}

static UdonValue get_name(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const LinkedAsset *asset = world_asset(engine->world, call->args[0]);
    return udon_from_utf8(engine->arena, asset != NULL && asset->name != NULL
                                             ? asset->name
                                             : engine_object(engine, arg_object(call, 0))->name);
}

static UdonValue get_layer(UdonCall *call) {
    return udon_int(engine_object(caller_engine(call), arg_object(call, 0))->layer);
}

static UdonValue set_name(UdonCall *call) {
    Engine *engine = caller_engine(call);
    engine_own_object(engine, arg_object(call, 0))->now.name = arg_text(call, 1);
    engine_stir(engine);
    return udon_null();
}

static UdonValue set_layer(UdonCall *call) {
    Engine *engine = caller_engine(call);
    engine_own_object(engine, arg_object(call, 0))->now.layer = (uint32_t)call->args[1].integer;
    engine_stir(engine);
    return udon_null();
}

static UdonValue is_active_self(UdonCall *call) {
    return udon_bool(engine_object(caller_engine(call), arg_object(call, 0))->is_active);
}

static UdonValue is_active_in_hierarchy(UdonCall *call) {
    return udon_bool(engine_is_active(caller_engine(call), arg_object(call, 0)));
}

static UdonValue set_active(UdonCall *call) {
    hierarchy_set_active(caller_engine(call), arg_object(call, 0), call->args[1].integer != 0);
    return udon_null();
}

static UdonValue is_enabled(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const uint32_t component = arg_component(call, 0);
    const Behaviour *behaviour = engine_behaviour(engine, component);
    return udon_bool(engine_is_enabled(engine, component) &&
                     (behaviour == NULL || !behaviour->is_halted));
}

static UdonValue is_active_and_enabled(UdonCall *call) {
    return udon_bool(is_enabled(call).integer != 0 && is_active_in_hierarchy(call).integer != 0);
}

static UdonValue set_enabled(UdonCall *call) {
    hierarchy_set_enabled(caller_engine(call), arg_component(call, 0), call->args[1].integer != 0);
    return udon_null();
}

static UdonValue live_or_null(UdonCall *call, uint32_t index) {
    return engine_is_valid(caller_engine(call), call->args[index]) ? call->args[index]
                                                                   : udon_null();
}

// All the references into one absent prefab or model look alike here. Two dummies may be one
// object.
static UdonValue compare(UdonCall *call) {
    const UdonValue a = live_or_null(call, 0);
    const UdonValue b = live_or_null(call, 1);
    if (udon_identical(a, b) ? handle_kind(a) == HANDLE_MISSING
                             : udon_kind(a) == UDON_OPAQUE && udon_kind(b) == UDON_OPAQUE) {
        udon_guess(call, "it compares two objects that the simulator could not read");
    }
    return udon_bool(udon_identical(a, b) == (call->variant == IS_SAME));
}

static UdonValue exists(UdonCall *call) {
    return udon_bool(live_or_null(call, 0).type != NULL);
}

static UdonValue instance_id(UdonCall *call) {
    const UdonHandle handle = arg_handle(call, 0).handle;
    if (handle.kind == HANDLE_RUNTIME) {
        udon_cannot_answer(call, "an object that a script made has no number here");
    }
    return udon_int(8 * (int64_t)handle.index + handle.kind);
}

static UdonValue instantiate(UdonCall *call) {
    enum {
        BYTES_PER_COPY = 4096
    };
    Engine *engine = caller_engine(call);
    udon_required(call, 0);
    udon_reserve(call, BYTES_PER_COPY);
    const uint32_t copy = hierarchy_clone(engine, arg_object(call, 0));
    hierarchy_refresh(engine, copy);
    return object_handle(copy);
}

// A transform stands for its object, and cannot go by itself. An asset stays, since nothing here
// could tell that it is gone.
static uint32_t doomed_component(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UdonValue target = live_or_null(call, 0);
    const HandleKind kind = handle_kind(target);
    if (kind == HANDLE_OBJECT || kind == HANDLE_MISSING) {
        return engine_object(engine, arg_object(call, 0))->transform;
    }
    return kind == HANDLE_COMPONENT && engine_component(engine, target.handle.index)->saved->kind !=
                                           UNITY_KIND_TRANSFORM
               ? target.handle.index
               : UNITY_NONE;
}

static UdonValue destroy(UdonCall *call) {
    const uint32_t component = doomed_component(call);
    if (component != UNITY_NONE) {
        hierarchy_destroy(caller_engine(call), component,
                          call->count > 1 ? delay_of(call->args[1].single) : 0);
    }
    return udon_null();
}

static UdonValue destroy_now(UdonCall *call) {
    const uint32_t component = doomed_component(call);
    if (component != UNITY_NONE) {
        hierarchy_destroy_now(caller_engine(call), component);
    }
    return udon_null();
}

static const UdonRow static_rows[] = {
    {"Instantiate", "e", .run = instantiate, .effects = UDON_CALLS, .needs = NEEDS_INSTANTIATE},
    {"Destroy", "e?f", .run = destroy, .effects = UDON_CALLS},
    {"DestroyImmediate", "e?b", .run = destroy_now, .effects = UDON_CALLS},
};

static const UdonRow object_rows[] = {
    {"op_Equality", "ee", compare, .variant = IS_SAME, .effects = UDON_STABLE},
    {"op_Inequality", "ee", compare, .variant = IS_OTHER, .effects = UDON_STABLE},
    {"op_Implicit", "e>b", .run = exists, .effects = UDON_STABLE},
    {"GetInstanceID", ".", .run = instance_id},
    {"GetHashCode", ".", .run = instance_id},
    {"get_name", ".", .run = get_name},
    {"set_name", ".s", .run = set_name, .effects = UDON_SETS},
};

static const UdonRow game_object_rows[] = {
    {"get_layer", ".", .run = get_layer, .effects = UDON_READS},
    {"set_layer", ".i", .run = set_layer, .effects = UDON_SETS},
    {"get_activeSelf", ".", .run = is_active_self, .effects = UDON_READS},
    {"get_activeInHierarchy", ".", .run = is_active_in_hierarchy, .effects = UDON_READS},
    {"SetActive", ".b", .run = set_active, .effects = UDON_SETS},
};

static const UdonRow component_rows[] = {
    {"get_gameObject", ".>e", .run = game_object, .effects = UDON_STABLE},
    {"get_transform", ".>e", .run = transform, .effects = UDON_STABLE},
    {"get_enabled", ".>b", .run = is_enabled, .effects = UDON_READS},
    {"get_isActiveAndEnabled", ".>b", .run = is_active_and_enabled, .effects = UDON_READS},
    {"set_enabled", ".b", .run = set_enabled, .effects = UDON_SETS},
};

// A class that the simulator has never heard of may still be a component.
const UdonTable object_tables[] = {
    {"VRCInstantiate VRCSDKBaseNetworking UnityEngineObject", UDON_ROWS(static_rows)},
    {"UnityEngineObject", UDON_ROWS(object_rows)},
    {"UnityEngineGameObject", UDON_ROWS(game_object_rows)},
    {UDON_ROWS(component_rows), .covers = is_any_host_class},
    {0}};
