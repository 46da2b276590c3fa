// What an instance adds to a prefab points at its parent, but the parent does not list it. So the
// hierarchy is built from the upward links, and the lists only give the order.
#include "model/udon/load/prefab/hierarchy.h"

#include "model/udon/load/problems.h"
#include "model/udon/load/scripts.h"

#include <stdlib.h>

enum {
    DEPTH_MAX = 1000
};

// One for each item, and a last one for the scene, whose members are the roots.
typedef struct Node {
    uint32_t owner;     // A component's object, or an object's parent.
    uint32_t transform; // Of an object.
    uint32_t first_member;
    uint32_t next_member;
    uint32_t index; // In the scene; UNITY_NONE if it is left out.
    bool is_reached;
} Node;

typedef struct Builder {
    UsArena *arena;
    const UnityProject *project;
    UnityItem *items;
    Node *nodes;
    uint32_t count;
    UdonScene *scene;
    UdonProblemLog problems;
    UsError *error;
} Builder;

static bool is_object(const Builder *builder, uint32_t item) {
    return builder->items[item].document->class_id == UNITY_CLASS_GAME_OBJECT;
}

static bool is_transform(const Builder *builder, uint32_t item) {
    return unity_is_transform(builder->items[item].document->class_id);
}

// The object that an item is or belongs to.
static uint32_t object_of(const Builder *builder, uint32_t item) {
    return item == UNITY_NONE || is_object(builder, item) ? item : builder->nodes[item].owner;
}

// A component whose object a prefab no longer has is dropped, as Unity drops it.
static void link_component(Builder *builder, uint32_t item) {
    const uint32_t owner = unity_reference(&builder->items[item].fields, "m_GameObject").index;
    if (owner == UNITY_NONE || !is_object(builder, owner)) {
        return;
    }
    builder->nodes[item].owner = owner;
    if (is_transform(builder, item)) {
        builder->nodes[owner].transform = item;
    }
}

// A transform's rank is its object's, so its place among the components must not replace it.
static void rank_listed(Builder *builder, const UnityProperty *list, bool of_children) {
    for (uint32_t i = 0; i < unity_count(list); i++) {
        const UnityReference member =
            unity_reference(&list->items[i], of_children ? "" : "component");
        if (member.index != UNITY_NONE && is_transform(builder, member.index) == of_children) {
            builder->items[member.index].rank = unity_listed_rank(i);
        }
    }
}

static bool link_object(Builder *builder, uint32_t item) {
    Node *node = &builder->nodes[item];
    if (node->transform == UNITY_NONE) {
        return us_fail(builder->error,
                       "%s: the object \"%.200s\" has no transform; restore the file from version "
                       "control, or save it again in Unity",
                       builder->items[item].layout->path,
                       unity_text(&builder->items[item].fields, "m_Name"));
    }
    const UnityProperty *transform = &builder->items[node->transform].fields;
    const uint32_t parent = object_of(builder, unity_reference(transform, "m_Father").index);
    node->owner = parent != UNITY_NONE ? parent : builder->count;
    rank_listed(builder, unity_get(transform, "m_Children"), true);
    return true;
}

// Older files order what no list names by m_RootOrder.
static uint64_t sort_key(const Builder *builder, uint32_t item) {
    const uint32_t transform = builder->nodes[item].transform;
    const UnityItem *ranked = &builder->items[is_object(builder, item) ? transform : item];
    uint64_t rank = ranked->rank;
    if (rank == 0) {
        rank = 2U * UNITY_RANK_APPENDED + (uint16_t)unity_integer(&ranked->fields, "m_RootOrder");
    }
    const bool leads = is_transform(builder, item);
    return (leads ? 0 : rank << 32) | item;
}

