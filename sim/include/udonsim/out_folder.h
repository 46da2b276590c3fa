// Where output may go. Unity imports whatever is in a project's Assets folder, and the author then
// commits or exports it unawares, so udonsim writes nothing there.
#ifndef UDONSIM_OUT_FOLDER_H
#define UDONSIM_OUT_FOLDER_H

#include <udonsim/error.h>

// "out"; or, if that is inside a project's Assets folder, the "out" beside that folder.
const char *us_default_out_folder(UsArena *arena);
// Fails if the path, which need not exist, is inside one. `option` is how the user gave it.
bool us_may_write_at(UsArena *arena, const char *option, const char *path, UsError *error);
// The nearest folder that has a project's Assets folder, from this real path upwards; or null.
const char *us_project_above(UsArena *arena, const char *path);

#endif
