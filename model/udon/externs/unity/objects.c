// What every Object, GameObject and Component can do.
#include "model/udon/engine/arguments.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/host.h"
#include "model/udon/link/assets.h"
#include "model/udon/link/classes.h"

static UdonValue game_object(UdonCall *call) {
    return object_handle(api_object(call, 0));
}

static UdonValue transform(UdonCall *call) {
    return component_handle(engine_object(caller_engine(call), api_object(call, 0))->transform);
}

static UdonValue get_name(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const LinkedAsset *asset = world_asset(engine->world, call->args[0]);
    return udon_from_utf8(engine->arena, asset != NULL && asset->name != NULL
                                             ? asset->name
                                             : engine_object(engine, api_object(call, 0))->name);
}

static UdonValue get_layer(UdonCall *call) {
    return udon_int(engine_object(caller_engine(call), api_object(call, 0))->layer);
}

static UdonValue set_name_or_layer(UdonCall *call) {
    Engine *engine = caller_engine(call);
    LinkedObject *object = &engine_node(engine, api_object(call, 0))->object;
    if (call->variant == 0) {
        object->name = api_text(call, 1);
    } else {
        object->layer = (uint32_t)call->args[1].integer;
    }
    engine_stir(engine);
    return udon_null();
}

static uint32_t object_of_known_activity(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const uint32_t object = api_object(call, 0);
    if (gaps_hide_activity(engine, object)) {
        udon_unsupported(call, "a behaviour that is left out switches %s on and off",
                         engine_object(engine, object)->path);
    }
    return object;
}

static UdonValue is_active(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const uint32_t object = object_of_known_activity(call);
    return udon_bool(call->variant == 0 ? engine_object(engine, object)->is_active
                                        : engine_is_active(engine, object));
}

static UdonValue set_active(UdonCall *call) {
    hierarchy_set_active(caller_engine(call), api_object(call, 0), call->args[1].integer != 0);
    return api_resume(call);
}

static UdonValue is_enabled(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const uint32_t component = api_component(call, 0);
    const Actor *actor = engine_actor(engine, component);
    if (gaps_hide_state(engine, component) || (actor != NULL && actor_is_left_out(actor))) {
        udon_unsupported(call, "it reads what a behaviour that is left out may have set");
    }
    return udon_bool(
        engine_is_enabled(engine, component) && (actor == NULL || !actor->is_halted) &&
        (call->variant == 0 || engine_is_active(engine, object_of_known_activity(call))));
}

// A model's own components, which the simulator has not read, only affect sight and physics.
static UdonValue set_enabled(UdonCall *call) {
    if (api_handle(call, 0).handle.kind == HANDLE_MISSING &&
        !api_owner_is(call->external,
                      "VRCUdonCommonInterfacesIUdonEventReceiver VRCUdonUdonBehaviour")) {
        return udon_null();
    }
    hierarchy_set_enabled(caller_engine(call), api_component(call, 0), call->args[1].integer != 0);
    return api_resume(call);
}

static UdonValue live_or_null(UdonCall *call, uint32_t index) {
    return engine_is_valid(caller_engine(call), call->args[index]) ? call->args[index]
                                                                   : udon_null();
}

static UdonValue compare(UdonCall *call) {
    const UdonValue a = live_or_null(call, 0);
    const UdonValue b = live_or_null(call, 1);
    if (udon_identical(a, b) && (udon_kind(a) == UDON_OPAQUE || handle_kind(a) == HANDLE_MISSING)) {
        udon_unsupported(call, "it compares two objects that the simulator could not read");
    }
    return udon_bool(udon_identical(a, b) == (call->variant == 0));
}

static UdonValue exists(UdonCall *call) {
    return udon_bool(live_or_null(call, 0).type != NULL);
}

static UdonValue instance_id(UdonCall *call) {
    const UdonHandle handle = api_handle(call, 0).handle;
    return udon_int(8 * (int64_t)handle.index + handle.kind);
}

static UdonValue instantiate(UdonCall *call) {
    enum {
        BYTES_PER_COPY = 4096
    };
    Engine *engine = caller_engine(call);
    udon_required(call, 0);
    udon_reserve(call, BYTES_PER_COPY);
    const uint32_t copy = graph_clone(engine, api_object(call, 0));
    hierarchy_refresh(engine, copy);
    return object_handle(copy);
}

// An asset stays, since nothing here could tell that it is gone.
static UdonValue destroy(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UdonValue target = live_or_null(call, 0);
    const HandleKind kind = handle_kind(target);
    const UsTime delay = call->count > 1 ? api_delay(call->args[1].single) : 0;
    if (kind == HANDLE_OBJECT || kind == HANDLE_MISSING) {
        hierarchy_destroy(engine, engine_object(engine, api_object(call, 0))->transform, delay);
    } else if (kind == HANDLE_COMPONENT &&
               engine_component(engine, target.handle.index)->saved->kind != UNITY_KIND_TRANSFORM) {
        hierarchy_destroy(engine, target.handle.index, delay);
    }
    return udon_null();
}

bool api_objects(UdonExtern *external) {
    static const UdonMethod statics[] = {{"Instantiate", "e", instantiate},
                                         {"Destroy", "e?f", destroy}};
    static const UdonMethod any[] = {{"op_Equality op_Inequality", "ee", compare},
                                     {"op_Implicit", "e>b", exists},
                                     {"GetInstanceID GetHashCode", ".", instance_id},
                                     {"get_name", ".", get_name},
                                     {"set_name set_layer", ".s|.i", set_name_or_layer}};
    static const UdonMethod placed[] = {{"get_gameObject", ".", game_object},
                                        {"get_transform get_rectTransform", ".", transform},
                                        {"get_layer", ".", get_layer},
                                        {"get_activeSelf get_activeInHierarchy", ".", is_active},
                                        {"SetActive", ".b", set_active},
                                        {"get_enabled get_isActiveAndEnabled", ".", is_enabled},
                                        {"set_enabled", ".b", set_enabled}};
    if (api_owner_is(external, "VRCInstantiate UnityEngineObject UnityEngineGameObject") &&
        UDON_BIND(external, statics)) {
        return true;
    }
    const bool is_placed =
        class_is_component(external->owner) || api_owner_is(external, "UnityEngineGameObject");
    return (class_role(external->owner) != CLASS_UNKNOWN && UDON_BIND(external, any)) ||
           (is_placed && UDON_BIND(external, placed));
}
