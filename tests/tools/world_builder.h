// Builds a Unity project in its real on-disk formats: the example world, or a throw-away one.
//
//     WorldBuilder world = {.arena = arena};
//     world_add_behaviour(&world, "Door", assembly, error);
//     world_add_scene(&world, "Assets/Main.unity", "");
//     world_write(&world, folder, error);
#ifndef TESTS_TOOLS_WORLD_BUILDER_H
#define TESTS_TOOLS_WORLD_BUILDER_H

#include "tests/tools/assembler.h"

#define WORLD_YAML_START "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

typedef struct WorldFile {
    const char *path; // From the project's root.
    const char *text;
} WorldFile;

typedef struct WorldBuilder {
    UsArena *arena;
    US_LIST(WorldFile) files;
    UsStrings behaviours; // Their names.
} WorldBuilder;

const char *world_guid(UsArena *arena, const char *path); // A hash of the path.
const char *world_compiled_path(UsArena *arena, const char *name);
const char *world_gzip_hex(UsArena *arena, const void *bytes, size_t size);
const char *world_base64(UsArena *arena, const void *bytes, size_t size);

// Adds a file and its .meta. In `text`, ${PATH} stands for that file's GUID. Of two files with one
// path, the later is the one that stays on disk.
void world_add_file(WorldBuilder *world, const char *path, const char *text);

// Adds Assets/Programs/NAME.asset, its compiled asset, and Assets/Prefabs/NAME.prefab: an object
// (file id 1) with a transform (2), a collider (3) and the behaviour (4). An inspector value
// &NAME gives the object a child of that name. See assembler.h.
bool world_add_behaviour(WorldBuilder *world, const char *name, const char *assembly,
                         UsError *error);

// The same files, for a behaviour of which world_add_scene makes no instance.
void world_add_assembled(WorldBuilder *world, const char *name, const Assembled *assembled);
// Adds to an UdonBehaviour's document the fields that give its program and inspector values.
void world_add_behaviour_fields(UsText *yaml, const char *name, const Assembled *assembled);

// Adds a scene with a descriptor, one instance of each behaviour's prefab so far (file ids 1001,
// 1002 and so on), and then `more_documents`.
void world_add_scene(WorldBuilder *world, const char *path, const char *more_documents);

// Adds a behaviour for each FOLDER/source/NAME.uasm, and Assets/Scenes/Main.unity. Where there is a
// FOLDER/Assets/Scripts/NAME.cs, it is an UdonSharp program with that source.
bool world_add_sources(WorldBuilder *world, const char *folder, UsError *error);

bool world_write(const WorldBuilder *world, const char *folder, UsError *error);

#endif
