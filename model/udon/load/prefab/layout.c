#include "model/udon/load/prefab/layout.h"

#include "model/udon/load/problems.h"
#include "model/udon/load/sdk.h"

#include <inttypes.h>
#include <string.h>

enum {
    NESTING_MAX = 64,
    ITEMS_MAX = 1000 * 1000,
    IDS_MAX = 2 * ITEMS_MAX, // In all files together.
    PROPERTIES_MAX = 16 * 1000 * 1000
};

// Unity gives these two ids to the root of every model, so references to a model's root resolve.
static const char stand_in_text[] = "%YAML 1.1\n"
                                    "--- !u!1 &919132149155446097\n"
                                    "GameObject:\n"
                                    "  m_Name: Missing Prefab\n"
                                    "  m_TagString: Untagged\n"
                                    "  m_IsActive: 1\n"
                                    "--- !u!4 &-8679921383154817045\n"
                                    "Transform:\n"
                                    "  m_GameObject: {fileID: 919132149155446097}\n"
                                    "  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}\n"
                                    "  m_LocalPosition: {x: 0, y: 0, z: 0}\n"
                                    "  m_LocalScale: {x: 1, y: 1, z: 1}\n";

typedef struct Planner {
    UsArena *arena;
    UsArena *scratch;
    const UnityProject *project;
    UsError *error;
    UnityIndex layouts; // By GUID.
    UnityLayout *stand_in;
    uint32_t id_count;
    uint32_t depth;
} Planner;

bool unity_is_transform(int64_t class_id) {
    return class_id == UNITY_CLASS_TRANSFORM || class_id == UNITY_CLASS_RECT_TRANSFORM;
}

const UnityPlace *unity_place(const UnityLayout *layout, int64_t file_id) {
    return unity_index_get(&layout->places, (uint64_t)file_id);
}

static void add_place(Planner *planner, UnityLayout *layout, int64_t file_id, UnityPlace place) {
    unity_index_add(planner->scratch, &layout->places, (uint64_t)file_id,
                    us_copy(planner->scratch, &place, sizeof place));
    planner->id_count++;
}

static void add_own(Planner *planner, UnityLayout *layout, const UnityDocument *document) {
    const bool is_object = document->class_id == UNITY_CLASS_GAME_OBJECT;
    if (document->class_id == UNITY_CLASS_SCENE_ROOTS) {
        layout->roots = unity_get(document->fields, "m_Roots");
    } else if (is_object || unity_reference(document->fields, "m_GameObject").file_id != 0) {
        if (unity_is_transform(document->class_id) &&
            unity_reference(document->fields, "m_Father").file_id == 0) {
            layout->root_offset = layout->item_count;
        }
        const UnityReferenceKind kind =
            is_object ? UNITY_REFERENCE_OBJECT : UNITY_REFERENCE_COMPONENT;
        add_place(planner, layout, document->file_id, (UnityPlace){kind, layout->item_count++});
        layout->property_count += document->property_count;
        US_PUSH(planner->scratch, layout->own, document);
    } else {
        add_place(planner, layout, document->file_id, (UnityPlace){UNITY_REFERENCE_ASSET, 0});
    }
}

static bool add_instance(Planner *planner, UnityLayout *layout, UnityInstance instance) {
    instance.offset = layout->item_count;
    layout->item_count += instance.source->item_count;
    layout->property_count += instance.source->property_count;
    const UnityLayout *gap = instance.source->gap;
    if (gap != NULL &&
        (layout->gap == NULL || gap->stands_in->kind < layout->gap->stands_in->kind)) {
        layout->gap = gap;
    }
    if (instance.source->depth >= layout->depth) {
        layout->depth = instance.source->depth + 1;
    }
    US_PUSH(planner->scratch, layout->instances, instance);
    if (layout->item_count > ITEMS_MAX || layout->property_count > PROPERTIES_MAX ||
        planner->id_count > IDS_MAX) {
        return us_fail(planner->error,
                       "%s: its prefabs expand to over a million objects and components, or 16 "
                       "million fields; check a smaller scene or prefab",
                       layout->path);
    }
    return true;
}

