#include "model/udon/components/line_renderer.h"

#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"

#include <assert.h>

typedef enum Copying {
    INTO_THE_LINE,
    INTO_THE_ARRAY
} Copying;

static void *new_state(Engine *engine, uint32_t component, const void *original) {
    const LineRenderer *copied = original;
    const UnityProperty *saved =
        unity_get(engine_component(engine, component)->saved->properties, "m_Positions");
    LineRenderer *line = US_NEW(engine->arena, LineRenderer, 1);
    line_resize(engine->arena, line, copied != NULL ? copied->count : unity_count(saved));
    for (uint32_t i = 0; i < line->count; i++) {
        const UnityProperty *at = copied == NULL ? &saved->items[i] : NULL;
        const UsVector3 point =
            copied != NULL
                ? copied->points[i]
                : (UsVector3){unity_float(at, "x"), unity_float(at, "y"), unity_float(at, "z")};
        line_write(engine->arena, line, i, &point, 1);
    }
    return line;
}

LineRenderer *line_renderer_points(Engine *engine, uint32_t renderer) {
    LineRenderer *line = engine_component_state(engine, renderer, &line_renderer_class);
    assert(line != NULL);
    return line;
}

// An emitting trail is never empty for long. It gains a point wherever a script finds it.
static void extend_trail(Engine *engine, uint32_t component) {
    const uint32_t object = engine_component(engine, component)->object;
    if (!engine_is_active(engine, object) || !engine_is_enabled(engine, component) ||
        !member_flag(engine, component, "emitting")) {
        return;
    }
    LineRenderer *line = line_renderer_points(engine, component);
    const UdonValue place = udon_vector3(pose_world(engine, object, POSE_POSITION));
    const UsVector3 point = {place.floats[0], place.floats[1], place.floats[2]};
    while ((line->count < 2 || point_distance(line->points[line->count - 1], point) > 0) &&
           line_resize(engine->arena, line, line->count + 1)) {
        line_write(engine->arena, line, line->count - 1, &point, 1);
    }
}

static uint32_t renderer_of(UdonCall *call) {
    return arg_component_of_kind(call, 0, UNITY_KIND_BUILT_IN);
}

static LineRenderer *line_of(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t renderer = renderer_of(call);
    if ((call->external->effects & UDON_SETS) != 0) {
        engine_sign(engine, renderer);
        engine_stir(engine);
    }
    return line_renderer_points(engine, renderer);
}

static UdonValue get_count(UdonCall *call) {
    return udon_int(line_of(call)->count);
}

static UdonValue get_trail_count(UdonCall *call) {
    extend_trail(caller_engine(call), renderer_of(call));
    return get_count(call);
}

static UdonValue set_count(UdonCall *call) {
    const int64_t count = call->count > 1 ? call->args[1].integer : 0;
    if (!line_resize(call->machine->arena, line_of(call), (uint32_t)us_later(count, 0))) {
        udon_cannot_answer(call, "the line has too many points");
    }
    return udon_null();
}

// Out of range, Unity logs an error and goes on.
static UdonValue get_point(UdonCall *call) {
    const LineRenderer *line = line_of(call);
    const uint64_t index = (uint64_t)call->args[1].integer;
    const UsVector3 point = index < line->count ? line->points[index] : (UsVector3){0};
    return udon_vector(UDON_VECTOR3, point.x, point.y, point.z, 0);
}

static UdonValue set_point(UdonCall *call) {
    const float *xyz = call->args[2].floats;
    line_write(call->machine->arena, line_of(call), (uint32_t)call->args[1].integer,
               &(UsVector3){xyz[0], xyz[1], xyz[2]}, 1);
    return udon_null();
}

static UdonValue copy_points(UdonCall *call) {
    LineRenderer *line = line_of(call);
    const UdonValue array = udon_required(call, 1);
    const uint32_t count = (uint32_t)us_earlier(array.array.length, line->count);
    if (array.type->element->kind != UDON_VECTOR3) {
        udon_cannot_answer(call, "the points are not Vector3s");
    }
    udon_charge(call, count);
    if (call->variant == INTO_THE_LINE) {
        line_write(call->machine->arena, line, 0, array.array.items, count);
    } else if (count > 0) {
        memcpy(array.array.items, line->points, count * sizeof(UsVector3));
    }
    return udon_int(count);
}

static UdonValue simplify(UdonCall *call) {
    line_simplify(call->machine->arena, line_of(call), call->args[1].single);
    return udon_null();
}

static const UdonCaveat sampled = {
    UDON_APPROXIMATE, "trails", .text = "a trail has a point only where a script has looked at it"};

static const UdonRow trail_rows[] = {
    {"get_positionCount", ".", .run = get_trail_count, .effects = UDON_READS, .caveat = &sampled},
    {"Clear", ".", .run = set_count, .effects = UDON_SETS},
    PROPERTY_ROWS("emitting"),
    PROPERTY_ROWS("time"),
};

static const UdonRow rows[] = {
    {"get_positionCount", ".", .run = get_count, .effects = UDON_READS},
    {"set_positionCount", ".i", .run = set_count, .effects = UDON_SETS},
    {"GetPosition", ".i", .run = get_point, .effects = UDON_READS},
    {"SetPosition", ".i3", .run = set_point, .effects = UDON_SETS},
    {"SetPositions", ".a", copy_points, INTO_THE_LINE, .effects = UDON_READS | UDON_SETS},
    {"GetPositions", ".a", copy_points, INTO_THE_ARRAY, .effects = UDON_READS | UDON_WRITES},
    {"Simplify", ".f", .run = simplify, .effects = UDON_SETS},
    PROPERTY_ROWS("useWorldSpace"),
    PROPERTY_ROWS("loop"),
    PROPERTY_ROWS("startColor"),
    PROPERTY_ROWS("endColor"),
    PROPERTY_ROWS("colorGradient"),
    PROPERTY_ROWS("startWidth"),
    PROPERTY_ROWS("endWidth"),
    PROPERTY_ROWS_WITH("widthMultiplier", .data = "m_Parameters.widthMultiplier"),
    INERT_ROW("BakeMesh", ".*"),
};

static const UdonTable externs[] = {
    {"UnityEngineTrailRenderer", UDON_ROWS(trail_rows)},
    {"UnityEngineLineRenderer UnityEngineTrailRenderer", UDON_ROWS(rows)},
    {0}};

const ComponentClass line_renderer_class = {"LineRenderer", externs, .new_state = new_state};
