// Adds a loaded file's objects, components and behaviours to the stage, renumbered.
#include "model/udon/stage/convert.h"

enum {
    PREFABS_MAX = 1000,
    OBJECTS_MAX = 1000 * 1000
};

static Pose saved_pose(const UnityProperty *transform) {
    static const char *const axes[] = {"x", "y", "z", "w"};
    const UnityProperty *position = unity_get(transform, "m_LocalPosition");
    const UnityProperty *rotation = unity_get(transform, "m_LocalRotation");
    const UnityProperty *scale = unity_get(transform, "m_LocalScale");
    Pose pose = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    for (uint32_t i = 0; i < 4; i++) {
        if (unity_get(rotation, axes[i]) != NULL) {
            pose.rotation[i] = unity_float(rotation, axes[i]);
        }
    }
    for (uint32_t i = 0; i < 3; i++) {
        pose.position[i] = unity_float(position, axes[i]);
        if (unity_get(scale, axes[i]) != NULL) {
            pose.scale[i] = unity_float(scale, axes[i]);
        }
    }
    return pose;
}

static void add_component(Stage *stage, const StageFile *file, const UnityComponent *saved) {
    const UdonType *type = udon_type(&stage->types, saved->type);
    const StageComponent component = {.saved = saved,
                                      .file = file,
                                      .type = type != NULL ? type : &udon_builtin[UDON_OBJECT],
                                      .object = on_stage(file->objects, saved->object),
                                      .behaviour = UNITY_NONE,
                                      .placement = UNITY_NONE};
    StageObject *object = &stage->objects.items[component.object];
    object->is_pickup |= saved->kind == UNITY_KIND_PICKUP;
    if (saved->kind != UNITY_KIND_UDON_SHARP_PROXY) {
        US_PUSH(stage->arena, object->components, stage->components.count);
    }
    US_PUSH(stage->arena, stage->components, component);
}

static bool has_kind(const UdonScene *scene, const UnityObject *object, UnityComponentKind kind) {
    for (uint32_t i = 0; i < object->components.count; i++) {
        if (scene->components.items[object->components.items[i]].kind == kind) {
            return true;
        }
    }
    return false;
}

static void add_object(Stage *stage, const StageFile *file, const UnityObject *saved) {
    const UdonScene *scene = file->scene;
    const bool is_copy = file->seat != UNITY_NONE;
    const bool is_first = stage->objects.count == file->objects.placed_at;
    const bool is_template = !is_copy && has_kind(scene, saved, UNITY_KIND_PLAYER_OBJECT);
    StageObject object = {
        .name = saved->name,
        .layer = saved->layer,
        .parent = on_stage(file->objects, saved->parent),
        .transform = on_stage(file->components, saved->transform),
        .place = UNITY_NONE,
        .local = saved_pose(scene->components.items[saved->transform].properties),
        .is_active = (saved->is_active || (is_copy && is_first)) && !is_template,
        .is_destroyed = us_same(saved->tag, "EditorOnly"),
        .is_placeholder = saved->is_placeholder,
        .is_asset = is_copy ? is_first : saved->parent == UNITY_NONE && stage->files.count > 1,
        .is_template = is_template};
    if (object.parent != UNITY_NONE && !object.is_asset) {
        StageObject *parent = &stage->objects.items[object.parent];
        object.is_destroyed |= parent->is_destroyed;
        object.is_template |= parent->is_template;
        if (!object.is_destroyed) {
            US_PUSH(stage->arena, parent->children, stage->objects.count);
        }
    }
    US_PUSH(stage->arena, stage->objects, object);
}

typedef struct Namesakes {
    uint32_t count;
    uint32_t numbered;
} Namesakes;

static Namesakes *namesakes_of(Stage *stage, UnityIndex *index, const StageObject *object) {
    const uint64_t key = unity_index_key(object->name) + us_mix(object->parent);
    if (unity_index_get(index, key) == NULL) {
        unity_index_add(stage->arena, index, key, US_NEW(stage->arena, Namesakes, 1));
    }
    return unity_index_get(index, key);
}

// Siblings of one name are told apart as Door[0], Door[1].
static void name_objects(Stage *stage, const StageFile *file) {
    UnityIndex index = {0};
    for (uint32_t i = file->objects.placed_at; i < stage->objects.count; i++) {
        namesakes_of(stage, &index, &stage->objects.items[i])->count++;
    }
    for (uint32_t i = file->objects.placed_at; i < stage->objects.count; i++) {
        StageObject *object = &stage->objects.items[i];
        Namesakes *namesakes = namesakes_of(stage, &index, object);
        UsText path = {.arena = stage->arena};
        if (object->parent != UNITY_NONE) {
            us_text_format(&path, "%s/", stage->objects.items[object->parent].path);
        }
        us_text_add(&path, object->name);
        if (namesakes->count > 1 || object->name[0] == '\0') {
            us_text_format(&path, "[%u]", namesakes->numbered++);
        }
        object->path = us_text_string(&path);
        if (file->seat != UNITY_NONE && object->is_asset) {
            object->path =
                us_format(stage->arena, "%s[player %u]",
                          stage->objects.items[file->objects.first].path, file->seat + 1);
        }
    }
}

