// Adds a loaded file's objects, components and behaviours to the world, renumbered.
#include "model/udon/link/convert.h"

#include "model/udon/link/classes.h"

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

static void add_component(World *world, const LinkedFile *file, const SavedComponent *saved) {
    const LinkedComponent component = {.saved = saved,
                                       .file = file,
                                       .type = link_component_type(world, saved),
                                       .object = in_world(file->objects, saved->object),
                                       .behaviour = UNITY_NONE,
                                       .placement = UNITY_NONE};
    LinkedObject *object = &world->objects.items[component.object];
    if (saved->kind != UNITY_KIND_UDON_SHARP_PROXY) {
        US_PUSH(world->arena, object->components, world->components.count);
    }
    US_PUSH(world->arena, world->components, component);
}

static bool has_kind(const UdonScene *scene, const SavedObject *object, UnityComponentKind kind) {
    for (uint32_t i = 0; i < object->components.count; i++) {
        if (scene->components.items[object->components.items[i]].kind == kind) {
            return true;
        }
    }
    return false;
}

static void add_object(World *world, const LinkedFile *file, const SavedObject *saved) {
    const UdonScene *scene = file->scene;
    const bool is_copy = file->seat != UNITY_NONE;
    const bool is_first = world->objects.count == file->objects.placed_at;
    // A prefab that is checked by itself stands for a scene that has switched it on.
    const bool is_lone_root = world->objects.count == 0 && us_ends_with(scene->path, ".prefab");
    const bool is_template = !is_copy && has_kind(scene, saved, UNITY_KIND_PLAYER_OBJECT);
    LinkedObject object = {
        .name = saved->name,
        .layer = saved->layer,
        .parent = in_world(file->objects, saved->parent),
        .transform = in_world(file->components, saved->transform),
        .place = UNITY_NONE,
        .local = saved_pose(scene->components.items[saved->transform].properties),
        .is_active = (saved->is_active || (is_copy && is_first) || is_lone_root) && !is_template,
        .is_destroyed = us_same(saved->tag, "EditorOnly"),
        .is_asset = is_copy ? is_first : saved->parent == UNITY_NONE && world->files.count > 1,
        .is_template = is_template};
    if (saved->is_placeholder) {
        const UdonSceneProblem *problem = &scene->problems.items[saved->problem];
        object.absence = world_absence(world, problem);
        object.may_hide_scripts = problem->kind == UDON_SCENE_MISSING_PREFAB;
    }
    if (object.parent != UNITY_NONE && !object.is_asset) {
        LinkedObject *parent = &world->objects.items[object.parent];
        object.is_destroyed |= parent->is_destroyed;
        object.is_template |= parent->is_template;
        if (!object.is_destroyed) {
            US_PUSH(world->arena, parent->children, world->objects.count);
        }
    }
    US_PUSH(world->arena, world->objects, object);
}

typedef struct Namesakes {
    uint32_t count;
    uint32_t numbered;
} Namesakes;

static Namesakes *namesakes_of(World *world, UnityIndex *index, const LinkedObject *object) {
    const uint64_t key = unity_index_key(object->name) + us_mix(object->parent);
    if (unity_index_get(index, key) == NULL) {
        unity_index_add(world->arena, index, key, US_NEW(world->arena, Namesakes, 1));
    }
    return unity_index_get(index, key);
}

// Siblings of one name are told apart as Door[0], Door[1].
static void name_objects(World *world, const LinkedFile *file) {
    UnityIndex index = {0};
    for (uint32_t i = file->objects.placed_at; i < world->objects.count; i++) {
        namesakes_of(world, &index, &world->objects.items[i])->count++;
    }
    for (uint32_t i = file->objects.placed_at; i < world->objects.count; i++) {
        LinkedObject *object = &world->objects.items[i];
        Namesakes *namesakes = namesakes_of(world, &index, object);
        UsText path = {.arena = world->arena};
        if (object->parent != UNITY_NONE) {
            us_text_format(&path, "%s/", world->objects.items[object->parent].path);
        }
        us_text_add(&path, object->name);
        if (namesakes->count > 1 || object->name[0] == '\0') {
            us_text_format(&path, "[%u]", namesakes->numbered++);
        }
        object->path = us_text_string(&path);
        if (file->seat != UNITY_NONE && object->is_asset) {
            object->path =
                us_format(world->arena, "%s[player %u]",
                          world->objects.items[file->objects.first].path, file->seat + 1);
        }
    }
}

