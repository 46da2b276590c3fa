// An instance is expanded before the overrides of the file around it apply, so the outermost wins.
#include "model/udon/load/prefab/expand.h"

#include "model/udon/load/prefab/override.h"

#include <inttypes.h>
#include <string.h>

enum {
    EDIT_BUDGET = 512 << 20
};

typedef struct Expander {
    UnityEditor editor;
    const UnityLayout *top;
    UnityItem *items;
    UsError *error;
} Expander;

// One expansion of a file.
typedef struct Scope {
    const UnityLayout *layout;
    uint32_t base;
} Scope;

uint32_t unity_listed_rank(uint32_t position) {
    return 2 * position + 3;
}

static UnityReference resolve(Scope scope, UnityReference reference) {
    if (reference.kind == UNITY_REFERENCE_NULL || reference.guid[0] != '\0') {
        return reference;
    }
    const UnityPlace *place = unity_place(scope.layout, reference.file_id);
    reference.kind = place != NULL ? place->kind : UNITY_REFERENCE_NULL;
    if (reference.kind != UNITY_REFERENCE_NULL && reference.kind != UNITY_REFERENCE_ASSET) {
        reference.index = scope.base + place->offset;
    }
    return reference;
}

static void resolve_all(Scope scope, const UnityProperty *property) {
    if (property->kind == UNITY_PROPERTY_REFERENCE) {
        *property->reference = resolve(scope, *property->reference);
    }
    for (uint32_t i = 0; i < property->count; i++) {
        resolve_all(scope, &property->items[i]);
    }
}

// The item that a reference names within a scope, whatever its GUID; null if it is gone.
static UnityItem *item_at(const Expander *expander, Scope scope, const UnityProperty *property,
                          const char *path) {
    const UnityPlace *place = unity_place(scope.layout, unity_reference(property, path).file_id);
    const bool exists = place != NULL && (place->kind == UNITY_REFERENCE_OBJECT ||
                                          place->kind == UNITY_REFERENCE_COMPONENT);
    return exists ? &expander->items[scope.base + place->offset] : NULL;
}

static bool check_link(const Expander *expander, Scope scope, const UnityProperty *property,
                       const char *path) {
    const int64_t file_id = unity_reference(property, path).file_id;
    return file_id == 0 || unity_place(scope.layout, file_id) != NULL ||
           us_fail(expander->error,
                   "%s: it refers to its own part %" PRId64 ", which is not in the file, so it is "
                   "cut short or badly merged; restore it from version control, or save it again "
                   "in Unity",
                   scope.layout->path, file_id);
}

static bool check_links(const Expander *expander, Scope scope, const UnityProperty *fields) {
    const UnityProperty *components = unity_get(fields, "m_Component");
    for (uint32_t i = 0; i < unity_count(components); i++) {
        if (!check_link(expander, scope, &components->items[i], "component")) {
            return false;
        }
    }
    return check_link(expander, scope, fields, "m_GameObject") &&
           check_link(expander, scope, fields, "m_Father");
}

static void set_text(Expander *expander, UnityItem *item, const char *path, const char *text) {
    unity_override(&expander->editor, &item->fields, path, text, unity_reference(NULL, ""));
}

// Sizes go first, since an element past an array's end is ignored.
static void apply_overrides(Expander *expander, Scope outer, Scope inner, const UnityProperty *list,
                            bool sizes) {
    for (uint32_t i = 0; i < unity_count(list); i++) {
        const UnityProperty *change = &list->items[i];
        const char *path = unity_text(change, "propertyPath");
        UnityItem *target = item_at(expander, inner, change, "target");
        if (!unity_spend(&expander->editor, strlen(path))) {
            return;
        }
        // An instance always overrides its root's name, which is all that tells of a missing one.
        if (target == NULL && inner.layout->stands_in != NULL && us_same(path, "m_Name") &&
            (inner.layout->stands_in->kind == UDON_SCENE_MISSING_PREFAB ||
             inner.layout->stands_in->kind == UDON_SCENE_SDK_ASSET)) {
            target = &expander->items[inner.base];
        }
        if (target != NULL && us_ends_with(path, ".Array.size") == sizes) {
            target->has_table_override |= outer.layout == expander->top &&
                                          us_starts_with(path, "publicVariablesUnityEngineObjects");
            unity_override(&expander->editor, &target->fields, path, unity_text(change, "value"),
                           resolve(outer, unity_reference(change, "objectReference")));
        }
    }
}

static void remove_listed(const Expander *expander, Scope inner, const UnityProperty *list) {
    for (uint32_t i = 0; i < unity_count(list); i++) {
        UnityItem *item = item_at(expander, inner, &list->items[i], "");
        if (item != NULL) {
            item->is_removed = true;
        }
    }
}