static void add_behaviour(Stage *stage, const StageFile *file, const UdonSceneBehaviour *saved) {
    const StageBehaviour behaviour = {.saved = saved,
                                      .object = on_stage(file->objects, saved->object),
                                      .component = on_stage(file->components, saved->component),
                                      .first_probe = UNITY_NONE};
    stage->components.items[behaviour.component].behaviour = stage->behaviours.count;
    US_PUSH(stage->arena, stage->behaviours, behaviour);
}

uint32_t stage_component(const StageFile *file, uint32_t saved) {
    const uint32_t behaviour = file->scene->components.items[saved].behaviour;
    return on_stage(file->components, behaviour != UNITY_NONE
                                          ? file->scene->behaviours.items[behaviour].component
                                          : saved);
}

static const StageFile *add_stretches(Stage *stage, StageFile start) {
    const UdonScene *scene = start.scene;
    start.objects.placed_at = stage->objects.count;
    start.components.placed_at = stage->components.count;
    const StageFile *file = us_copy(stage->arena, &start, sizeof start);
    if (file->seat == UNITY_NONE) {
        US_PUSH(stage->arena, stage->files, file);
    }
    for (uint32_t i = 0; i < file->objects.count; i++) {
        add_object(stage, file, &scene->objects.items[file->objects.first + i]);
    }
    for (uint32_t i = 0; i < file->components.count; i++) {
        const UnityComponent *saved = &scene->components.items[file->components.first + i];
        add_component(stage, file, saved);
        if (saved->kind == UNITY_KIND_UDON_BEHAVIOUR) {
            add_behaviour(stage, file, &scene->behaviours.items[saved->behaviour]);
        }
    }
    name_objects(stage, file);
    return file;
}

static const StageFile *add_file(Stage *stage, const UdonScene *scene) {
    for (uint32_t i = 0; i < scene->problems.count; i++) {
        stage->has_missing_prefabs |= scene->problems.items[i].kind == UDON_SCENE_MISSING_PREFAB;
    }
    return add_stretches(stage, (StageFile){scene,
                                            {.count = scene->objects.count},
                                            {.count = scene->components.count},
                                            UNITY_NONE});
}

// The loader lists an object's descendants directly after it, and their components likewise.
static void add_player_object(Stage *stage, const UdonScene *scene, uint32_t root) {
    StageFile copy = {scene, {.first = root}, {0}, 0};
    for (uint32_t i = root; i < scene->objects.count; i++) {
        const UnityObject *object = &scene->objects.items[i];
        if (i > root && (object->parent == UNITY_NONE || object->parent < root)) {
            break;
        }
        copy.objects.count++;
        copy.components.count += object->components.count;
    }
    copy.components.first = scene->objects.items[root].components.items[0];
    for (; copy.seat < STAGE_SEATS; copy.seat++) {
        const StageFile *file = add_stretches(stage, copy);
        US_PUSH(stage->arena, stage->player_objects, file);
    }
}

void stage_add_scene(Stage *stage, const UdonScene *scene) {
    add_file(stage, scene);
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const StageObject *object = &stage->objects.items[i];
        if (object->is_template && !object->is_destroyed &&
            (object->parent == UNITY_NONE || !stage->objects.items[object->parent].is_template)) {
            add_player_object(stage, scene, i);
        }
    }
    stage->scene_object_count = stage->objects.count;
    stage->scene_component_count = stage->components.count;
    stage->scene_behaviour_count = stage->behaviours.count;
}

const StageFile *stage_prefab(Stage *stage, const char *guid) {
    static const StageFile unreadable;
    const char *path = unity_project_path(stage->project, guid);
    if (path == NULL || !us_ends_with(path, ".prefab")) {
        return NULL;
    }
    const StageFile *file = unity_index_get(&stage->files_by_guid, unity_index_key(guid));
    if (file == NULL) {
        UsError error;
        const bool has_room =
            stage->files.count < PREFABS_MAX && stage->objects.count < OBJECTS_MAX;
        const UdonScene *prefab =
            has_room ? udon_scene_load(stage->arena, stage->project, path, &error) : NULL;
        file = prefab != NULL ? add_file(stage, prefab) : &unreadable;
        unity_index_add(stage->arena, &stage->files_by_guid, unity_index_key(guid), (void *)file);
    }
    return file != &unreadable ? file : NULL;
}
