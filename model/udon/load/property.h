// The saved fields of a Unity object, as a tree. Unity's files do not say what type a field has, so
// every scalar stays text until an accessor reads it. Each accessor takes null for an absent field.
#ifndef MODEL_UDON_LOAD_PROPERTY_H
#define MODEL_UDON_LOAD_PROPERTY_H

#include <udonsim/text.h>

#define UNITY_NONE UINT32_MAX // In place of the index of an object, component or behaviour.

typedef enum UnityReferenceKind {
    UNITY_REFERENCE_NULL,      // Also a target that has been deleted, as in Unity.
    UNITY_REFERENCE_OBJECT,    // A GameObject of the same scene.
    UNITY_REFERENCE_COMPONENT, // A component of the same scene.
    UNITY_REFERENCE_ASSET,     // A material, a clip, a prefab to instantiate, and so on.
    UNITY_REFERENCE_MISSING    // Something inside a prefab or model that could not be read.
} UnityReferenceKind;

typedef struct UnityReference {
    UnityReferenceKind kind;
    // Into the scene's objects or components. For a missing target, the placeholder object.
    uint32_t index;
    const char *guid; // Of an asset's file; empty if the asset is embedded in the referring file.
    int64_t file_id;  // Of an asset, within its file.
} UnityReference;

typedef enum UnityPropertyKind {
    UNITY_PROPERTY_TEXT,
    UNITY_PROPERTY_LIST,
    UNITY_PROPERTY_MAP,
    UNITY_PROPERTY_REFERENCE
} UnityPropertyKind;

typedef struct UnityProperty UnityProperty;
struct UnityProperty {
    UnityPropertyKind kind;
    uint32_t count;       // Of `items`.
    const char *key;      // Empty in a list.
    UnityProperty *items; // Of a list or map. On text, overrides that unity_array applies.
    union {
        const char *text; // UTF-8.
        UnityReference *reference;
    };
};

// The field at a dotted path, such as "m_OnClick.m_PersistentCalls.m_Calls", or null.
const UnityProperty *unity_get(const UnityProperty *map, const char *path);
uint32_t unity_count(const UnityProperty *list); // 0 for anything but a list.

// Each reads the field at `path`, or the property itself if `path` is empty. A field that is absent
// or of another shape reads as "", 0, false or a null reference.
const char *unity_text(const UnityProperty *property, const char *path);
int64_t unity_integer(const UnityProperty *property, const char *path); // A ulong keeps its bits.
double unity_real(const UnityProperty *property, const char *path);
float unity_float(const UnityProperty *property, const char *path);
bool unity_flag(const UnityProperty *property, const char *path);
UnityReference unity_reference(const UnityProperty *property, const char *path);

// An array of integers, enums, bools or chars as an ordinary list. Unity saves those as one string
// of hex, which only a caller who knows the element's size (1 to 8 bytes) can split. Never null.
const UnityProperty *unity_array(UsArena *arena, const UnityProperty *property,
                                 uint32_t element_size, bool is_signed);

#endif