static const UnityLayout *make_stand_in(Planner *planner, UnityLayout *layout,
                                        UdonSceneProblemKind kind, const char *name,
                                        const char *message) {
    const char *path = layout->path;
    const UdonSceneProblem problem = {
        .kind = kind,
        .key = layout->guid,
        .name = name,
        .message =
            us_copy_string(planner->scratch, unity_project_relative(planner->project, message))};
    *layout = *planner->stand_in;
    layout->gap = layout;
    layout->path = path;
    layout->stands_in = us_copy(planner->scratch, &problem, sizeof problem);
    return layout;
}

static bool measure(Planner *planner, UnityLayout *layout, const UnityDocuments *documents);

static const UnityLayout *read_source(Planner *planner, UnityLayout *source) {
    UsError problem;
    UnityDocuments documents;
    const char *name = unity_asset_name(planner->scratch, source->path);
    if (!us_ends_with(source->path, ".prefab")) {
        us_fail(&problem, "%s: models are not read, so only the root of this one is known",
                source->path);
        return make_stand_in(planner, source, UDON_SCENE_UNREAD_MODEL, name, problem.message);
    }
    if (!unity_read_documents(planner->arena, source->path, &documents, &problem)) {
        return make_stand_in(planner, source, UDON_SCENE_MISSING_PREFAB, name, problem.message);
    }
    if (!measure(planner, source, &documents)) {
        return NULL;
    }
    if (source->root_offset == UNITY_NONE) {
        us_fail(&problem, "%s: the prefab has no root object; restore it from version control",
                source->path);
        return make_stand_in(planner, source, UDON_SCENE_MISSING_PREFAB, name, problem.message);
    }
    return source;
}

// An instance always overrides its root's position, and so gives away a model's root.
static bool is_of_a_model(const Planner *planner, const UnityProperty *instance) {
    const UnityProperty *changes = unity_get(instance, "m_Modification.m_Modifications");
    for (uint32_t i = 0; i < unity_count(changes); i++) {
        if (unity_place(planner->stand_in, unity_reference(&changes->items[i], "target").file_id)) {
            return true;
        }
    }
    return false;
}

// An instance always overrides its root's name, which is the prefab's unless the author changed it.
// Unity calls further instances "Name (1)".
static const char *instance_name(UsArena *arena, const UnityProperty *instance, const char *guid) {
    const UnityProperty *changes = unity_get(instance, "m_Modification.m_Modifications");
    const char *name = "";
    for (uint32_t i = 0; i < unity_count(changes); i++) {
        if (us_same(unity_text(&changes->items[i], "propertyPath"), "m_Name")) {
            name = unity_text(&changes->items[i], "value");
        }
    }
    const char *last = strrchr(name, ' ');
    if (last != NULL && last[1] == '(' && us_same(last + 2 + strspn(last + 2, "0123456789"), ")")) {
        name = us_copy_chars(arena, name, (size_t)(last - name));
    }
    return *name != '\0' ? name : guid;
}

// Whether the instance gives one of its prefab's behaviours a program that could be networked.
static bool brings_a_program(const UnityProperty *instance) {
    const UnityProperty *changes = unity_get(instance, "m_Modification.m_Modifications");
    for (uint32_t i = 0; i < unity_count(changes); i++) {
        const char *guid = unity_reference(&changes->items[i], "objectReference").guid;
        if (us_same(unity_text(&changes->items[i], "propertyPath"), "programSource") &&
            *guid != '\0' && udon_sdk_local_asset(guid) == NULL) {
            return true;
        }
    }
    return false;
}

