// A Unity text file: a run of YAML documents, each one object under a header of Unity's own.
#ifndef MODEL_UDON_LOAD_FORMAT_YAML_H
#define MODEL_UDON_LOAD_FORMAT_YAML_H

#include "model/udon/load/property.h"

#include <udonsim/error.h>

enum {
    UNITY_CLASS_GAME_OBJECT = 1,
    UNITY_CLASS_TRANSFORM = 4,
    UNITY_CLASS_MATERIAL = 21,
    UNITY_MATERIAL_FILE_ID = 2100000, // Of one that has a file to itself.
    UNITY_CLASS_ANIMATOR_CONTROLLER = 91,
    UNITY_CLASS_MONO_BEHAVIOUR = 114,
    UNITY_CLASS_PARTICLE_SYSTEM = 198,
    UNITY_CLASS_RECT_TRANSFORM = 224,
    UNITY_CLASS_PREFAB_INSTANCE = 1001,
    UNITY_CLASS_SCENE_ROOTS = 1660057539
};

enum {
    UNITY_FILE_SIZE_MAX = 512 << 20
};

typedef struct UnityDocument {
    int64_t class_id;
    int64_t file_id;
    bool is_stripped; // Only a local name for something inside a prefab instance.
    uint32_t property_count;
    // A map whose key is the class's name, or null for an embedded asset or a scene's settings,
    // which are not parsed. Its references are all null or assets, as the file spells them.
    const UnityProperty *fields;
} UnityDocument;

typedef US_LIST(UnityDocument) UnityDocuments;

// `text` ends with a terminator and is not kept. Errors name `path` and say what to do.
bool unity_parse_documents(UsArena *arena, const char *path, const char *text, size_t size,
                           UnityDocuments *documents, UsError *error);
bool unity_read_documents(UsArena *arena, const char *path, UnityDocuments *documents,
                          UsError *error);
// Fails, naming the line, if the text has merge-conflict markers. Parsing checks this too.
bool unity_check_merged(const char *path, const char *text, UsError *error);
const UnityProperty *unity_first_script(const UnityDocuments *documents); // Its fields, or null.

#endif