// An insertIndex counts the siblings inserted before it, which the parent's own list does not.
static void rank_added(const Expander *expander, Scope outer, Scope inner,
                       const UnityProperty *list) {
    int64_t parent = 0;
    int64_t inserted = 0;
    for (uint32_t i = 0; i < unity_count(list); i++) {
        const UnityProperty *added = &list->items[i];
        const int64_t target = unity_reference(added, "targetCorrespondingSourceObject").file_id;
        inserted = target == parent ? inserted : 0;
        parent = target;
        const int64_t index = unity_integer(added, "insertIndex");
        UnityItem *item = item_at(expander, outer, added, "addedObject");
        if (item != NULL && index >= inserted && index < UNITY_RANK_APPENDED / 4) {
            item->rank = unity_listed_rank((uint32_t)(index - inserted++)) - 1;
        } else if (item != NULL) { // After those that an inner prefab appended.
            item->rank = UNITY_RANK_APPENDED + (inner.layout->depth << 20) + i;
        }
    }
}

static void modify(Expander *expander, Scope outer, Scope inner, const UnityProperty *changes) {
    apply_overrides(expander, outer, inner, unity_get(changes, "m_Modifications"), true);
    apply_overrides(expander, outer, inner, unity_get(changes, "m_Modifications"), false);
    remove_listed(expander, inner, unity_get(changes, "m_RemovedComponents"));
    remove_listed(expander, inner, unity_get(changes, "m_RemovedGameObjects"));
}

static bool expand(Expander *expander, Scope scope);

static bool expand_instance(Expander *expander, Scope outer, const UnityInstance *instance) {
    const Scope inner = {instance->source, outer.base + instance->offset};
    if (!expand(expander, inner) ||
        !check_link(expander, outer, instance->modification, "m_TransformParent")) {
        return false;
    }
    if (inner.layout->stands_in != NULL && inner.layout->path != NULL) {
        set_text(expander, &expander->items[inner.base], "m_Name",
                 unity_asset_name(expander->editor.arena, inner.layout->path));
    }
    modify(expander, outer, inner, instance->modification);
    const UnityReference parent =
        instance->modification != NULL
            ? resolve(outer, unity_reference(instance->modification, "m_TransformParent"))
            : (UnityReference){UNITY_REFERENCE_MISSING, outer.base + instance->parent_offset, "",
                               0};
    unity_override(&expander->editor,
                   &expander->items[inner.base + inner.layout->root_offset].fields, "m_Father", "",
                   parent);
    return true;
}

static bool expand(Expander *expander, Scope scope) {
    const UnityLayout *layout = scope.layout;
    for (uint32_t i = 0; i < layout->own.count; i++) {
        const UnityDocument *document = layout->own.items[i];
        UnityItem *item = &expander->items[scope.base + i];
        if (!check_links(expander, scope, document->fields)) {
            return false;
        }
        *item = (UnityItem){.document = document, .layout = layout, .fields = *document->fields};
        unity_detach(&expander->editor, &item->fields);
        resolve_all(scope, &item->fields);
    }
    for (uint32_t i = 0; i < layout->instances.count; i++) {
        if (!expand_instance(expander, scope, &layout->instances.items[i])) {
            return false;
        }
    }
    for (uint32_t i = 0; i < layout->instances.count; i++) {
        const UnityInstance *instance = &layout->instances.items[i];
        const Scope inner = {instance->source, scope.base + instance->offset};
        rank_added(expander, scope, inner, unity_get(instance->modification, "m_AddedGameObjects"));
        rank_added(expander, scope, inner, unity_get(instance->modification, "m_AddedComponents"));
    }
    return true;
}

UnityItem *unity_expand(UsArena *arena, UsArena *scratch, const UnityLayout *layout,
                        UsError *error) {
    Expander expander = {.editor = {arena, EDIT_BUDGET},
                         .top = layout,
                         .items = US_NEW(scratch, UnityItem, layout->item_count),
                         .error = error};
    const Scope scope = {layout, 0};
    if (!expand(&expander, scope)) {
        return NULL;
    }
    if (expander.editor.budget < 0) {
        us_fail(error,
                "%s: its prefabs and their overrides need more than 512 MB; look for an override "
                "of a huge array size, or check a smaller scene or prefab",
                layout->path);
        return NULL;
    }
    for (uint32_t i = 0; i < unity_count(layout->roots); i++) {
        UnityItem *root = item_at(&expander, scope, &layout->roots->items[i], "");
        if (root != NULL) {
            root->rank = unity_listed_rank(i);
        }
    }
    return expander.items;
}
