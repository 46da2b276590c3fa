// The members of Transform that read and change the hierarchy.
#include "model/udon/components/transform.h"

#include "model/udon/engine/hierarchy.h"
#include "model/udon/engine/pose.h"

static UdonValue transform_of(const Engine *engine, uint32_t object) {
    return component_handle(object != UNITY_NONE ? engine_object(engine, object)->transform
                                                 : UNITY_NONE);
}

static UdonValue get_parent(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    return transform_of(engine, engine_object(engine, arg_object(call, 0))->parent);
}

static UdonValue get_root(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    uint32_t object = arg_object(call, 0);
    while (engine_object(engine, object)->parent != UNITY_NONE) {
        object = engine_object(engine, object)->parent;
    }
    return transform_of(engine, object);
}

static void move_under(Engine *engine, uint32_t object, uint32_t parent, bool stays_in_place) {
    UdonVec pose[POSE_SCALE + 1];
    for (PosePart part = POSE_POSITION; part <= POSE_SCALE; part++) {
        pose[part] = pose_world(engine, object, part);
    }
    hierarchy_set_parent(engine, object, parent);
    for (PosePart part = POSE_POSITION; stays_in_place && part <= POSE_SCALE; part++) {
        pose_set_world(engine, object, part, pose[part]);
    }
    hierarchy_refresh(engine, object);
}

static UdonValue set_parent(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = arg_object(call, 0);
    const uint32_t parent = arg_object_or_none(call, 1);
    if (hierarchy_depth(engine, parent) > HIERARCHY_DEPTH_MAX) {
        udon_cannot_answer(call, "the hierarchy would be too deep");
    }
    move_under(engine, object, parent, call->count < 3 || call->args[2].integer != 0);
    return udon_null();
}

// A placeholder has only those children that the scene added to it.
static const UnityIndexes *children_of(UdonCall *call) {
    const LinkedObject *object = engine_object(caller_engine(call), arg_object(call, 0));
    if (object->absence != 0) {
        udon_guess_for(call, object->absence);
    }
    return &object->children;
}

static UdonValue get_child_count(UdonCall *call) {
    return udon_int(children_of(call)->count);
}

static UdonValue get_child(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const UnityIndexes *children = children_of(call);
    if ((uint64_t)call->args[1].integer >= children->count) {
        udon_throw(call, "UnityException", "%s has no child %lld",
                   engine_object(engine, arg_object(call, 0))->path,
                   (long long)call->args[1].integer);
    }
    return transform_of(engine, children->items[call->args[1].integer]);
}

static UdonValue detach_children(UdonCall *call) {
    Engine *engine = caller_engine(call);
    const uint32_t object = arg_object(call, 0);
    for (uint32_t left = children_of(call)->count;
         left > 0 && engine_object(engine, object)->children.count > 0; left--) {
        move_under(engine, engine_object(engine, object)->children.items[0], UNITY_NONE, true);
    }
    return udon_null();
}

static UdonValue get_sibling_index(UdonCall *call) {
    const Engine *engine = caller_engine(call);
    const uint32_t object = arg_object(call, 0);
    const uint32_t parent = engine_object(engine, object)->parent;
    const UnityIndexes *siblings = parent != UNITY_NONE
                                       ? &engine_object(engine, parent)->children
                                       : &engine->world->files.items[0]->scene->roots;
    uint32_t index = 0;
    while (index < siblings->count && siblings->items[index] != object) {
        index++;
    }
    return udon_int(index);
}

enum {
    FIRST_SIBLING = 0,
    LAST_SIBLING = -1
};

static UdonValue set_sibling_index(UdonCall *call) {
    hierarchy_set_sibling_index(caller_engine(call), arg_object(call, 0),
                                call->count > 1 ? call->args[1].integer : call->variant);
    return udon_null();
}

static UdonValue is_child_of(UdonCall *call) {
    const uint32_t ancestor = arg_object(call, 1);
    uint32_t object = arg_object(call, 0);
    while (object != UNITY_NONE && object != ancestor) {
        object = engine_object(caller_engine(call), object)->parent;
    }
    return udon_bool(object != UNITY_NONE);
}

const UdonRow transform_hierarchy_rows[] = {
    {"get_parent", ".", .run = get_parent},
    {"get_root", ".", .run = get_root},
    {"set_parent", ".e", .run = set_parent, MOVES},
    {"SetParent", ".e?b", .run = set_parent, MOVES},
    {"DetachChildren", ".", .run = detach_children, MOVES},
    {"get_childCount", ".", .run = get_child_count},
    {"GetChild", ".i", .run = get_child},
    {"IsChildOf", ".e", .run = is_child_of},
    {"GetSiblingIndex", ".", .run = get_sibling_index},
    {"SetSiblingIndex", ".i", .run = set_sibling_index, .effects = UDON_SETS},
    {"SetAsFirstSibling", ".", set_sibling_index, FIRST_SIBLING, .effects = UDON_SETS},
    {"SetAsLastSibling", ".", set_sibling_index, LAST_SIBLING, .effects = UDON_SETS},
};
