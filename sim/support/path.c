#include <udonsim/file.h>

#include <string.h>

const char *us_path_join(UsArena *arena, const char *folder, const char *name) {
    if (name[0] == '/' || folder[0] == '\0' || us_same(folder, ".")) {
        return us_copy_string(arena, name);
    }
    return us_format(arena, "%s%s%s", folder, us_ends_with(folder, "/") ? "" : "/", name);
}

const char *us_path_folder(UsArena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (slash == NULL) {
        return ".";
    }
    return slash == path ? "/" : us_copy_chars(arena, path, (size_t)(slash - path));
}

const char *us_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

const char *us_path_relative(UsArena *arena, const char *folder, const char *path) {
    const char *from = us_real_path(arena, folder);
    const char *to = us_real_path(arena, path);
    if (from == NULL || to == NULL) {
        return path;
    }
    UsText way = {.arena = arena};
    while (!us_same(to, from) && !us_starts_with(to, us_path_join(arena, from, ""))) {
        from = us_path_folder(arena, from);
        us_text_add(&way, "../");
    }
    if (us_same(to, from)) {
        return way.length > 0 ? us_copy_chars(arena, way.chars, way.length - 1) : ".";
    }
    us_text_add(&way, to + strlen(us_path_join(arena, from, "")));
    return us_text_string(&way);
}
