// Paths as text. An absolute one begins with a root, which is "/" or, on Windows, also "C:/" or
// "//server/share/"; and a root is its own folder, which is what ends every walk upwards.
#include <udonsim/file.h>

#include <string.h>

static size_t windows_root_length(const char *path) {
    if (path[0] != '\0' && path[1] == ':') {
        return path[2] == '/' ? 3 : 2;
    }
    if (!us_starts_with(path, "//")) {
        return path[0] == '/';
    }
    size_t length = 2;
    for (uint32_t part = 0; part < 2; part++) {
        length += strcspn(path + length, "/");
        length += path[length] == '/';
    }
    return length;
}

size_t us_path_root_length(const char *path) {
    return US_ON_WINDOWS ? windows_root_length(path) : (size_t)(path[0] == '/');
}

const char *us_path_join(UsArena *arena, const char *folder, const char *name) {
    if (us_path_root_length(name) > 0 || folder[0] == '\0' || us_same(folder, ".")) {
        return us_copy_string(arena, name);
    }
    return us_format(arena, "%s%s%s", folder, us_ends_with(folder, "/") ? "" : "/", name);
}

const char *us_path_folder(UsArena *arena, const char *path) {
    const size_t root = us_path_root_length(path);
    const char *slash = strrchr(path + root, '/');
    const size_t length = slash != NULL ? (size_t)(slash - path) : root;
    return length > 0 ? us_copy_chars(arena, path, length) : ".";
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
        if (us_path_root_length(from) == strlen(from)) {
            return to;
        }
        from = us_path_folder(arena, from);
        us_text_add(&way, "../");
    }
    if (us_same(to, from)) {
        return way.length > 0 ? us_copy_chars(arena, way.chars, way.length - 1) : ".";
    }
    us_text_add(&way, to + strlen(us_path_join(arena, from, "")));
    return us_text_string(&way);
}

static char *with_separator(UsArena *arena, const char *path, char from, char to) {
    char *copy = us_copy_string(arena, path);
    for (char *c = strchr(copy, from); c != NULL; c = strchr(c, from)) {
        *c = to;
    }
    return copy;
}

const char *us_path_from_windows(UsArena *arena, const char *path) {
    path = with_separator(arena, path, '\\', '/');
    if (us_starts_with(path, "//?/UNC/")) {
        return us_format(arena, "//%s", path + strlen("//?/UNC/"));
    }
    return us_starts_with(path, "//?/") ? path + strlen("//?/") : path;
}

const char *us_path_for_windows(UsArena *arena, const char *path) {
    return with_separator(arena, path, '/', '\\');
}
