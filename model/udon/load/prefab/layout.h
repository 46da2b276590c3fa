// The first step of loading: each file is parsed once and measured.
//
// A file expands to a run of items (GameObjects and components): its own, then those of each prefab
// instance in turn. So an id in a file means a fixed offset from wherever an expansion starts, and
// the size of the whole is known, and can be refused, before any of it is built.
#ifndef MODEL_UDON_LOAD_PREFAB_LAYOUT_H
#define MODEL_UDON_LOAD_PREFAB_LAYOUT_H

#include "model/udon/load/format/yaml.h"
#include "model/udon/load/scene.h"

// What an id means: a reference of this kind to the item at this offset.
typedef struct UnityPlace {
    UnityReferenceKind kind;
    uint32_t offset; // For a missing target, that of the nearest object known to be above it.
} UnityPlace;

typedef struct UnityLayout UnityLayout;

typedef struct UnityInstance {
    const UnityLayout *source;
    uint32_t offset;
    const UnityProperty *modification; // Null for the placeholder of a part of a missing prefab,
    uint32_t parent_offset;            // which hangs on this object.
} UnityInstance;

// Every layout that can be instantiated has a root. That of an unreadable source is a stand-in: one
// placeholder object.
struct UnityLayout {
    const char *path;
    const char *guid; // Of a prefab instance's source.
    US_LIST(const UnityDocument *) own;
    US_LIST(UnityInstance) instances;
    const UnityProperty *roots; // A scene's list of them, if it has one.
    UnityIndex places;          // By id.
    uint32_t root_offset;       // Of the root's transform.
    uint32_t item_count;
    uint64_t property_count;
    uint32_t depth; // Of the prefabs nested within.
    // The stand-in that it is or holds, or null. Of several, the likeliest to hold scripts.
    const UnityLayout *gap;
    bool is_part; // It stands in for an object below the root of an unreadable source.
    bool is_open; // Still being measured, so to meet it again is a cycle.
    const UdonSceneProblem *stands_in; // Why it is a stand-in; otherwise null.
};

// Documents and messages go in `arena`, and layouts in `scratch`.
const UnityLayout *unity_lay_out(UsArena *arena, UsArena *scratch, const UnityProject *project,
                                 const char *path, const UnityDocuments *documents, UsError *error);
const UnityPlace *unity_place(const UnityLayout *layout, int64_t file_id); // Null if unknown.
bool unity_is_transform(int64_t class_id);

#endif
