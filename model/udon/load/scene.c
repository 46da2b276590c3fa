// Loading a scene, step by step: lay out its files, expand them, build the hierarchy, and give each
// behaviour its program.
#include "model/udon/load/scene.h"

#include "model/udon/load/behaviours.h"
#include "model/udon/load/prefab/hierarchy.h"

static const UdonScene *build(UsArena *arena, UnityProject *project, const char *path,
                              const UnityDocuments *documents, UsError *error) {
    UsArena scratch = {0};
    UdonScene *scene = US_NEW(arena, UdonScene, 1);
    scene->path = us_copy_string(arena, path);
    const UnityLayout *layout = unity_lay_out(arena, &scratch, project, path, documents, error);
    UnityItem *items = layout != NULL ? unity_expand(arena, &scratch, layout, error) : NULL;
    const bool built = items != NULL &&
                       unity_build_hierarchy(arena, &scratch, project, layout, items, scene, error);
    us_arena_free(&scratch);
    if (!built) {
        return NULL;
    }
    if (scene->objects.count == 0) {
        us_fail(error, "%s: it holds no objects; name a scene (.unity) or a prefab", path);
        return NULL;
    }
    udon_load_behaviours(arena, project, scene);
    return scene;
}

const UdonScene *udon_scene_load(UsArena *arena, UnityProject *project, const char *path,
                                 UsError *error) {
    UnityDocuments documents;
    return unity_read_documents(arena, path, &documents, error)
               ? build(arena, project, path, &documents, error)
               : NULL;
}

const UdonScene *udon_scene_parse(UsArena *arena, UnityProject *project, const char *path,
                                  const char *text, size_t size, UsError *error) {
    UnityDocuments documents;
    return unity_parse_documents(arena, path, text, size, &documents, error)
               ? build(arena, project, path, &documents, error)
               : NULL;
}

UnityReference udon_listed_external(const UnityProperty *list, const UdonOdin *external) {
    const bool is_listed = external->kind == UDON_ODIN_EXTERNAL && external->integer >= 0 &&
                           external->integer < unity_count(list);
    return unity_reference(is_listed ? &list->items[external->integer] : NULL, "");
}

UnityReference udon_scene_target(const UdonScene *prefab, UnityReference asset) {
    const UnityReference *target = unity_index_get(&prefab->targets, (uint64_t)asset.file_id);
    return target != NULL ? *target : unity_reference(NULL, "");
}
