// Unity writes a .meta beside every file and folder that it imports, but none beside Assets or a
// package. So where there is no project, the top is the first folder upwards that has no .meta.
#include "model/udon/load/root.h"

#include <udonsim/file.h>

bool unity_has_meta(UsArena *arena, const char *path) {
    return us_file_info(us_format(arena, "%s.meta", path)).is_regular;
}

static bool holds(UsArena *arena, const char *folder, const char *name) {
    return us_file_info(us_path_join(arena, folder, name)).exists;
}

// The path and the folders above it, nearest first. Links are kept as they were typed for as long
// as possible, since a linked folder belongs to the project that it is linked into.
static UsStrings list_upwards(UsArena *arena, const char *path) {
    UsStrings folders = {0};
    while (path != NULL) {
        const char *name = us_path_name(path);
        if (*name == '\0' || us_same(name, ".") || us_same(name, "..")) {
            path = us_real_path(arena, path);
        }
        if (path != NULL) {
            US_PUSH(arena, folders, path);
            const char *above = us_path_folder(arena, path);
            path = us_same(above, path) ? NULL : above;
        }
    }
    return folders;
}

// Packages often have an Assets folder of their own, so a folder with ProjectSettings too wins.
static const char *find_project(UsArena *arena, UsStrings folders) {
    const char *nearest = NULL;
    for (uint32_t i = 0; i < folders.count; i++) {
        const char *assets = us_path_join(arena, folders.items[i], "Assets");
        if (!us_file_info(assets).is_folder) {
            continue;
        }
        if (holds(arena, folders.items[i], "ProjectSettings")) {
            return folders.items[i];
        }
        const char *way_in = i > 0 ? us_path_name(folders.items[i - 1]) : "Assets";
        const bool is_inside =
            us_same(way_in, "Assets") || us_same(way_in, "Packages") || us_same(way_in, "Library");
        if (nearest == NULL && is_inside && !unity_has_meta(arena, assets)) {
            nearest = folders.items[i];
        }
    }
    return nearest;
}

static bool holds_a_meta(UsArena *arena, const char *folder) {
    UsStrings names = {0};
    UsError ignored;
    us_list_folder(arena, folder, &names, &ignored);
    for (uint32_t i = 0; i < names.count; i++) {
        if (us_ends_with(names.items[i], ".meta")) {
            return true;
        }
    }
    return false;
}

// A package's samples lie in a folder such as Samples~, which Unity does not import.
static const char *find_bare(UsArena *arena, UsStrings folders) {
    for (uint32_t i = 0; i < folders.count; i++) {
        const char *folder = folders.items[i];
        if (!unity_has_meta(arena, folder) && !us_ends_with(folder, "~")) {
            return i > 0 || holds_a_meta(arena, folder) ? folder : NULL;
        }
    }
    return NULL;
}

UnityRoot unity_find_root(UsArena *arena, const char *path) {
    const UsStrings typed = list_upwards(arena, path);
    const UsStrings real = list_upwards(arena, us_real_path(arena, path));
    const char *folder = find_project(arena, typed);
    folder = folder != NULL ? folder : find_project(arena, real);
    const bool is_bare = folder == NULL;
    folder = is_bare ? find_bare(arena, typed) : folder;
    return (UnityRoot){folder != NULL ? us_real_path(arena, folder) : NULL, is_bare};
}
