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

UdonValue graph_remap(const Remap *remap, UdonValue value) {
    if (remap == NULL) {
        return value;
    }
    value = graph_remap(remap->earlier, value);
    if (udon_kind(value) == UDON_ARRAY && value.type->element->kind == UDON_NAMED) {
        for (int64_t i = 0; i < value.array.length; i++) {
            const UdonValue item = udon_array_get(value, i);
            if (handle_kind(item) != HANDLE_NONE) {
                udon_array_set(value, i, graph_remap(&(Remap){NULL, remap->copies}, item));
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

static void copy_actor(Engine *engine, Component *part, uint32_t component) {
    const Actor *original = engine->actors.items[part->component.behaviour];
    Actor *actor = US_NEW(engine->arena, Actor, 1);
    *actor = (Actor){.engine = engine,
                     .program = original->program,
                     .origin = original->origin,
                     .object = part->component.object,
                     .component = component};
    part->component.behaviour = engine->actors.count;
    US_PUSH(engine->arena, engine->actors, actor);
}

static uint32_t copy_component(Cloning *cloning, uint32_t original, uint32_t object) {
    Engine *engine = cloning->engine;
    const uint32_t index = engine->parts.count;
    Component *part = us_copy(engine->arena, engine_part(engine, original), sizeof(Component));
    const Remap remap = {part->remap, cloning->copies};
    part->component.object = object;
    part->component.placement = UNITY_NONE;
    part->remap = us_copy(engine->arena, &remap, sizeof remap);
    part->stored.items =
        us_copy(engine->arena, part->stored.items, part->stored.count * sizeof(Member));
    part->stored.capacity = part->stored.count;
    if (part->line != NULL) {
        const LineRenderer *line = part->line;
        part->line = US_NEW(engine->arena, LineRenderer, 1);
        line_resize(engine->arena, part->line, line->count);
        line_write(engine->arena, part->line, 0, line->points, line->count);
    }
    US_PUSH(engine->arena, engine->parts, part);
    if (part->component.behaviour != UNITY_NONE) {
        copy_actor(engine, part, index);
    }
    pair(cloning, component_handle(original), component_handle(index));
    return index;
}

static uint32_t copy_object(Cloning *cloning, uint32_t original, uint32_t parent) {
    Engine *engine = cloning->engine;
    const GameObject source = *engine_node(engine, original);
    const uint32_t index = engine->nodes.count;
    GameObject *node = us_copy(engine->arena, &source, sizeof source);
    LinkedObject *object = &node->object;
    US_PUSH(engine->arena, engine->nodes, node);
    pair(cloning, object_handle(original), object_handle(index));
    object->parent = parent;
    object->place = UNITY_NONE;
    object->is_asset = false;
    object->is_pickup = false;
    object->children = object->components = (UnityIndexes){0};
    for (uint32_t i = 0; i < source.object.components.count; i++) {
        const uint32_t component = source.object.components.items[i];
        const uint32_t copy = copy_component(cloning, component, index);
        object->transform = component == source.object.transform ? copy : object->transform;
        US_PUSH(engine->arena, object->components, copy);
    }
    for (uint32_t i = 0; i < source.object.children.count; i++) {
        const uint32_t child = copy_object(cloning, source.object.children.items[i], index);
        US_PUSH(engine->arena, object->children, child);
    }
    return index;
}

static void remap_heap(Actor *actor) {
    const Remap *remap = engine_part(actor->engine, actor->component)->remap;
    UdonValue *heap = actor_heap(actor);
    for (uint32_t slot = 0; slot < actor->program->code.heap_count; slot++) {
        if (udon_kind(heap[slot]) >= UDON_HANDLE) {
            heap[slot] = graph_remap(remap, heap[slot]);
        }
    }
}

uint32_t graph_clone(Engine *engine, uint32_t object) {
    Cloning cloning = {engine, US_NEW(engine->arena, UnityIndex, 1)};
    const uint32_t first_actor = engine->actors.count;
    const uint32_t root = copy_object(&cloning, object, UNITY_NONE);
    LinkedObject *copy = &engine_node(engine, root)->object;
    copy->name = us_format(engine->arena, "%s(Clone)", copy->name);
    for (uint32_t i = first_actor; i < engine->actors.count; i++) {
        if (engine->actors.items[i]->program != NULL) {
            remap_heap(engine->actors.items[i]);
        }
    }
    return root;
}
