// Loading every scene of a project would take minutes, so their text is only searched: for the
// descriptor itself, or for an instance of a prefab that has it. Each prefab is searched once.
#include "model/udon/load/world_scenes.h"

#include "model/udon/load/format/yaml.h"
#include "model/udon/load/project.h"

#include <udonsim/file.h>

#include <stdlib.h>
#include <string.h>

#define DESCRIPTOR_MARK "m_Script: {fileID: -17141911,"
// The SDK's VRCWorld prefab, which a checkout seldom holds.
#define SDK_WORLD_GUID "8894fa7e4588a5c4fab98453e558847d"

enum {
    GUID_LENGTH = 32,
    PREFAB_DEPTH_MAX = 64
};

typedef struct Finder {
    UsArena *arena;
    const UnityProject *project;
    UnityIndex prefabs; // By GUID: a bool, true if it has a descriptor.
} Finder;

static bool has_descriptor(Finder *finder, const char *text, uint32_t depth);

// Null unless it is a Unity file that was saved as text.
static const char *read_text(UsArena *arena, const char *path) {
    UsError ignored;
    size_t size = 0;
    const char *text = us_read_file(arena, path, UNITY_FILE_SIZE_MAX, &size, &ignored);
    return text != NULL && strstr(text, "%YAML") != NULL ? text : NULL;
}

static bool prefab_has_descriptor(Finder *finder, const char *guid, uint32_t depth) {
    bool *answer = unity_index_get(&finder->prefabs, unity_index_key(guid));
    if (answer != NULL) {
        return *answer;
    }
    answer = US_NEW(finder->arena, bool, 1); // False meanwhile, which ends a loop of prefabs.
    unity_index_add(finder->arena, &finder->prefabs, unity_index_key(guid), answer);
    const char *path = unity_project_path(finder->project, guid);
    UsArena scratch = {0};
    const char *text =
        path != NULL && us_ends_with(path, ".prefab") ? read_text(&scratch, path) : NULL;
    *answer = us_same(guid, SDK_WORLD_GUID) ||
              (text != NULL && depth < PREFAB_DEPTH_MAX && has_descriptor(finder, text, depth + 1));
    us_arena_free(&scratch);
    return *answer;
}

static bool has_descriptor(Finder *finder, const char *text, uint32_t depth) {
    bool has_one = strstr(text, DESCRIPTOR_MARK) != NULL;
    while (!has_one && (text = strstr(text, "m_SourcePrefab:")) != NULL &&
           (text = strstr(text, "guid: ")) != NULL) {
        char guid[GUID_LENGTH + 1] = {0};
        strncpy(guid, text + strlen("guid: "), GUID_LENGTH);
        has_one = prefab_has_descriptor(finder, guid, depth);
    }
    return has_one;
}

// A scene that cannot be read may be the world, and must not be passed over for another.
static bool may_be_world(Finder *finder, const char *path) {
    UsArena scratch = {0};
    const char *text = read_text(&scratch, path);
    const bool may_be = text == NULL || has_descriptor(finder, text, 0);
    us_arena_free(&scratch);
    return may_be;
}

// `way` leads from the folder that was asked about, and begins with a slash.
static bool is_authors(const char *way) {
    return strstr(way, "~/") == NULL && strstr(way, "/.") == NULL &&
           strstr(way, "/com.vrchat.") == NULL;
}

static bool is_in_examples(UsArena *arena, const char *way) {
    char *folders = us_copy_string(arena, us_path_folder(arena, way));
    for (char *c = folders; *c != '\0'; c++) {
        *c = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    }
    return strstr(folders, "example") != NULL || strstr(folders, "sample") != NULL;
}

static int compare_scenes(const void *left, const void *right) {
    const UsFoundScene *a = left;
    const UsFoundScene *b = right;
    return a->saved_s != b->saved_s ? (a->saved_s < b->saved_s ? 1 : -1) : strcmp(a->path, b->path);
}

// In a whole project only Assets and Packages are searched, since Library is large and holds
// nothing of the author's.
static bool list_scenes(const Finder *finder, const char *folder, UsStrings *paths,
                        UsError *error) {
    static const char *const imported[] = {"Assets", "Packages"};
    UsArena *arena = finder->arena;
    if (finder->project->is_bare ||
        !us_same(us_path_relative(arena, folder, finder->project->root), ".")) {
        return us_find_files(arena, folder, ".unity", paths, error);
    }
    for (uint32_t i = 0; i < US_COUNT(imported); i++) {
        const char *top = us_path_join(arena, folder, imported[i]);
        if (us_file_info(top).is_folder && !us_find_files(arena, top, ".unity", paths, error)) {
            return false;
        }
    }
    return true;
}

static bool find(Finder *finder, UsArena *arena, const char *folder, UsFoundScenes *scenes,
                 UsError *error) {
    UsStrings paths = {0};
    finder->project = unity_project_open(finder->arena, folder, error);
    if (finder->project == NULL || !list_scenes(finder, folder, &paths, error)) {
        return false;
    }
    const size_t skipped = strlen(us_path_join(finder->arena, folder, ""));
    for (uint32_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const char *way = us_format(finder->arena, "/%s", path + skipped);
        if (is_authors(way) && may_be_world(finder, path)) {
            const UsFoundScene scene = {us_copy_string(arena, path), us_file_info(path).modified_s,
                                        is_in_examples(finder->arena, way)};
            US_PUSH(arena, *scenes, scene);
        }
    }
    return true;
}

bool unity_find_world_scenes(UsArena *arena, const char *folder, UsFoundScenes *scenes,
                             UsError *error) {
    UsArena scratch = {0};
    const bool has_looked = find(&(Finder){.arena = &scratch}, arena, folder, scenes, error);
    us_arena_free(&scratch);
    if (scenes->count > 1) {
        qsort(scenes->items, scenes->count, sizeof *scenes->items, compare_scenes);
    }
    return has_looked;
}