static void add_behaviour(World *world, const LinkedFile *file, const SavedBehaviour *saved) {
    const LinkedBehaviour behaviour = {.saved = saved,
                                       .object = in_world(file->objects, saved->object),
                                       .component = in_world(file->components, saved->component),
                                       .first_probe = UNITY_NONE};
    world->components.items[behaviour.component].behaviour = world->behaviours.count;
    US_PUSH(world->arena, world->behaviours, behaviour);
}

uint32_t linked_component(const LinkedFile *file, uint32_t saved) {
    const uint32_t behaviour = file->scene->components.items[saved].behaviour;
    return in_world(file->components, behaviour != UNITY_NONE
                                          ? file->scene->behaviours.items[behaviour].component
                                          : saved);
}

static const LinkedFile *add_stretches(World *world, LinkedFile start) {
    const UdonScene *scene = start.scene;
    start.objects.placed_at = world->objects.count;
    start.components.placed_at = world->components.count;
    const LinkedFile *file = us_copy(world->arena, &start, sizeof start);
    if (file->seat == UNITY_NONE) {
        US_PUSH(world->arena, world->files, file);
    }
    for (uint32_t i = 0; i < file->objects.count; i++) {
        add_object(world, file, &scene->objects.items[file->objects.first + i]);
    }
    for (uint32_t i = 0; i < file->components.count; i++) {
        const SavedComponent *saved = &scene->components.items[file->components.first + i];
        add_component(world, file, saved);
        if (saved->kind == UNITY_KIND_UDON_BEHAVIOUR) {
            add_behaviour(world, file, &scene->behaviours.items[saved->behaviour]);
        }
    }
    name_objects(world, file);
    return file;
}

static const LinkedFile *add_file(World *world, const UdonScene *scene) {
    return add_stretches(world, (LinkedFile){scene,
                                             {.count = scene->objects.count},
                                             {.count = scene->components.count},
                                             UNITY_NONE});
}

// The loader lists an object's descendants directly after it, and their components likewise.
static void add_player_object(World *world, const UdonScene *scene, uint32_t root) {
    LinkedFile copy = {scene, {.first = root}, {0}, 0};
    for (uint32_t i = root; i < scene->objects.count; i++) {
        const SavedObject *object = &scene->objects.items[i];
        if (i > root && (object->parent == UNITY_NONE || object->parent < root)) {
            break;
        }
        copy.objects.count++;
        copy.components.count += object->components.count;
    }
    copy.components.first = scene->objects.items[root].components.items[0];
    for (; copy.seat < world->seat_count; copy.seat++) {
        const LinkedFile *file = add_stretches(world, copy);
        US_PUSH(world->arena, world->player_objects, file);
    }
}

void link_add_scene(World *world, const UdonScene *scene) {
    add_file(world, scene);
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const LinkedObject *object = &world->objects.items[i];
        if (object->is_template && !object->is_destroyed &&
            (object->parent == UNITY_NONE || !world->objects.items[object->parent].is_template)) {
            add_player_object(world, scene, i);
        }
    }
    world->scene_object_count = world->objects.count;
    world->scene_component_count = world->components.count;
    world->scene_behaviour_count = world->behaviours.count;
}

const LinkedFile *link_prefab(World *world, const char *guid) {
    static const LinkedFile unreadable;
    const char *path = unity_project_path(world->project, guid);
    if (path == NULL || !us_ends_with(path, ".prefab")) {
        return NULL;
    }
    const LinkedFile *file = unity_index_get(&world->files_by_guid, unity_index_key(guid));
    if (file == NULL) {
        UsError error;
        const bool has_room =
            world->files.count < PREFABS_MAX && world->objects.count < OBJECTS_MAX;
        const UdonScene *prefab =
            has_room ? udon_scene_load(world->arena, world->project, path, &error) : NULL;
        file = prefab != NULL ? add_file(world, prefab) : &unreadable;
        unity_index_add(world->arena, &world->files_by_guid, unity_index_key(guid), (void *)file);
    }
    return file != &unreadable ? file : NULL;
}
