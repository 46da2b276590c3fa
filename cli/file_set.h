// The files that one command leaves in --out, which replace the earlier ones all together or not at
// all. Each is first written beside its place under another name. Only when all are whole are they
// renamed, and the folder is held meanwhile, so that two commands cannot mix their files.
#ifndef CLI_FILE_SET_H
#define CLI_FILE_SET_H

#include <udonsim/system.h>

typedef struct OutFile {
    const char *path;
    const char *text;
} OutFile;

typedef struct FileSet {
    const char *folder;
    US_LIST(OutFile) files;
    UsStrings obsolete; // Paths to remove, unless the set has them.
} FileSet;

// Fails if the path holds something that udonsim did not write.
bool us_may_replace(UsArena *arena, const char *path, UsError *error);
bool us_write_file_set(const FileSet *set, UsError *error);

#endif
