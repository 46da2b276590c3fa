// Instantiate. References within the copied subtree come to mean the copies. A behaviour's copy has
// the values that the scene saved for it, since those are all that Unity can serialize.
#include "model/udon/engine/hierarchy.h"

#include "model/udon/engine/behaviour.h"

// Copies are numbered in a row from `first`, so only their originals need be listed.
typedef struct Originals {
    uint32_t *items;
    uint32_t count;
    uint32_t first;
} Originals;

typedef struct Remap {
    const struct Remap *earlier; // If the original was itself a copy.
    const struct Cloning *cloning;
} Remap;

typedef struct Cloning {
    Engine *engine;
    Originals objects;
    Originals components;
    Remap remap; // Shared by the copies of what was no copy itself.
} Cloning;

static void point_at_copy(const Cloning *cloning, UdonValue *value) {
    const HandleKind kind = handle_kind(*value);
    if (kind != HANDLE_OBJECT && kind != HANDLE_COMPONENT) {
        return;
    }
    const Originals *originals = kind == HANDLE_OBJECT ? &cloning->objects : &cloning->components;
    for (uint32_t i = 0; i < originals->count; i++) {
        if (originals->items[i] == value->handle.index) {
            value->handle.index = originals->first + i;
            return;
        }
    }
}

static void remap_in_place(const Remap *remap, UdonValue *value) {
    if (remap->earlier != NULL) {
        remap_in_place(remap->earlier, value);
    }
    if (udon_kind(*value) == UDON_ARRAY && value->type->element->kind == UDON_NAMED &&
        value->type->element->packed_size == 0) {
        for (int64_t i = 0; i < value->array.length; i++) {
            point_at_copy(remap->cloning, (UdonValue *)value->array.items + i);
        }
    }
    point_at_copy(remap->cloning, value);
}

UdonValue hierarchy_remap(const Remap *remap, UdonValue value) {
    if (remap != NULL) {
        remap_in_place(remap, &value);
    }
    return value;
}

static void count_subtree(Cloning *cloning, uint32_t object) {
    const LinkedObject *linked = engine_object(cloning->engine, object);
    cloning->objects.count++;
    cloning->components.count += linked->components.count;
    for (uint32_t i = 0; i < linked->children.count; i++) {
        count_subtree(cloning, linked->children.items[i]);
    }
}

static UnityIndexes room_for(UsArena *arena, uint32_t count) {
    return (UnityIndexes){.items = us_alloc_raw(arena, count * sizeof(uint32_t)),
                          .capacity = count};
}

static Cloning *begin_cloning(Engine *engine, uint32_t object) {
    Cloning *cloning = US_NEW(engine->arena, Cloning, 1);
    *cloning = (Cloning){engine, .objects.first = engine->objects.count,
                         .components.first = engine->components.count, .remap.cloning = cloning};
    count_subtree(cloning, object);
    cloning->objects.items = US_NEW(engine->arena, uint32_t, cloning->objects.count);
    cloning->components.items = US_NEW(engine->arena, uint32_t, cloning->components.count);
    return cloning;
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
    const Remap remap = {copy->remap, cloning};
    Members *members = &copy->members;
    copy->now.object = object;
    copy->now.placement = UNITY_NONE;
    copy->remap =
        copy->remap == NULL ? &cloning->remap : us_copy(engine->arena, &remap, sizeof remap);
    members->items = us_copy(engine->arena, members->items, members->count * sizeof(Member));
    members->capacity = members->count;
    US_PUSH(engine->arena, engine->components, copy);
    const bool is_destroyed = engine_is_destroyed(engine, original);
    US_PUSH(engine->arena, engine->destroyed, is_destroyed);
    if (copy->state_class != NULL) {
        copy->state = copy->state_class->new_state(engine, index, copy->state);
    }
    if (copy->now.behaviour != UNITY_NONE) {
        copy_behaviour(engine, copy, index);
    }
    cloning->components.items[index - cloning->components.first] = original;
    return index;
}

static uint32_t copy_object(Cloning *cloning, uint32_t original, uint32_t parent) {
    Engine *engine = cloning->engine;
    const GameObject source = *engine_own_object(engine, original);
    const uint32_t index = engine->objects.count;
    GameObject *own = us_copy(engine->arena, &source, sizeof source);
    LinkedObject *object = &own->now;
    US_PUSH(engine->arena, engine->objects, own);
    cloning->objects.items[index - cloning->objects.first] = original;
    object->parent = parent;
    object->place = UNITY_NONE;
    object->is_asset = false;
    object->carrier = object->pose_watcher = NULL;
    object->children = room_for(engine->arena, source.now.children.count);
    object->components = room_for(engine->arena, source.now.components.count);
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
    const UdonImage *image = &behaviour_linked(behaviour)->image;
    for (uint32_t i = 0; i < image->handle_slots.count; i++) {
        remap_in_place(remap, &heap[image->handle_slots.items[i]]);
    }
}

static const char *name_of_clone(UsArena *arena, const char *name) {
    static const char suffix[] = "(Clone)";
    const size_t length = strlen(name);
    char *longer = us_alloc_raw(arena, length + sizeof suffix);
    memcpy(longer, name, length + 1);
    memcpy(longer + length, suffix, sizeof suffix);
    return longer;
}

uint32_t hierarchy_clone(Engine *engine, uint32_t object) {
    const uint32_t first_behaviour = engine->behaviours.count;
    const uint32_t root = copy_object(begin_cloning(engine, object), object, UNITY_NONE);
    LinkedObject *copy = &engine_own_object(engine, root)->now;
    engine_own_object(engine, root)->switched_by = engine_writer(engine);
    copy->name = name_of_clone(engine->arena, copy->name);
    for (uint32_t i = first_behaviour; i < engine->behaviours.count; i++) {
        if (engine->behaviours.items[i]->program != NULL) {
            remap_heap(engine->behaviours.items[i]);
        }
    }
    return root;
}