static int compare_keys(const void *a, const void *b) {
    const uint64_t left = *(const uint64_t *)a;
    const uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static void chain_members(Builder *builder, UsArena *scratch) {
    uint64_t *keys = US_NEW(scratch, uint64_t, builder->count);
    for (uint32_t i = 0; i < builder->count; i++) {
        keys[i] = sort_key(builder, i);
    }
    qsort(keys, builder->count, sizeof *keys, compare_keys);
    for (uint32_t i = builder->count; i-- > 0;) {
        Node *node = &builder->nodes[(uint32_t)keys[i]];
        if (node->owner != UNITY_NONE) {
            node->next_member = builder->nodes[node->owner].first_member;
            builder->nodes[node->owner].first_member = (uint32_t)keys[i];
        }
    }
}

static bool link_items(Builder *builder, UsArena *scratch) {
    for (uint32_t i = 0; i <= builder->count; i++) {
        builder->nodes[i] =
            (Node){UNITY_NONE, UNITY_NONE, UNITY_NONE, UNITY_NONE, UNITY_NONE, false};
    }
    for (uint32_t i = 0; i < builder->count; i++) {
        if (is_object(builder, i)) {
            rank_listed(builder, unity_get(&builder->items[i].fields, "m_Component"), false);
        } else {
            link_component(builder, i);
        }
    }
    for (uint32_t i = 0; i < builder->count; i++) {
        if (is_object(builder, i) && !link_object(builder, i)) {
            return false;
        }
    }
    chain_members(builder, scratch);
    return true;
}

static void add_component(Builder *builder, uint32_t item, uint32_t object) {
    UdonScene *scene = builder->scene;
    const UnityProperty *fields = &builder->items[item].fields;
    SavedComponent component = {.class_id = (int32_t)builder->items[item].document->class_id,
                                .object = object,
                                .behaviour = UNITY_NONE,
                                .is_enabled = unity_get(fields, "m_Enabled") == NULL ||
                                              unity_flag(fields, "m_Enabled"),
                                .has_table_override = builder->items[item].has_table_override,
                                .properties = us_copy(builder->arena, fields, sizeof *fields)};
    unity_identify_component(builder->arena, builder->project, &component);
    builder->nodes[item].index = scene->components.count;
    US_PUSH(builder->arena, scene->objects.items[object].components, scene->components.count);
    US_PUSH(builder->arena, scene->components, component);
}

static uint32_t problem_of(Builder *builder, uint32_t item) {
    const UnityLayout *layout = builder->items[item].layout;
    if (layout->stands_in == NULL) {
        return UNITY_NONE;
    }
    const uint32_t problem =
        udon_log_problem(&builder->problems, *layout->stands_in, builder->scene->objects.count);
    if (layout->is_part) { // Only instances count.
        builder->scene->problems.items[problem].count--;
    }
    return problem;
}

static void add_object(Builder *builder, uint32_t item) {
    UdonScene *scene = builder->scene;
    Node *node = &builder->nodes[item];
    const UnityProperty *fields = &builder->items[item].fields;
    const UdonSceneProblem *stands_in = builder->items[item].layout->stands_in;
    const SavedObject object = {.name = unity_text(fields, "m_Name"),
                                .tag = unity_text(fields, "m_TagString"),
                                .layer = (uint32_t)unity_integer(fields, "m_Layer"),
                                .is_active = unity_flag(fields, "m_IsActive"),
                                .is_placeholder = stands_in != NULL,
                                .problem = problem_of(builder, item),
                                .parent = builder->nodes[node->owner].index};
    node->index = scene->objects.count;
    US_PUSH(builder->arena, scene->objects, object);
    UnityIndexes *siblings =
        object.parent != UNITY_NONE ? &scene->objects.items[object.parent].children : &scene->roots;
    US_PUSH(builder->arena, *siblings, node->index);
    scene->placeholder_count += object.is_placeholder;
    for (uint32_t i = node->first_member; i != UNITY_NONE; i = builder->nodes[i].next_member) {
        if (!is_object(builder, i) && (!builder->items[i].is_removed || i == node->transform)) {
            add_component(builder, i, node->index);
        }
    }
    scene->objects.items[node->index].transform = builder->nodes[node->transform].index;
}

static void add_children(Builder *builder, uint32_t parent, bool is_removed, uint32_t depth) {
    for (uint32_t i = builder->nodes[parent].first_member; i != UNITY_NONE && depth < DEPTH_MAX;
         i = builder->nodes[i].next_member) {
        if (is_object(builder, i)) {
            const bool is_left_out = is_removed || builder->items[i].is_removed;
            builder->nodes[i].is_reached = true;
            if (!is_left_out) {
                add_object(builder, i);
            }
            add_children(builder, i, is_left_out, depth + 1);
        }
    }
}

static bool check_all_reached(const Builder *builder) {
    for (uint32_t i = 0; i < builder->count; i++) {
        if (is_object(builder, i) && !builder->nodes[i].is_reached) {
            return us_fail(builder->error,
                           "%s: the parents of \"%.200s\" form a cycle, or are more than 1000 "
                           "deep; restore the file from version control",
                           builder->scene->path, unity_text(&builder->items[i].fields, "m_Name"));
        }
    }
    return true;
}

// From an item's index to that of an object or component.
static void renumber(const Builder *builder, UnityReference *reference) {
    if (reference->index == UNITY_NONE) {
        return;
    }
    const uint32_t item = reference->kind == UNITY_REFERENCE_MISSING
                              ? object_of(builder, reference->index)
                              : reference->index;
    reference->index = item != UNITY_NONE ? builder->nodes[item].index : UNITY_NONE;
    if (reference->index == UNITY_NONE) {
        reference->kind = UNITY_REFERENCE_NULL;
    }
}

static void renumber_all(const Builder *builder, const UnityProperty *property) {
    if (property->kind == UNITY_PROPERTY_REFERENCE) {
        renumber(builder, property->reference);
    }
    for (uint32_t i = 0; i < property->count; i++) {
        renumber_all(builder, &property->items[i]);
    }
}

static void keep_targets(const Builder *builder, const UnityIndex *places) {
    for (uint32_t i = 0; i < places->capacity; i++) {
        const UnityPlace *place = places->entries[i].value;
        if (place != NULL && place->kind != UNITY_REFERENCE_NULL &&
            place->kind != UNITY_REFERENCE_ASSET) {
            UnityReference target = {.kind = place->kind, .index = place->offset, .guid = ""};
            renumber(builder, &target);
            unity_index_add(builder->arena, &builder->scene->targets, places->entries[i].key,
                            us_copy(builder->arena, &target, sizeof target));
        }
    }
}

bool unity_build_hierarchy(UsArena *arena, UsArena *scratch, const UnityProject *project,
                           const UnityLayout *layout, UnityItem *items, UdonScene *scene,
                           UsError *error) {
    Builder builder = {.arena = arena,
                       .project = project,
                       .items = items,
                       .nodes = US_NEW(scratch, Node, layout->item_count + 1),
                       .count = layout->item_count,
                       .scene = scene,
                       .problems = {.arena = arena, .scene = scene},
                       .error = error};
    if (!link_items(&builder, scratch)) {
        return false;
    }
    add_children(&builder, builder.count, false, 0);
    for (uint32_t i = 0; i < scene->components.count; i++) {
        renumber_all(&builder, scene->components.items[i].properties);
    }
    keep_targets(&builder, &layout->places);
    return check_all_reached(&builder);
}