static const UnityLayout *absent_source(Planner *planner, UnityLayout *source,
                                        const UnityProperty *instance) {
    const char *sample = udon_sdk_local_asset(source->guid);
    const char *lost = unity_project_lost_path(planner->project, source->guid);
    const char *name = sample != NULL ? sample
                       : lost != NULL ? unity_asset_name(planner->scratch, lost)
                                      : instance_name(planner->scratch, instance, source->guid);
    UsError text;
    if (sample != NULL && !brings_a_program(instance)) {
        us_fail(&text, "the SDK's prefab %s is not in the project; it holds nothing networked",
                name);
        return make_stand_in(planner, source, UDON_SCENE_SDK_ASSET, name, text.message);
    }
    const bool is_model =
        lost != NULL ? !us_ends_with(lost, ".prefab") : is_of_a_model(planner, instance);
    if (lost != NULL) {
        us_fail(&text, "%s: only its .meta file is here; restore it from version control", lost);
    } else {
        us_fail(&text, "the %s \"%.200s\" (GUID %.32s) is not in the project; " UDON_RESTORE_ADVICE,
                is_model ? "model" : "prefab", name, source->guid);
    }
    return make_stand_in(planner, source,
                         is_model ? UDON_SCENE_MISSING_MODEL : UDON_SCENE_MISSING_PREFAB, name,
                         text.message);
}

static const UnityLayout *find_source(Planner *planner, const UnityLayout *user,
                                      const UnityProperty *instance) {
    const char *guid = unity_reference(instance, "m_SourcePrefab").guid;
    const char *path = unity_project_path(planner->project, guid);
    // An absent prefab of the SDK's is a gap or not, instance by instance.
    const uint64_t key = unity_index_key(guid) + (path == NULL && brings_a_program(instance));
    UnityLayout *source = unity_index_get(&planner->layouts, key);
    if (source != NULL && source->is_open) {
        us_fail(planner->error,
                "%s: the prefab contains itself, by way of %s; remove that instance or restore "
                "the files from version control",
                source->path, user->path);
        return NULL;
    }
    if (planner->depth + (source != NULL ? source->depth : 0) > NESTING_MAX) {
        us_fail(planner->error, "%s: prefabs are nested more than 64 deep; unpack some in Unity",
                user->path);
        return NULL;
    }
    if (source != NULL) {
        return source;
    }
    source = US_NEW(planner->scratch, UnityLayout, 1);
    source->guid = guid;
    source->path = path;
    unity_index_add(planner->scratch, &planner->layouts, key, source);
    return path != NULL ? read_source(planner, source) : absent_source(planner, source, instance);
}

// Other files name what is inside a prefab's instance by an id derived from the two.
static void add_derived_places(Planner *planner, UnityLayout *layout, int64_t instance_id,
                               const UnityInstance *instance) {
    const UnityIndex *places = &instance->source->places;
    for (uint32_t i = 0; i < places->capacity; i++) {
        const UnityPlace *place = places->entries[i].value;
        if (place != NULL) {
            add_place(planner, layout, ((int64_t)places->entries[i].key ^ instance_id) & INT64_MAX,
                      (UnityPlace){place->kind, instance->offset + place->offset});
        }
    }
}

static bool read_instance(Planner *planner, UnityLayout *layout, const UnityDocument *document,
                          UnityIndex *instances) {
    const UnityProperty *modification = unity_get(document->fields, "m_Modification");
    if (modification == NULL || unity_get(document->fields, "m_SourcePrefab") == NULL) {
        return us_fail(planner->error,
                       "%s: prefab instance %" PRId64 " is cut short, or older than Unity 2018.3; "
                       "restore the file from version control, or save it again in Unity",
                       layout->path, document->file_id);
    }
    const UnityInstance instance = {.source = find_source(planner, layout, document->fields),
                                    .offset = layout->item_count,
                                    .modification = modification};
    layout->property_count += document->property_count;
    if (instance.source == NULL || !add_instance(planner, layout, instance)) {
        return false;
    }
    const uint32_t root = instance.offset + instance.source->root_offset;
    add_place(planner, layout, document->file_id, (UnityPlace){UNITY_REFERENCE_COMPONENT, root});
    if (unity_reference(modification, "m_TransformParent").file_id == 0) {
        layout->root_offset = root;
    }
    unity_index_add(planner->scratch, instances, (uint64_t)document->file_id,
                    us_copy(planner->scratch, &instance, sizeof instance));
    if (us_ends_with(layout->path, ".prefab")) {
        add_derived_places(planner, layout, document->file_id, &instance);
    }
    return true;
}

