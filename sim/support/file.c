#include <udonsim/file.h>

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static void fail_too_large(const char *path, size_t size_max, UsError *error) {
    us_fail(error, "%s: the file is larger than the limit of %zu bytes", path, size_max);
}

// Reads to the end rather than trusting the size, which a pipe does not have.
static char *read_stream(UsArena *arena, FILE *file, size_t expected, size_t size_max,
                         size_t *size) {
    UsText text = {.arena = arena, .chars = us_alloc_raw(arena, expected + 1)};
    text.capacity = expected + 1;
    text.length = fread(text.chars, 1, expected, file);
    text.chars[text.length] = '\0';
    char more[4096];
    while (text.length <= size_max && !feof(file) && !ferror(file)) {
        us_text_add_chars(&text, more, fread(more, 1, sizeof more, file));
    }
    *size = text.length;
    return text.chars;
}

char *us_read_file(UsArena *arena, const char *path, size_t size_max, size_t *size,
                   UsError *error) {
    const UsFileInfo info = us_file_info(path);
    if (info.is_regular && info.size > size_max) {
        fail_too_large(path, size_max, error);
        return NULL;
    }
    FILE *file = us_open_file(path, "rb");
    char *bytes = NULL;
    if (file != NULL) {
        bytes = read_stream(arena, file, info.is_regular ? (size_t)info.size : 0, size_max, size);
    }
    if (file == NULL || ferror(file)) {
        us_fail(error, "%s: cannot read it: %s", path, strerror(errno));
        bytes = NULL;
    } else if (*size > size_max) {
        fail_too_large(path, size_max, error);
        bytes = NULL;
    }
    if (file != NULL) {
        fclose(file);
    }
    return bytes;
}

static bool write_whole(const char *path, const void *bytes, size_t size) {
    FILE *file = us_open_file(path, "wb");
    if (file == NULL) {
        return false;
    }
    const bool written = size == 0 || fwrite(bytes, 1, size, file) == size;
    return fclose(file) == 0 && written;
}

static bool replace_file(UsArena *arena, const char *path, const void *bytes, size_t size) {
    const UsFileInfo info = us_file_info(path);
    if (info.exists && (!info.is_regular || info.is_link)) {
        return write_whole(path, bytes, size); // Renaming would replace the device or link itself.
    }
    const char *draft = us_format(arena, "%s.%" PRIu64 ".part", path, us_process_id());
    if (write_whole(draft, bytes, size) && us_rename_file(draft, path)) {
        return true;
    }
    const int cause = errno;
    us_remove_file(draft);
    errno = cause;
    return false;
}

bool us_write_file(const char *path, const void *bytes, size_t size, UsError *error) {
    UsArena arena = {0};
    const bool written = us_make_folder(us_path_folder(&arena, path), error) &&
                         (replace_file(&arena, path, bytes, size) ||
                          us_fail(error, "%s: cannot write it: %s", path, strerror(errno)));
    us_arena_free(&arena);
    return written;
}

// A search covers whole trees: the folder's own, and that of each link that it has followed. It
// enters no tree twice, so links that form a loop or meet again add nothing.
typedef struct Search {
    UsArena *arena;
    const char *suffix;
    UsStrings *paths;
    UsStrings tops; // Of the trees, as real paths.
    UsError *error;
} Search;

static bool is_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return us_starts_with(path, folder) &&
           (path[length] == '/' || path[length] == '\0' || us_ends_with(folder, "/"));
}

// A link to a folder above itself is a loop too, and could lead to the whole disk.
static bool should_enter(const Search *search, const char *from, const char *to, bool is_link) {
    for (uint32_t i = 0; i < search->tops.count; i++) {
        if (is_link ? is_within(to, search->tops.items[i]) : us_same(to, search->tops.items[i])) {
            return false;
        }
    }
    return !is_within(from, to) && !is_within(search->tops.items[0], to);
}

static bool search_folder(Search *search, const char *folder, const char *real_folder);

static bool search_inner_folder(Search *search, const char *path, const char *real_above,
                                bool is_link) {
    const char *real = is_link ? us_real_path(search->arena, path)
                               : us_path_join(search->arena, real_above, us_path_name(path));
    if (real == NULL || !should_enter(search, real_above, real, is_link)) {
        return true;
    }
    if (is_link) {
        US_PUSH(search->arena, search->tops, real);
    }
    return search_folder(search, path, real);
}

static bool search_folder(Search *search, const char *folder, const char *real_folder) {
    UsStrings names;
    if (!us_list_folder(search->arena, folder, &names, search->error)) {
        return false;
    }
    for (uint32_t i = 0; i < names.count; i++) {
        const char *path = us_path_join(search->arena, folder, names.items[i]);
        const UsFileInfo info = us_file_info(path);
        if (info.is_folder && !search_inner_folder(search, path, real_folder, info.is_link)) {
            return false;
        }
        if (info.is_regular && us_ends_with(path, search->suffix)) {
            US_PUSH(search->arena, *search->paths, path);
        }
    }
    return true;
}

bool us_find_files(UsArena *arena, const char *folder, const char *suffix, UsStrings *paths,
                   UsError *error) {
    const char *real = us_real_path(arena, folder);
    Search search = {.arena = arena, .suffix = suffix, .paths = paths, .error = error};
    US_PUSH(arena, search.tops, real != NULL ? real : folder);
    return search_folder(&search, folder, search.tops.items[0]);
}
