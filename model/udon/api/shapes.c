// What follows from a component's saved shape: a rectangle's size, and whether a
// rigidbody is at rest. Layout groups and physics never run.
#include "model/udon/api/api.h"

#include "model/udon/externs/geometry.h"
#include "model/udon/scene/stored.h"

static UdonVec saved_vector(View *view, uint32_t component, const char *name, UdonKind kind) {
    return udon_vec(stored_value(view, component, name, kind));
}

static UdonVec times(UdonVec a, UdonVec b) {
    return (UdonVec){{a.x * b.x, a.y * b.y, a.z * b.z, 0}};
}

// A plain Transform has neither anchors nor a size, so it counts as a point.
static UdonVec size_of(View *view, uint32_t object) {
    if (object == UNITY_NONE) {
        return (UdonVec){{0}};
    }
    const uint32_t rect = view_object(view, object)->transform;
    const UdonVec span = udon_vec_add(saved_vector(view, rect, "anchorMax", UDON_VECTOR2),
                                      saved_vector(view, rect, "anchorMin", UDON_VECTOR2), -1);
    return udon_vec_add(saved_vector(view, rect, "sizeDelta", UDON_VECTOR2),
                        times(span, size_of(view, view_object(view, object)->parent)), 1);
}

static UdonValue get_rect(UdonCall *call) {
    View *view = caller_view(call);
    const UdonVec size = size_of(view, api_object(call, 0));
    const UdonVec corner =
        times(size, saved_vector(view, api_component(call, 0), "pivot", UDON_VECTOR2));
    return udon_vector(UDON_RECT, -corner.x, -corner.y, size.x, size.y);
}

// The variant is 0 for offsetMin and 1 for offsetMax.
static UdonVec offset_of(View *view, uint32_t rect, int32_t variant) {
    const UdonVec size = saved_vector(view, rect, "sizeDelta", UDON_VECTOR2);
    const UdonVec low =
        udon_vec_add(saved_vector(view, rect, "anchoredPosition", UDON_VECTOR2),
                     times(size, saved_vector(view, rect, "pivot", UDON_VECTOR2)), -1);
    return udon_vec_add(low, size, variant);
}

static UdonValue get_offset(UdonCall *call) {
    return udon_vec_value(UDON_VECTOR2,
                          offset_of(caller_view(call), api_component(call, 0), call->variant));
}

static UdonValue set_offset(UdonCall *call) {
    View *view = caller_view(call);
    const uint32_t rect = api_component(call, 0);
    const UdonVec low = call->variant == 0 ? udon_vec(call->args[1]) : offset_of(view, rect, 0);
    const UdonVec high = call->variant == 1 ? udon_vec(call->args[1]) : offset_of(view, rect, 1);
    const UdonVec size = udon_vec_add(high, low, -1);
    const UdonVec place =
        udon_vec_add(low, times(size, saved_vector(view, rect, "pivot", UDON_VECTOR2)), 1);
    api_store(call, stored_key("sizeDelta"), udon_vec_value(UDON_VECTOR2, size));
    return api_store(call, stored_key("anchoredPosition"), udon_vec_value(UDON_VECTOR2, place));
}

static UdonValue is_sleeping(UdonCall *call) {
    return udon_bool(udon_vec_length(saved_vector(caller_view(call), api_component(call, 0),
                                                  "velocity", UDON_VECTOR3)) == 0);
}

bool api_shapes(UdonExtern *external) {
    static const UdonMethod rects[] = {{"get_rect", ".", get_rect},
                                       {"get_offsetMin get_offsetMax", ".", get_offset},
                                       {"set_offsetMin set_offsetMax", ".2", set_offset}};
    static const UdonMethod bodies[] = {{"IsSleeping", ".", is_sleeping}};
    return (api_owner_is(external, "UnityEngineRectTransform") && UDON_BIND(external, rects)) ||
           (api_owner_is(external, "UnityEngineRigidbody") && UDON_BIND(external, bodies));
}
