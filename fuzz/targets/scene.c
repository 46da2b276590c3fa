// libFuzzer target: any bytes, as a prefab in the example project, are refused with a message that
// names a file, or give a scene whose indexes are all in range. Seed it with that project's scene
// and prefabs.
#include "model/udon/load/scene.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void check_property(UsArena *arena, const UdonScene *scene, const UnityProperty *property) {
    const UnityReference reference = unity_reference(property, "");
    if (reference.kind == UNITY_REFERENCE_COMPONENT) {
        assert(reference.index < scene->components.count);
    } else if (reference.kind != UNITY_REFERENCE_NULL && reference.kind != UNITY_REFERENCE_ASSET) {
        assert(reference.index < scene->objects.count);
    }
    if (property->kind == UNITY_PROPERTY_TEXT && property->count > 0) {
        unity_array(arena, property, 4, true);
    }
    for (uint32_t i = 0; i < property->count; i++) {
        check_property(arena, scene, &property->items[i]);
    }
}

static void check_scene(UsArena *arena, const UdonScene *scene) {
    for (uint32_t i = 0; i < scene->objects.count; i++) {
        const UnityObject *object = &scene->objects.items[i];
        assert(object->parent == UNITY_NONE || object->parent < i);
        assert(object->transform < scene->components.count);
        assert(scene->components.items[object->transform].object == i);
    }
    for (uint32_t i = 0; i < scene->components.count; i++) {
        check_property(arena, scene, scene->components.items[i].properties);
    }
    for (uint32_t i = 0; i < scene->behaviours.count; i++) {
        const UdonSceneBehaviour *behaviour = &scene->behaviours.items[i];
        assert((behaviour->program == NULL) != (behaviour->problem == NULL));
        assert(scene->components.items[behaviour->component].behaviour == i);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static UsArena project_arena;
    static UnityProject *project;
    UsError error = {0};
    if (project == NULL) {
        project = unity_project_open(&project_arena, SOURCE_DIR "/examples/world", &error);
        assert(project != NULL);
    }
    UsArena arena = {0};
    const char *text = us_copy_chars(&arena, (const char *)bytes, size);
    const UdonScene *scene = udon_scene_parse(&arena, project, "Input.prefab", text, size, &error);
    if (scene != NULL) {
        check_scene(&arena, scene);
    } else {
        assert(strstr(error.message, ".prefab:") != NULL);
    }
    us_arena_free(&arena);
    return 0;
}
