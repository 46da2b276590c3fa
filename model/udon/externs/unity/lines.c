// LineRenderer's points. A TrailRenderer has the same members.
#include "model/udon/engine/arguments.h"

#include "model/udon/engine/members.h"
#include "model/udon/engine/pose.h"

// An emitting trail is never empty for long. It gains a point wherever a script finds it.
static void extend_trail(Engine *engine, uint32_t component) {
    const uint32_t object = engine_component(engine, component)->object;
    if (!engine_is_active(engine, object) || !engine_is_enabled(engine, component) ||
        !member_value(engine, component, "emitting", UDON_BOOLEAN).integer) {
        return;
    }
    LineRenderer *line = stored_line(engine, component);
    const UdonValue place = udon_vector3(pose_world(engine, object, POSE_POSITION));
    const UsVector3 point = {place.floats[0], place.floats[1], place.floats[2]};
    while ((line->count < 2 || point_distance(line->points[line->count - 1], point) > 0) &&
           line_resize(engine->arena, line, line->count + 1)) {
        line_write(engine->arena, line, line->count - 1, &point, 1);
    }
}

static LineRenderer *line_of(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t component = api_component(call, 0);
    if (call->external->result == NULL) {
        engine_stir(engine);
    } else if (gaps_hide_state(engine, component)) {
        udon_unsupported(call, "it reads a line that a behaviour that is left out may have drawn");
    }
    return stored_line(engine, component);
}

static UdonValue get_count(UdonCall *call) {
    if (api_owner_is(call->external, "UnityEngineTrailRenderer")) {
        extend_trail(caller_engine(call), api_component(call, 0));
    }
    return udon_int(line_of(call)->count);
}

static UdonValue set_count(UdonCall *call) {
    const int64_t count = call->count > 1 ? call->args[1].integer : 0;
    if (!line_resize(call->machine->arena, line_of(call), (uint32_t)us_later(count, 0))) {
        udon_unsupported(call, "a line of over %d points is not simulated", LINE_POINTS_MAX);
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
        udon_unsupported(call, "the points are not Vector3s");
    }
    udon_charge(call, count);
    if (call->variant == 0) {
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

bool api_lines(UdonExtern *external) {
    static const UdonMethod methods[] = {{"get_positionCount", ".", get_count},
                                         {"set_positionCount Clear", ".?i", set_count},
                                         {"GetPosition", ".i", get_point},
                                         {"SetPosition", ".i3", set_point},
                                         {"SetPositions GetPositions", ".a", copy_points},
                                         {"Simplify", ".f", simplify}};
    return api_owner_is(external, "UnityEngineLineRenderer UnityEngineTrailRenderer") &&
           UDON_BIND(external, methods);
}
