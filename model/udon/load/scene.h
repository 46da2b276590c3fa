// A scene or prefab as Unity would have it on entering play: every prefab instance expanded, every
// override applied, every reference resolved. Things name each other by index, or UNITY_NONE.
//
//     UnityProject *project = unity_project_open(arena, path, error);
//     const UdonScene *scene = project ? udon_scene_load(arena, project, path, error) : NULL;
#ifndef MODEL_UDON_LOAD_SCENE_H
#define MODEL_UDON_LOAD_SCENE_H

#include "model/udon/load/program.h"
#include "model/udon/load/property.h"

typedef US_LIST(uint32_t) UnityIndexes;

typedef struct SavedObject {
    const char *name;
    const char *tag; // A build leaves out objects tagged "EditorOnly"; the loader does not.
    uint32_t layer;
    bool is_active; // Its own flag, whatever its parents' are.
    // It stands for a model, a missing prefab or a part of one. Its own components and children are
    // unknown: it has a transform, and whatever the scene added to it.
    bool is_placeholder;
    uint32_t problem; // Of a placeholder, what it stands for or is a part of; else UNITY_NONE.
    uint32_t parent;
    uint32_t transform; // Every object has one.
    UnityIndexes children;
    UnityIndexes components; // In the inspector's order.
} SavedObject;

typedef enum UnityComponentKind {
    UNITY_KIND_BUILT_IN,  // Any other class of the engine's own: see `type`.
    UNITY_KIND_TRANSFORM, // Or RectTransform.
    UNITY_KIND_SCRIPT,    // Any other MonoBehaviour.
    UNITY_KIND_UDON_BEHAVIOUR,
    UNITY_KIND_UDON_SHARP_PROXY, // Holds inspector values, and does not exist in a built world.
    UNITY_KIND_PICKUP,
    UNITY_KIND_OBJECT_SYNC,
    UNITY_KIND_OBJECT_POOL,
    UNITY_KIND_STATION,
    UNITY_KIND_SCENE_DESCRIPTOR,
    UNITY_KIND_PLAYER_OBJECT,
    UNITY_KIND_ENABLE_PERSISTENCE,
    UNITY_KIND_URL_INPUT_FIELD,
    UNITY_KIND_BUTTON,
    UNITY_KIND_TOGGLE,
    UNITY_KIND_SLIDER,
    UNITY_KIND_SCROLLBAR,
    UNITY_KIND_DROPDOWN,
    UNITY_KIND_INPUT_FIELD,
    UNITY_KIND_TEXT,
    UNITY_KIND_IMAGE,
    UNITY_KIND_TMP_TEXT, // TextMeshPro or TextMeshProUGUI.
    UNITY_KIND_TMP_DROPDOWN,
    UNITY_KIND_TMP_INPUT_FIELD
} UnityComponentKind;

typedef struct SavedComponent {
    UnityComponentKind kind;
    int32_t class_id; // Unity's: 4 for a Transform, 114 for any MonoBehaviour.
    // "UnityEngine.BoxCollider", "UnityEngine.UI.Button", "VRC.SDK3.Components.VRCPickup". For a
    // script of the project's, its file's name; for an unknown one, "UnityEngine.MonoBehaviour".
    const char *type;
    const char *name; // `type` without its namespace.
    uint32_t object;
    uint32_t behaviour; // Of an UdonBehaviour, itself; of a proxy, the one that it stands for.
    bool is_enabled;    // True for a class that cannot be disabled.
    // The loaded file itself overrides its publicVariablesUnityEngineObjects.
    bool has_table_override;
    const UnityProperty *properties; // A ParticleSystem has only those before its modules.
} SavedComponent;

typedef enum UdonSceneSync {
    UDON_SCENE_SYNC_NONE = 1,
    UDON_SCENE_SYNC_CONTINUOUS,
    UDON_SCENE_SYNC_MANUAL
} UdonSceneSync;

// An inspector value of a graph or of UdonSharp 0.x. The program may have no variable of that name.
// A null GameObject, Transform or UdonBehaviour here means the behaviour's own.
typedef struct UdonSceneVariable {
    const char *name;
    const char *type;
    const UdonOdin *value; // See udon_listed_external() for a UDON_ODIN_EXTERNAL within it.
} UdonSceneVariable;

