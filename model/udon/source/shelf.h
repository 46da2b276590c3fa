// The project's C# files, each read at most once and then kept, so that a file which several
// programs were compiled from is one SourceFile.
#ifndef MODEL_UDON_SOURCE_SHELF_H
#define MODEL_UDON_SOURCE_SHELF_H

#include "model/udon/load/project.h"

typedef struct SourceFile {
    const char *path;
    const char *name; // From the project's folder.
    const char *text;
} SourceFile;

typedef US_LIST(const SourceFile *) SourceFiles;

// Fill in the first member.
typedef struct SourceShelf {
    UnityProject *project;
    UnityIndex files;   // By path.
    UnityIndex by_stem; // UsStrings of paths, by their names up to the first dot.
} SourceShelf;

const SourceFile *shelf_file(SourceShelf *shelf, const char *path); // Null if it cannot be read.
// The files named after a class, the nearest to `near` first. VRChat's own are left out.
SourceFiles shelf_files_named(SourceShelf *shelf, UsArena *arena, const char *name,
                              const SourceFile *near);
// The other files, in its folder or below, that may hold a part of that partial class.
SourceFiles shelf_other_parts(SourceShelf *shelf, UsArena *arena, const char *name,
                              const SourceFile *part);

// Without their endings, and with spaces for tabs.
UsStrings source_lines(UsArena *arena, const SourceFile *file);
// One of them, counting from 1, without the spaces around it.
const char *source_line(UsArena *arena, const SourceFile *file, uint32_t line);

#endif
