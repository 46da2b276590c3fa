#include "cli/file_set.h"

#include <udonsim/file.h>

#include <errno.h>
#include <inttypes.h>
#include <string.h>

enum {
    FILE_BYTES_MAX = 1024 * 1024 * 1024
};

// What every version has put in a file of each kind.
static const struct {
    const char *suffix;
    const char *marks[2];
} kinds[] = {
    {".json", {"\"format\"", "\"strict\""}},
    {".sarif", {"\"name\": \"udonsim\"", "\"invocations\""}},
    {".html", {"<p class=\"brand\">udonsim ", " report</p>"}},
    {".md", {"# udonsim: ", "| Model | Result | Search |"}},
    {".xml", {"<testsuites name=\"udonsim\"", " tests="}},
    {".svg", {"<svg ", "aria-label=\"Sequence diagram: "}},
    {".scn", {"udonsim ", "model "}},
    {".txt", {"# udonsim's routes", "--from"}},
};

static bool is_ours(const char *path, const char *text) {
    for (uint32_t i = 0; i < US_COUNT(kinds); i++) {
        if (us_ends_with(path, kinds[i].suffix)) {
            return strstr(text, kinds[i].marks[0]) != NULL &&
                   strstr(text, kinds[i].marks[1]) != NULL;
        }
    }
    return false;
}

bool us_may_replace(UsArena *arena, const char *path, UsError *error) {
    const UsFileInfo info = us_file_info(path);
    if (!info.exists || (info.is_regular && info.size == 0)) {
        return true;
    }
    size_t size = 0;
    const char *text =
        info.is_regular ? us_read_file(arena, path, FILE_BYTES_MAX, &size, error) : "";
    return text != NULL &&
           (is_ours(path, text) || us_fail(error,
                                           "%s: udonsim did not write this, and will not replace "
                                           "it; move it, or give another --out",
                                           path));
}

// A link stays, and the file that it leads to is replaced.
static const char *place_of(UsArena *arena, const OutFile *file) {
    const char *real = us_file_info(file->path).is_link ? us_real_path(arena, file->path) : NULL;
    return real != NULL ? real : file->path;
}

static const char *draft_of(UsArena *arena, const OutFile *file) {
    return us_format(arena, "%s.%" PRIu64 ".new", place_of(arena, file), us_process_id());
}

static bool write_drafts(UsArena *arena, const FileSet *set, UsError *error) {
    for (uint32_t i = 0; i < set->files.count; i++) {
        const OutFile *file = &set->files.items[i];
        if (!us_may_replace(arena, file->path, error) ||
            !us_write_file(draft_of(arena, file), file->text, strlen(file->text), error)) {
            return false;
        }
    }
    return true;
}

// Two findings can share a witness.
static bool is_among_first(const FileSet *set, uint32_t count, const char *path) {
    for (uint32_t i = 0; i < count; i++) {
        if (us_same(set->files.items[i].path, path)) {
            return true;
        }
    }
    return false;
}

static bool rename_drafts(UsArena *arena, const FileSet *set, UsError *error) {
    for (uint32_t i = 0; i < set->files.count; i++) {
        const OutFile *file = &set->files.items[i];
        if (!is_among_first(set, i, file->path) &&
            !us_rename_file(draft_of(arena, file), place_of(arena, file))) {
            return us_fail(error, "%s: cannot replace it: %s", file->path, strerror(errno));
        }
    }
    return true;
}

bool us_write_file_set(const FileSet *set, UsError *error) {
    UsArena arena = {0};
    const int64_t hold = us_hold_folder(set->folder);
    const bool written = write_drafts(&arena, set, error) && rename_drafts(&arena, set, error);
    for (uint32_t i = 0; !written && i < set->files.count; i++) {
        us_remove_file(draft_of(&arena, &set->files.items[i]));
    }
    for (uint32_t i = 0; written && i < set->obsolete.count; i++) {
        if (!is_among_first(set, set->files.count, set->obsolete.items[i])) {
            us_remove_file(set->obsolete.items[i]);
        }
    }
    us_release_folder(hold);
    us_arena_free(&arena);
    return written;
}
