#include <udonsim/out_folder.h>

#include <udonsim/file.h>

static bool exists(UsArena *arena, const char *folder, const char *name) {
    return us_file_info(us_path_join(arena, folder, name)).exists;
}

// People keep other things in folders of this name too, and so do packages, whose have a .meta.
static bool has_unitys_assets(UsArena *arena, const char *project) {
    UsStrings names;
    UsError ignored;
    if (exists(arena, project, "Assets.meta") ||
        !us_list_folder(arena, us_path_join(arena, project, "Assets"), &names, &ignored)) {
        return false;
    }
    bool is_unitys = exists(arena, project, "ProjectSettings");
    for (uint32_t i = 0; i < names.count; i++) {
        is_unitys |= us_ends_with(names.items[i], ".meta") ||
                     us_same(names.items[i], "SerializedUdonPrograms");
    }
    return is_unitys;
}

// The outermost project whose Assets folder the path goes through after its last "..", or null.
static const char *project_on_the_way(UsArena *arena, const char *path) {
    const char *project = NULL;
    for (const char *inner = ""; !us_same(path, inner) && !us_same(us_path_name(path), "..");) {
        inner = path;
        path = us_path_folder(arena, path);
        if ((US_ON_WINDOWS ? us_same_word : us_same)(us_path_name(inner), "Assets") &&
            has_unitys_assets(arena, path)) {
            project = path;
        }
    }
    return project;
}

// The real path that it will have once its folders are made.
static const char *future_path(UsArena *arena, const char *path) {
    const char *real = us_real_path(arena, path);
    const char *folder = us_path_folder(arena, path);
    if (real != NULL || us_same(folder, path)) {
        return real != NULL ? real : path;
    }
    folder = future_path(arena, folder);
    const char *name = us_path_name(path);
    if (us_same(name, "..")) {
        return us_path_folder(arena, folder);
    }
    return name[0] == '\0' || us_same(name, ".") ? folder : us_path_join(arena, folder, name);
}

// A link can lead into Assets, or out of it; Unity follows those that do.
static const char *importing_project(UsArena *arena, const char *path) {
    const char *project = project_on_the_way(arena, future_path(arena, path));
    return project != NULL ? project : project_on_the_way(arena, path);
}

static const char *out_folder_of(UsArena *arena, const char *project) {
    return us_path_join(arena, us_path_relative(arena, ".", project), "out");
}

const char *us_default_out_folder(UsArena *arena) {
    const char *project = importing_project(arena, "out");
    return project != NULL ? out_folder_of(arena, project) : "out";
}

bool us_may_write_at(UsArena *arena, const char *option, const char *path, UsError *error) {
    const char *project = importing_project(arena, path);
    return project == NULL ||
           us_fail(error,
                   "%s %s: that is inside Assets, where Unity would import it; choose a place "
                   "outside, such as in %s",
                   option, path, out_folder_of(arena, project));
}

const char *us_project_above(UsArena *arena, const char *path) {
    for (const char *inner = ""; !us_same(path, inner); path = us_path_folder(arena, path)) {
        if (has_unitys_assets(arena, path)) {
            return path;
        }
        inner = path;
    }
    return NULL;
}
