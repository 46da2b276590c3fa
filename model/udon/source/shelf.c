#include "model/udon/source/shelf.h"

#include <udonsim/file.h>

#include <string.h>

const SourceFile *shelf_file(SourceShelf *shelf, const char *path) {
    UsArena *arena = shelf->project->arena;
    SourceFile *file = unity_index_get(&shelf->files, unity_index_key(path));
    if (file == NULL) {
        UsError ignored;
        size_t size = 0;
        file = US_NEW(arena, SourceFile, 1);
        *file = (SourceFile){path, unity_project_relative(shelf->project, path),
                             us_read_file(arena, path, UNITY_SCRIPT_SIZE_MAX, &size, &ignored)};
        if (file->text != NULL && us_starts_with(file->text, "\xef\xbb\xbf")) {
            file->text += 3;
        }
        unity_index_add(arena, &shelf->files, unity_index_key(path), file);
    }
    return file->text != NULL ? file : NULL;
}

static void index_stems(SourceShelf *shelf) {
    const UnityProject *project = shelf->project;
    for (uint32_t i = 0; i < project->script_paths.count; i++) {
        const char *path = project->script_paths.items[i];
        const char *name = us_path_name(path);
        const uint64_t key = us_hash_bytes(name, strcspn(name, "."));
        if (us_starts_with(unity_project_relative(project, path), "Packages/com.vrchat.")) {
            continue;
        }
        if (unity_index_get(&shelf->by_stem, key) == NULL) {
            unity_index_add(project->arena, &shelf->by_stem, key,
                            US_NEW(project->arena, UsStrings, 1));
        }
        UsStrings *paths = unity_index_get(&shelf->by_stem, key);
        US_PUSH(project->arena, *paths, path);
    }
}

static size_t shared_length(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] != '\0' && a[length] == b[length]) {
        length++;
    }
    return length;
}

SourceFiles shelf_files_named(SourceShelf *shelf, UsArena *arena, const char *name,
                              const SourceFile *near) {
    if (shelf->by_stem.count == 0) {
        index_stems(shelf);
    }
    const UsStrings *paths = unity_index_get(&shelf->by_stem, us_hash_bytes(name, strlen(name)));
    SourceFiles files = {0};
    for (uint32_t i = 0; paths != NULL && i < paths->count; i++) {
        const SourceFile *file = shelf_file(shelf, paths->items[i]);
        if (file == NULL) {
            continue;
        }
        US_PUSH(arena, files, file);
        const size_t nearness = shared_length(file->path, near->path);
        for (uint32_t at = files.count - 1;
             at > 0 && shared_length(files.items[at - 1]->path, near->path) < nearness; at--) {
            files.items[at] = files.items[at - 1];
            files.items[at - 1] = file;
        }
    }
    return files;
}

SourceFiles shelf_other_parts(SourceShelf *shelf, UsArena *arena, const char *name,
                              const SourceFile *part) {
    const UsStrings *paths = &shelf->project->script_paths;
    const char *folder = us_format(arena, "%s/", us_path_folder(arena, part->path));
    const char *declaration = us_format(arena, "partial class %s", name);
    SourceFiles files = {0};
    for (uint32_t i = 0; i < paths->count; i++) {
        const SourceFile *file =
            us_starts_with(paths->items[i], folder) ? shelf_file(shelf, paths->items[i]) : NULL;
        if (file != NULL && file != part && strstr(file->text, declaration) != NULL) {
            US_PUSH(arena, files, file);
        }
    }
    return files;
}

static const char *next_line(const char *at) {
    at += strcspn(at, "\r\n");
    at += *at == '\r';
    return at + (*at == '\n');
}

// A report spells out any control character, so tabs become spaces here.
static const char *copy_line(UsArena *arena, const char *at, size_t length) {
    UsText text = {.arena = arena};
    for (size_t i = 0; i < length; i++) {
        us_text_add_chars(&text, at[i] == '\t' ? "    " : &at[i],
                          at[i] == '\t' ? 4 - text.length % 4 : 1);
    }
    return us_text_string(&text);
}

UsStrings source_lines(UsArena *arena, const SourceFile *file) {
    UsStrings lines = {0};
    for (const char *at = file->text; *at != '\0'; at = next_line(at)) {
        US_PUSH(arena, lines, copy_line(arena, at, strcspn(at, "\r\n")));
    }
    return lines;
}

const char *source_line(UsArena *arena, const SourceFile *file, uint32_t line) {
    const char *at = file->text;
    for (uint32_t i = 1; i < line; i++) {
        at = next_line(at);
    }
    at += strspn(at, " \t");
    size_t length = strcspn(at, "\r\n");
    while (length > 0 && (at[length - 1] == ' ' || at[length - 1] == '\t')) {
        length--;
    }
    return copy_line(arena, at, length);
}
