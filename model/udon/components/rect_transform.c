// RectTransform: a rectangle as its anchors and size make it. Layout groups never run.
#include "model/udon/components/components.h"

#include "model/udon/engine/members.h"
#include "model/udon/vm/geometry.h"

typedef enum Corner {
    LOWER_LEFT,
    UPPER_RIGHT
} Corner;

static UdonVec member_vector(Engine *engine, uint32_t component, const char *name, UdonKind kind) {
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
    const UdonVec span = udon_vec_add(member_vector(engine, rect, "anchorMax", UDON_VECTOR2),
                                      member_vector(engine, rect, "anchorMin", UDON_VECTOR2), -1);
    return udon_vec_add(member_vector(engine, rect, "sizeDelta", UDON_VECTOR2),
                        times(span, size_of(engine, engine_object(engine, object)->parent)), 1);
}

static UdonValue get_rect(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const UdonVec size = size_of(engine, arg_object(call, 0));
    const UdonVec corner =
        times(size, member_vector(engine, arg_component(call, 0), "pivot", UDON_VECTOR2));
    return udon_vector(UDON_RECT, -corner.x, -corner.y, size.x, size.y);
}

static UdonVec offset_of(Engine *engine, uint32_t rect, int32_t corner) {
    const UdonVec size = member_vector(engine, rect, "sizeDelta", UDON_VECTOR2);
    const UdonVec low =
        udon_vec_add(member_vector(engine, rect, "anchoredPosition", UDON_VECTOR2),
                     times(size, member_vector(engine, rect, "pivot", UDON_VECTOR2)), -1);
    return corner == LOWER_LEFT ? low : udon_vec_add(low, size, 1);
}

static UdonValue get_offset(UdonCall *call) {
    return udon_vec_value(UDON_VECTOR2,
                          offset_of(caller_engine(call), arg_component(call, 0), call->variant));
}

static UdonValue set_offset(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t rect = arg_component(call, 0);
    const UdonVec low =
        call->variant == LOWER_LEFT ? udon_vec(call->args[1]) : offset_of(engine, rect, LOWER_LEFT);
    const UdonVec high = call->variant == UPPER_RIGHT ? udon_vec(call->args[1])
                                                      : offset_of(engine, rect, UPPER_RIGHT);
    const UdonVec size = udon_vec_add(high, low, -1);
    const UdonVec place =
        udon_vec_add(low, times(size, member_vector(engine, rect, "pivot", UDON_VECTOR2)), 1);
    store_member(call, member_key("sizeDelta"), udon_vec_value(UDON_VECTOR2, size));
    return store_member(call, member_key("anchoredPosition"), udon_vec_value(UDON_VECTOR2, place));
}

static const UdonCaveat no_layout = {.fidelity = UDON_APPROXIMATE};

static const UdonRow rows[] = {
    {"get_rect", ".", .run = get_rect, .effects = UDON_READS, .caveat = &no_layout},
    {"get_offsetMin", ".", get_offset, LOWER_LEFT, .effects = UDON_READS},
    {"get_offsetMax", ".", get_offset, UPPER_RIGHT, .effects = UDON_READS},
    {"set_offsetMin", ".2", set_offset, LOWER_LEFT, .effects = UDON_SETS},
    {"set_offsetMax", ".2", set_offset, UPPER_RIGHT, .effects = UDON_SETS},
    PROPERTY_ROWS("anchorMin"),
    PROPERTY_ROWS("anchorMax"),
    PROPERTY_ROWS("anchoredPosition"),
    PROPERTY_ROWS("pivot"),
    PROPERTY_ROWS("sizeDelta"),
};

static const UdonTable externs[] = {{"UnityEngineRectTransform", UDON_ROWS(rows)}, {0}};

const ComponentClass rect_transform_class = {"RectTransform", .externs = externs};
