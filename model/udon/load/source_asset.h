// A program's source asset: a graph, or UdonSharp's record of a script. It tells a little of a
// program even when that was never compiled.
#ifndef MODEL_UDON_LOAD_SOURCE_ASSET_H
#define MODEL_UDON_LOAD_SOURCE_ASSET_H

#include "model/udon/load/program.h"

typedef struct UdonSourceAsset {
    const char *path;      // Null if the project lacks it; the rest is then zero.
    const char *name;      // That of its file.
    const char *text_path; // What the author edits: the graph itself, or the .cs file. May be null.
    const char *assembly;  // Of a graph that compiled; otherwise null.
    const char *conflict;  // The message, if it holds merge-conflict markers; otherwise null.
    bool is_udon_sharp;
    int64_t script_id; // UdonSharp's; 0 if it is not saved.
    UdonSourceSync sync;
} UdonSourceAsset;

// Never null. Each is read once, and one that cannot be read gives only its path and name.
const UdonSourceAsset *udon_source_asset(UnityProject *project, const char *guid);

// The C# at `text_path`, if it is the whole of an UdonSharp script. Null if it cannot be read, is a
// graph, or may have more in a base class or in another part.
const char *udon_whole_script(UsArena *arena, const char *text_path);

#endif
