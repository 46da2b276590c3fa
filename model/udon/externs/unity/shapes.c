// What follows from a component's saved shape: a rectangle's size, and whether a
// rigidbody is at rest. Layout groups and physics never run.
#include "model/udon/engine/arguments.h"

#include "model/udon/engine/members.h"
#include "model/udon/vm/geometry.h"

static UdonVec saved_vector(Engine *engine, uint32_t component, const char *name, UdonKind kind) {
    return udon_vec(member_value(engine, component, name, kind));
}

static UdonVec times(UdonVec a, UdonVec b) {
    return (UdonVec){{a.x * b.x, a.y * b.y, a.z * b.z, 0}};
}

// A plain Transform has neither anchors nor a size, so it counts as a point.
static UdonVec size_of(Engine *engine, uint32_t object) {
    if (object == UNITY_NONE) {
        return (UdonVec){{0}};
    }
    const uint32_t rect = engine_object(engine, object)->transform;
    const UdonVec span = udon_vec_add(saved_vector(engine, rect, "anchorMax", UDON_VECTOR2),
                                      saved_vector(engine, rect, "anchorMin", UDON_VECTOR2), -1);
    return udon_vec_add(saved_vector(engine, rect, "sizeDelta", UDON_VECTOR2),
                        times(span, size_of(engine, engine_object(engine, object)->parent)), 1);
}

static UdonValue get_rect(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UdonVec size = size_of(engine, api_object(call, 0));
    const UdonVec corner =
        times(size, saved_vector(engine, api_component(call, 0), "pivot", UDON_VECTOR2));
    return udon_vector(UDON_RECT, -corner.x, -corner.y, size.x, size.y);
}

// The variant is 0 for offsetMin and 1 for offsetMax.
static UdonVec offset_of(Engine *engine, uint32_t rect, int32_t variant) {
    const UdonVec size = saved_vector(engine, rect, "sizeDelta", UDON_VECTOR2);
    const UdonVec low =
        udon_vec_add(saved_vector(engine, rect, "anchoredPosition", UDON_VECTOR2),
                     times(size, saved_vector(engine, rect, "pivot", UDON_VECTOR2)), -1);
    return udon_vec_add(low, size, variant);
}

static UdonValue get_offset(UdonCall *call) {
    return udon_vec_value(UDON_VECTOR2,
                          offset_of(caller_engine(call), api_component(call, 0), call->variant));
}

static UdonValue set_offset(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t rect = api_component(call, 0);
    const UdonVec low = call->variant == 0 ? udon_vec(call->args[1]) : offset_of(engine, rect, 0);
    const UdonVec high = call->variant == 1 ? udon_vec(call->args[1]) : offset_of(engine, rect, 1);
    const UdonVec size = udon_vec_add(high, low, -1);
    const UdonVec place =
        udon_vec_add(low, times(size, saved_vector(engine, rect, "pivot", UDON_VECTOR2)), 1);
    api_store(call, member_key("sizeDelta"), udon_vec_value(UDON_VECTOR2, size));
    return api_store(call, member_key("anchoredPosition"), udon_vec_value(UDON_VECTOR2, place));
}

static UdonValue is_sleeping(UdonCall *call) {
    return udon_bool(udon_vec_length(saved_vector(caller_engine(call), api_component(call, 0),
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
