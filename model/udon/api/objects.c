// What every Object, GameObject and Component can do.
#include "model/udon/api/api.h"

#include "model/udon/binding/host.h"
#include "model/udon/scene/graph.h"
#include "model/udon/stage/assets.h"
#include "model/udon/stage/classes.h"

static UdonValue game_object(UdonCall *call) {
    return object_handle(api_object(call, 0));
}

static UdonValue transform(UdonCall *call) {
    return component_handle(view_object(caller_view(call), api_object(call, 0))->transform);
}

static UdonValue get_name(UdonCall *call) {
    const View *view = caller_view(call);
    const StageAsset *asset = stage_asset(view->stage, call->args[0]);
    return udon_from_utf8(view->arena, asset != NULL && asset->name != NULL
                                           ? asset->name
                                           : view_object(view, api_object(call, 0))->name);
}

static UdonValue get_layer(UdonCall *call) {
    return udon_int(view_object(caller_view(call), api_object(call, 0))->layer);
}

static UdonValue set_name_or_layer(UdonCall *call) {
    View *view = caller_view(call);
    StageObject *object = &view_node(view, api_object(call, 0))->object;
    if (call->variant == 0) {
        object->name = api_text(call, 1);
    } else {
        object->layer = (uint32_t)call->args[1].integer;
    }
    view_stir(view);
    return udon_null();
}

static uint32_t object_of_known_activity(UdonCall *call) {
    const View *view = caller_view(call);
    const uint32_t object = api_object(call, 0);
    if (gaps_hide_activity(view, object)) {
        udon_unsupported(call, "a behaviour that is left out switches %s on and off",
                         view_object(view, object)->path);
    }
    return object;
}

static UdonValue is_active(UdonCall *call) {
    const View *view = caller_view(call);
    const uint32_t object = object_of_known_activity(call);
    return udon_bool(call->variant == 0 ? view_object(view, object)->is_active
                                        : view_is_active(view, object));
}

static UdonValue set_active(UdonCall *call) {
    graph_set_active(caller_view(call), api_object(call, 0), call->args[1].integer != 0);
    return api_resume(call);
}

static UdonValue is_enabled(UdonCall *call) {
    const View *view = caller_view(call);
    const uint32_t component = api_component(call, 0);
    const Actor *actor = view_actor(view, component);
    if (gaps_hide_state(view, component) || (actor != NULL && actor_is_left_out(actor))) {
        udon_unsupported(call, "it reads what a behaviour that is left out may have set");
    }
    return udon_bool(view_is_enabled(view, component) && (actor == NULL || !actor->is_halted) &&
                     (call->variant == 0 || view_is_active(view, object_of_known_activity(call))));
}

// A model's own components, which the simulator has not read, only affect sight and physics.
static UdonValue set_enabled(UdonCall *call) {
    if (api_handle(call, 0).handle.kind == HANDLE_MISSING &&
        !api_owner_is(call->external,
                      "VRCUdonCommonInterfacesIUdonEventReceiver VRCUdonUdonBehaviour")) {
        return udon_null();
    }
    graph_set_enabled(caller_view(call), api_component(call, 0), call->args[1].integer != 0);
    return api_resume(call);
}

static UdonValue live_or_null(UdonCall *call, uint32_t index) {
    return view_is_valid(caller_view(call), call->args[index]) ? call->args[index] : udon_null();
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
    View *view = caller_view(call);
    udon_required(call, 0);
    udon_reserve(call, BYTES_PER_COPY);
    const uint32_t copy = graph_clone(view, api_object(call, 0));
    graph_refresh(view, copy);
    return object_handle(copy);
}

// An asset stays, since nothing here could tell that it is gone.
static UdonValue destroy(UdonCall *call) {
    View *view = caller_view(call);
    const UdonValue target = live_or_null(call, 0);
    const HandleKind kind = handle_kind(target);
    const UsTime delay = call->count > 1 ? api_delay(call->args[1].single) : 0;
    if (kind == HANDLE_OBJECT || kind == HANDLE_MISSING) {
        graph_destroy(view, view_object(view, api_object(call, 0))->transform, delay);
    } else if (kind == HANDLE_COMPONENT &&
               view_component(view, target.handle.index)->saved->kind != UNITY_KIND_TRANSFORM) {
        graph_destroy(view, target.handle.index, delay);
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
