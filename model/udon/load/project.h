// A Unity project on disk: which file each GUID names, and its compiled programs, each decoded on
// first use and kept. Files are only ever read. Loading is for one thread; what it returns never
// changes, and may be shared.
#ifndef MODEL_UDON_LOAD_PROJECT_H
#define MODEL_UDON_LOAD_PROJECT_H

#include "model/udon/load/index.h"

#include <udonsim/system.h>

enum {
    UNITY_SCRIPT_SIZE_MAX = 16 << 20 // A larger .cs file is not looked into.
};

typedef struct UnityProject {
    UsArena *arena;   // Holds the project and its programs.
    const char *root; // The folder that has Assets/, as an absolute path.
    bool is_bare;     // `root` is instead an Assets folder or a package, checked out by itself.
    UsStrings program_paths; // Every asset in a SerializedUdonPrograms folder, compiled or not.

    // The loader's own.
    UnityIndex paths;         // By GUID.
    UnityIndex lost_paths;    // By GUID: those that only a .meta is left of.
    UnityIndex compiled;      // Paths, by the GUID of the source asset.
    UnityIndex program_cache; // By path.
    UnityIndex source_cache;  // By GUID.
    UsStrings script_paths;
    UsStrings hooked_folders; // Each ends with a slash.
    bool knows_hooks;
} UnityProject;

// Opens the project that holds `path`: a scene, a prefab, or any folder from the root down.
UnityProject *unity_project_open(UsArena *arena, const char *path, UsError *error);

// These return null if the project has no such file.
const char *unity_project_path(const UnityProject *project, const char *guid);
const char *unity_project_compiled_path(const UnityProject *project, const char *source_guid);
// Where the file was, if only its .meta is left.
const char *unity_project_lost_path(const UnityProject *project, const char *guid);

// "Assets/Pen.prefab" for a file of the project; any other path as it is.
const char *unity_project_relative(const UnityProject *project, const char *path);
// An asset's name: that of its file, without the extension.
const char *unity_asset_name(UsArena *arena, const char *path);

#endif
