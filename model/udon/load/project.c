// Indexing a project's files.
#include "model/udon/load/project.h"

#include "model/udon/load/root.h"

#include <udonsim/file.h>

#include <string.h>

enum {
    GUID_LENGTH = 32,
    META_SIZE_MAX = 64 << 20
};

// A .meta that is unreadable names nothing: users of its GUID are reported.
static void index_meta(UnityProject *project, UsArena *scratch, const char *meta_path) {
    static const char mark[] = "\nguid: ";
    UsError ignored;
    size_t size = 0;
    const char *text = us_read_file(scratch, meta_path, META_SIZE_MAX, &size, &ignored);
    const char *line = text != NULL ? strstr(text, mark) : NULL;
    if (line == NULL || strspn(line + strlen(mark), "0123456789abcdef") != GUID_LENGTH) {
        return;
    }
    char *path = us_copy_chars(project->arena, meta_path, strlen(meta_path) - strlen(".meta"));
    const char *guid = us_copy_chars(scratch, line + strlen(mark), GUID_LENGTH);
    const UsFileInfo info = us_file_info(path);
    if (!info.is_folder) {
        unity_index_add(project->arena, info.is_regular ? &project->paths : &project->lost_paths,
                        unity_index_key(guid), path);
    }
}

static void index_file(UnityProject *project, UsArena *scratch, const char *path) {
    if (us_ends_with(path, ".meta")) {
        index_meta(project, scratch, path);
    } else if (us_ends_with(path, ".cs")) {
        US_PUSH(project->arena, project->script_paths, us_copy_string(project->arena, path));
    } else if (us_ends_with(path, ".asset") &&
               us_ends_with(us_path_folder(scratch, path), "/SerializedUdonPrograms")) {
        char *kept = us_copy_string(project->arena, path);
        US_PUSH(project->arena, project->program_paths, kept);
        unity_index_add(project->arena, &project->compiled,
                        unity_index_key(unity_asset_name(scratch, path)), kept);
    }
}

// Where two files claim one GUID, the lower rank wins: first the folder that the SDK compiles into,
// and last those that Unity does not import.
static uint32_t rank(const char *relative) {
    if (us_starts_with(relative, "Assets/SerializedUdonPrograms/") ||
        us_starts_with(relative, "SerializedUdonPrograms/")) {
        return 0;
    }
    return strstr(relative, "~/") == NULL && strstr(relative, "/.") == NULL ? 1 : 2;
}

static bool list_project(const char *root, UsArena *arena, UsStrings *paths, UsError *error) {
    static const char *const folders[] = {"Assets", "Packages", "Library/PackageCache"};
    for (uint32_t i = 0; i < US_COUNT(folders); i++) {
        const char *folder = us_path_join(arena, root, folders[i]);
        if (us_file_info(folder).is_folder && !us_find_files(arena, folder, "", paths, error)) {
            return false;
        }
    }
    return true;
}

// A stray scene can make any folder look like a root, so only the folders that are Unity's count.
static bool list_bare(const char *root, UsArena *arena, UsStrings *paths, UsError *error) {
    UsStrings names;
    if (!us_list_folder(arena, root, &names, error)) {
        return false;
    }
    for (uint32_t i = 0; i < names.count; i++) {
        const char *path = us_path_join(arena, root, names.items[i]);
        if (!us_file_info(path).is_folder) {
            US_PUSH(arena, *paths, path);
        } else if ((unity_has_meta(arena, path) || us_ends_with(path, "~") ||
                    us_same(names.items[i], "SerializedUdonPrograms")) &&
                   !us_find_files(arena, path, "", paths, error)) {
            return false;
        }
    }
    return true;
}

static bool index_files(UnityProject *project, UsArena *arena, UsError *error) {
    UsStrings paths = {0};
    if (!(project->is_bare ? list_bare : list_project)(project->root, arena, &paths, error)) {
        return false;
    }
    UsArena scratch = {0};
    for (uint32_t wanted = 0; wanted <= 2; wanted++) {
        for (uint32_t i = 0; i < paths.count; i++) {
            if (rank(unity_project_relative(project, paths.items[i])) == wanted) {
                index_file(project, &scratch, paths.items[i]);
                us_arena_reset(&scratch);
            }
        }
    }
    us_arena_free(&scratch);
    return true;
}

UnityProject *unity_project_open(UsArena *arena, const char *path, UsError *error) {
    if (!us_file_info(path).exists) {
        us_fail(error, "%s: there is no such file or folder", path);
        return NULL;
    }
    UnityProject *project = US_NEW(arena, UnityProject, 1);
    const UnityRoot root = unity_find_root(arena, path);
    *project = (UnityProject){.arena = arena, .root = root.folder, .is_bare = root.is_bare};
    if (project->root == NULL) {
        us_fail(error,
                "%s: no folder above it has an Assets folder, and it has no .meta file; name a "
                "scene or prefab where it lies in its Unity project",
                path);
        return NULL;
    }
    UsArena scratch = {0};
    const bool indexed = index_files(project, &scratch, error);
    us_arena_free(&scratch);
    return indexed ? project : NULL;
}

const char *unity_project_path(const UnityProject *project, const char *guid) {
    return unity_index_get(&project->paths, unity_index_key(guid));
}

const char *unity_project_lost_path(const UnityProject *project, const char *guid) {
    return unity_index_get(&project->lost_paths, unity_index_key(guid));
}

const char *unity_project_compiled_path(const UnityProject *project, const char *source_guid) {
    return unity_index_get(&project->compiled, unity_index_key(source_guid));
}

const char *unity_project_relative(const UnityProject *project, const char *path) {
    const size_t length = strlen(project->root);
    return us_starts_with(path, project->root) && path[length] == '/' ? path + length + 1 : path;
}

const char *unity_asset_name(UsArena *arena, const char *path) {
    const char *name = us_path_name(path);
    const char *dot = strrchr(name, '.');
    return dot != NULL ? us_copy_chars(arena, name, (size_t)(dot - name)) : name;
}