typedef US_LIST(UdonSceneVariable) UdonSceneVariables;

typedef struct SavedBehaviour {
    uint32_t object;
    uint32_t component;
    const UdonProgram *program; // A loaded one, or null if the behaviour cannot run.
    uint32_t problem;           // Why it cannot, among the scene's problems; UNITY_NONE if it can.
    // These are known even without a program, as far as its source asset or proxy tells.
    const char *script_name; // Never null.
    const char *source_path; // The .cs file or graph; null if the project lacks it.
    bool has_script_id;
    int64_t script_id;     // UdonSharp's __refl_typeid, by which GetComponent tells scripts apart.
    bool may_be_networked; // False if its sync is None, or it is a local sample of the SDK's.
    bool has_no_source;    // No program was ever assigned, so it does nothing in VRChat either.
    UdonSceneSync sync;    // After UdonSharp has imposed its script's mode.
    UdonSceneVariables variables;
    // The component whose properties are an UdonSharp 1.x script's inspector values, each under its
    // variable's name; they win over `variables`. An absent one keeps its compiled value, a null
    // stays null, and a reference to another proxy means that component's `behaviour`.
    uint32_t proxy;
    bool awaits_upgrade; // `variables` are from UdonSharp 0.x, and win over the proxy after all.
} SavedBehaviour;

typedef enum UdonSceneProblemKind {
    UDON_SCENE_MISSING_PREFAB, // Absent or unreadable.
    UDON_SCENE_MISSING_MODEL,  // Absent, and known by its root's id to be no prefab.
    UDON_SCENE_UNREAD_MODEL,   // An instance of a model file, which is no fault of the author's.
    UDON_SCENE_SDK_ASSET,      // Absent, but the SDK's own and with nothing networked: no gap.
    UDON_SCENE_NO_PROGRAM,     // Absent, never compiled or unreadable.
    UDON_SCENE_NO_SOURCE,      // Behaviours that were never given a program: no gap.
    UDON_SCENE_STALE_PROGRAM   // Its declarations differ from its source's.
} UdonSceneProblemKind;

// One root cause. No two of a scene's problems have the same kind and key.
typedef struct UdonSceneProblem {
    UdonSceneProblemKind kind;
    const char *key;     // The same in every checkout: the GUID of the prefab or program source.
    const char *name;    // Of the script or prefab, as far as the project tells; else the key.
    const char *message; // Names the file and says what to do.
    uint32_t object;     // The first that it affects.
    uint32_t count;      // Of the instances or behaviours that it affects.
} UdonSceneProblem;

typedef struct UdonScene {
    const char *path;
    // Depth first, so an object's descendants directly follow it. The others are in that order too.
    US_LIST(SavedObject) objects;
    US_LIST(SavedComponent) components;
    US_LIST(SavedBehaviour) behaviours;
    UnityIndexes roots;
    uint32_t placeholder_count; // Among `objects`.
    US_LIST(UdonSceneProblem) problems;

    UnityIndex targets; // The loader's own: references, by the ids that other files use.
} UdonScene;

// Null if the file itself is unreadable, or its prefabs form a cycle or pass a limit. A prefab or
// program that is missing or unreadable is one of the scene's `problems` instead.
const UdonScene *udon_scene_load(UsArena *arena, UnityProject *project, const char *path,
                                 UsError *error);
// The same, with `text` (which ends with a terminator) in place of the file's content.
const UdonScene *udon_scene_parse(UsArena *arena, UnityProject *project, const char *path,
                                  const char *text, size_t size, UsError *error);

// What a UDON_ODIN_EXTERNAL node refers to, given the list of objects that was saved beside it.
UnityReference udon_listed_external(const UnityProperty *list, const UdonOdin *external);
// The object or component of a loaded prefab that an asset reference means, or a null reference.
// So a template for Instantiate is udon_scene_load of unity_project_path(asset.guid), then this.
UnityReference udon_scene_target(const UdonScene *prefab, UnityReference asset);

#endif
