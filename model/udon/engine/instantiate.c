// Instantiate. References within the copied subtree come to mean the copies. A behaviour's copy has
// the values that the scene saved for it, since those are all that Unity can serialize.
#include "model/udon/engine/hierarchy.h"

#include "model/udon/engine/behaviour.h"

typedef struct Remap {
    const struct Remap *earlier; // If the original was itself a copy.
    const UnityIndex *copies;    // Handles, by the key of the original's.
} Remap;

typedef struct Cloning {
    Engine *engine;
    UnityIndex *copies;
} Cloning;

static uint64_t key_of(UdonValue handle) {
    return (uint64_t)handle.handle.kind << 32 | handle.handle.index;
}

UdonValue hierarchy_remap(const Remap *remap, UdonValue value) {
    if (remap == NULL) {
        return value;
    }
    value = hierarchy_remap(remap->earlier, value);
    if (udon_kind(value) == UDON_ARRAY && value.type->element->kind == UDON_NAMED) {
        for (int64_t i = 0; i < value.array.length; i++) {
            const UdonValue item = udon_array_get(value, i);
            if (handle_kind(item) != HANDLE_NONE) {
                udon_array_set(value, i, hierarchy_remap(&(Remap){NULL, remap->copies}, item));
            }
        }
    }
    const UdonValue *copy =
        handle_kind(value) != HANDLE_NONE ? unity_index_get(remap->copies, key_of(value)) : NULL;
    return copy != NULL ? *copy : value;
}

static void pair(Cloning *cloning, UdonValue original, UdonValue copy) {
    UsArena *arena = cloning->engine->arena;
    unity_index_add(arena, cloning->copies, key_of(original), us_copy(arena, &copy, sizeof copy));
}

static void copy_behaviour(Engine *engine, Component *copy, uint32_t component) {
    const Behaviour *original = engine->behaviours.items[copy->now.behaviour];
    Behaviour *behaviour = US_NEW(engine->arena, Behaviour, 1);
    *behaviour = (Behaviour){.engine = engine,
                             .program = original->program,
                             .origin = original->origin,
                             .object = copy->now.object,
                             .component = component};
    copy->now.behaviour = engine->behaviours.count;
    US_PUSH(engine->arena, engine->behaviours, behaviour);
}

static uint32_t copy_component(Cloning *cloning, uint32_t original, uint32_t object) {
    Engine *engine = cloning->engine;
    const uint32_t index = engine->components.count;
    Component *copy = us_copy(engine->arena, engine_own_component(engine, original), sizeof *copy);
    const Remap remap = {copy->remap, cloning->copies};
    Members *members = &copy->members;
    copy->now.object = object;
    copy->now.placement = UNITY_NONE;
    copy->remap = us_copy(engine->arena, &remap, sizeof remap);
    members->items = us_copy(engine->arena, members->items, members->count * sizeof(Member));
    members->capacity = members->count;
    US_PUSH(engine->arena, engine->components, copy);
    if (copy->state_class != NULL) {
        copy->state = copy->state_class->new_state(engine, index, copy->state);
    }
    if (copy->now.behaviour != UNITY_NONE) {
        copy_behaviour(engine, copy, index);
    }
    pair(cloning, component_handle(original), component_handle(index));
    return index;
}

static uint32_t copy_object(Cloning *cloning, uint32_t original, uint32_t parent) {
    Engine *engine = cloning->engine;
    const GameObject source = *engine_own_object(engine, original);
    const uint32_t index = engine->objects.count;
    GameObject *own = us_copy(engine->arena, &source, sizeof source);
    LinkedObject *object = &own->now;
    US_PUSH(engine->arena, engine->objects, own);
    pair(cloning, object_handle(original), object_handle(index));
    object->parent = parent;
    object->place = UNITY_NONE;
    object->is_asset = false;
    object->carrier = object->pose_watcher = NULL;
    object->children = object->components = (UnityIndexes){0};
    for (uint32_t i = 0; i < source.now.components.count; i++) {
        const uint32_t component = source.now.components.items[i];
        const uint32_t copy = copy_component(cloning, component, index);
        object->transform = component == source.now.transform ? copy : object->transform;
        US_PUSH(engine->arena, object->components, copy);
    }
    for (uint32_t i = 0; i < source.now.children.count; i++) {
        const uint32_t child = copy_object(cloning, source.now.children.items[i], index);
        US_PUSH(engine->arena, object->children, child);
    }
    return index;
}

static void remap_heap(Behaviour *behaviour) {
    const Remap *remap = engine_own_component(behaviour->engine, behaviour->component)->remap;
    UdonValue *heap = behaviour_heap(behaviour).values;
    for (uint32_t slot = 0; slot < behaviour->program->code.slots.count; slot++) {
        if (udon_kind(heap[slot]) >= UDON_HANDLE) {
            heap[slot] = hierarchy_remap(remap, heap[slot]);
        }
    }
}

uint32_t hierarchy_clone(Engine *engine, uint32_t object) {
    Cloning cloning = {engine, US_NEW(engine->arena, UnityIndex, 1)};
    const uint32_t first_behaviour = engine->behaviours.count;
    const uint32_t root = copy_object(&cloning, object, UNITY_NONE);
    LinkedObject *copy = &engine_own_object(engine, root)->now;
    copy->name = us_format(engine->arena, "%s(Clone)", copy->name);
    for (uint32_t i = first_behaviour; i < engine->behaviours.count; i++) {
        if (engine->behaviours.items[i]->program != NULL) {
            remap_heap(engine->behaviours.items[i]);
        }
    }
    return root;
}
