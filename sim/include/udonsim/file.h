// Whole files and their paths. Every error names the file.
#ifndef UDONSIM_FILE_H
#define UDONSIM_FILE_H

#include <udonsim/system.h>

// The file's bytes and a terminator, or null. A file over `size_max` is refused unread.
char *us_read_file(UsArena *arena, const char *path, size_t size_max, size_t *size, UsError *error);
// Replaces the file in one step, making its folder first: a failure leaves the old file whole.
bool us_write_file(const char *path, const void *bytes, size_t size, UsError *error);

size_t us_path_root_length(const char *path); // 0 if it is relative.
// `name` as seen from `folder`; an absolute name is left alone.
const char *us_path_join(UsArena *arena, const char *folder, const char *name);
const char *us_path_folder(UsArena *arena, const char *path); // "." if it names none.
const char *us_path_name(const char *path);
// The way from one folder to a path. Both must exist; otherwise `path` comes back as it is.
// To another drive there is no way but the absolute path.
const char *us_path_relative(UsArena *arena, const char *folder, const char *path);
// From backslashes to slashes, without any \\?\ in front; and back.
const char *us_path_from_windows(UsArena *arena, const char *path);
const char *us_path_for_windows(UsArena *arena, const char *path);

// Adds every file under `folder` whose name ends in `suffix`, in byte order. Links to folders are
// followed, unless they lead upwards or to a folder that is searched anyway.
bool us_find_files(UsArena *arena, const char *folder, const char *suffix, UsStrings *paths,
                   UsError *error);

#endif