// An unknown object gets a placeholder of its own, since the file may add components to it, and
// those of two objects must not come to share an owner.
static bool read_alias(Planner *planner, UnityLayout *layout, const UnityDocument *document,
                       const UnityIndex *instances) {
    const UnityInstance *instance = unity_index_get(
        instances, (uint64_t)unity_reference(document->fields, "m_PrefabInstance").file_id);
    if (instance == NULL) {
        add_place(planner, layout, document->file_id, (UnityPlace){UNITY_REFERENCE_NULL, 0});
        return true;
    }
    const UnityPlace *known = unity_place(
        instance->source, unity_reference(document->fields, "m_CorrespondingSourceObject").file_id);
    const UnityPlace unknown = {instance->source->gap != NULL ? UNITY_REFERENCE_MISSING
                                                              : UNITY_REFERENCE_NULL,
                                instance->source->root_offset};
    UnityPlace place = known != NULL ? *known : unknown;
    place.offset += instance->offset;
    if (known == NULL && place.kind == UNITY_REFERENCE_MISSING &&
        document->class_id == UNITY_CLASS_GAME_OBJECT) {
        UnityLayout *source = us_copy(planner->scratch, instance->source->gap, sizeof *source);
        source->is_part = true;
        source->path = NULL;
        const UnityInstance part = {.source = source, .parent_offset = place.offset};
        place.offset = layout->item_count;
        if (!add_instance(planner, layout, part)) {
            return false;
        }
    }
    add_place(planner, layout, document->file_id, place);
    return true;
}

// Before Unity 2018.3, a prefab's file described itself in a document of an instance's class.
static bool is_instance(const UnityDocument *document) {
    return document->class_id == UNITY_CLASS_PREFAB_INSTANCE &&
           !unity_flag(document->fields, "m_IsPrefabParent") &&
           !unity_flag(document->fields, "m_IsPrefabAsset");
}

static bool measure(Planner *planner, UnityLayout *layout, const UnityDocuments *documents) {
    const UnityDocument *all = documents->items;
    UnityIndex instances = {0};
    bool measured = true;
    layout->root_offset = UNITY_NONE;
    layout->is_open = true;
    planner->depth++;
    for (uint32_t i = 0; i < documents->count; i++) {
        if (!all[i].is_stripped && !is_instance(&all[i])) {
            add_own(planner, layout, &all[i]);
        }
    }
    for (uint32_t i = 0; measured && i < documents->count; i++) {
        measured = !is_instance(&all[i]) || read_instance(planner, layout, &all[i], &instances);
    }
    for (uint32_t i = 0; measured && i < documents->count; i++) {
        measured = !all[i].is_stripped || read_alias(planner, layout, &all[i], &instances);
    }
    planner->depth--;
    layout->is_open = false;
    return measured;
}

const UnityLayout *unity_lay_out(UsArena *arena, UsArena *scratch, const UnityProject *project,
                                 const char *path, const UnityDocuments *documents,
                                 UsError *error) {
    Planner planner = {.arena = arena, .scratch = scratch, .project = project, .error = error};
    planner.stand_in = US_NEW(scratch, UnityLayout, 1);
    UnityLayout *layout = US_NEW(scratch, UnityLayout, 1);
    layout->path = path;
    UnityDocuments stand_in;
    const bool measured = unity_parse_documents(arena, path, stand_in_text, strlen(stand_in_text),
                                                &stand_in, error) &&
                          measure(&planner, planner.stand_in, &stand_in) &&
                          measure(&planner, layout, documents);
    return measured ? layout : NULL;
}
