// A world is a scene made ready to run: its objects, components and behaviours, then those of every
// prefab that a script could instantiate, all in one numbering. Programs are linked and each
// behaviour has its initial heap. Once built it never changes, and all clients and threads share
// it.
#ifndef MODEL_UDON_LINK_WORLD_H
#define MODEL_UDON_LINK_WORLD_H

#include "model/udon/link/events.h"
#include "model/udon/load/scene.h"
#include "model/udon/vm/extern.h"
#include "model/udon/vm/heap.h"

#include <udonsim/model.h>

// What a UdonHandle's `index` means. None holds an address that differs between clients, but for a
// thing, which no initial heap has.
typedef enum HandleKind {
    HANDLE_NONE,
    HANDLE_OBJECT,
    HANDLE_COMPONENT,
    HANDLE_ASSET,   // A material, a clip and so on.
    HANDLE_MISSING, // Something inside that placeholder object.
    HANDLE_PLAYER,  // A UsPlayer.
    HANDLE_RUNTIME, // Made while running; `pointer` is its stored properties.
    HANDLE_THIS     // Only in a program's own heap; `pointer` is the wanted type.
} HandleKind;

enum {
    WORLD_SEATS = 8 // Players past this many have no PlayerObjects, which leaves those out.
};

// A run of a file's objects or components, and where it starts in the world.
typedef struct Stretch {
    uint32_t first;
    uint32_t count;
    uint32_t placed_at;
} Stretch;

// A loaded file, or one seat's copy of a PlayerObject in the scene. What is outside a copy's
// stretches is the scene's own, which comes first in the world.
typedef struct LinkedFile {
    const UdonScene *scene;
    Stretch objects;
    Stretch components;
    uint32_t seat; // UNITY_NONE but for such a copy.
} LinkedFile;

static inline uint32_t in_world(Stretch stretch, uint32_t index) {
    return index - stretch.first < stretch.count ? index - stretch.first + stretch.placed_at
                                                 : index;
}

typedef struct Pose {
    float position[3];
    float rotation[4];
    float scale[3];
} Pose;

typedef struct LinkedObject {
    const char *name;
    const char *path; // Unique in the world.
    uint32_t layer;
    uint32_t parent;
    uint32_t transform;
    uint32_t place; // Its row in the platform's layout; UNITY_NONE unless it is in the scene.
    UnityIndexes children;
    UnityIndexes components;
    Pose local;
    bool is_active;
    bool is_destroyed; // From the start, if Unity leaves it out of a build.
    bool is_placeholder;
    bool is_asset; // The root of a prefab to instantiate, or of a PlayerObject that nobody has yet.
    bool is_pickup;
    bool is_template; // Of a PlayerObject.
} LinkedObject;

typedef struct LinkedComponent {
    const SavedComponent *saved;
    const LinkedFile *file;
    const UdonType *type;
    uint32_t object;
    uint32_t behaviour; // UNITY_NONE unless it is an UdonBehaviour.
    uint32_t placement; // In the platform's layout, for a behaviour or a pool in the scene.
} LinkedComponent;

// An exported entry point.
typedef struct LinkedMethod {
    const char *name;
    uint32_t address;
    const UdonProgramCallable *callable; // Null unless it is marked [NetworkCallable].
} LinkedMethod;

typedef struct LinkedVariable {
    const char *name;
    const UdonType *type;
    uint32_t slot;
    uint32_t on_change; // A method, or UNITY_NONE.
    uint32_t old_slot;  // Where that method finds the earlier value, or UNITY_NONE.
} LinkedVariable;

typedef struct LinkedHandler {
    uint32_t method; // UNITY_NONE if the program does not take the event.
    uint32_t argument_slots[EVENT_ARGUMENTS_MAX];
} LinkedHandler;

typedef struct LinkedProgram {
    const UdonProgram *source;
    const char *problem; // Why it cannot run, or null.
    UdonCode code;
    const UdonValue *heap;
    US_LIST(LinkedMethod) methods;
    LinkedVariable *variables; // As the source's symbols.
    US_LIST(const LinkedVariable *) synced;
    LinkedHandler handlers[EVENT_COUNT];
    uint32_t return_slot;
    UsStrings missing_externs;
    UnityIndex methods_by_name; // Both by the hash of the name in UTF-16.
    UnityIndex variables_by_name;
    bool has_frame_events;
    bool uses_player_data;
    bool instantiates;
    bool reads_materials;
    bool finds_player_objects;
    bool drives_others; // It can call other behaviours, or write their variables.
    bool activates;     // It can switch objects on or off.
    bool searches;      // It can find the components of an object.
} LinkedProgram;

typedef struct LinkedBehaviour {
    const SavedBehaviour *saved;
    const LinkedProgram *program; // Null if it cannot run.
    const char *problem;          // Why not; null if it would do nothing in VRChat either.
    const char *label; // "Hall/Door (Toggle)"; just the path if that ends in the script's name.
    // In a prefab that is checked by itself: the references that a scene might fill in, or null.
    const char *empty_fields;
    uint32_t object;
    uint32_t component;
    uint32_t first_probe; // One for each method; UNITY_NONE unless it is networked.
    UdonImage image;
    bool is_networked;
} LinkedBehaviour;

typedef struct World {
    UsArena *arena;
    UnityProject *project;
    UdonTypes types;
    UdonLinker linker;
    US_LIST(const LinkedFile *) files; // The scene first.
    US_LIST(LinkedObject) objects;
    US_LIST(LinkedComponent) components;
    US_LIST(LinkedBehaviour) behaviours;
    US_LIST(const LinkedProgram *) programs;
    bool has_missing_prefabs;
    int64_t steps_max; // For one event, with all that nests in it.
    US_LIST(const LinkedFile *) player_objects;
    // So many of each are in the scene, counting every seat's PlayerObjects. Prefabs come after.
    uint32_t scene_object_count;
    uint32_t scene_component_count;
    uint32_t scene_behaviour_count;

    // From the binding.
    UsLayout layout;
    UnityIndexes placed_objects; // By their row in the layout.
    UnityIndexes start_order;    // The scene's behaviours, as Unity would run them.
    UnityIndexes pools;          // Components.
    UnityIndex pose_syncs;       // By object, the placement that syncs what scripts do to its pose.
    UnityIndex presets;          // By an asset's handle.
    const UdonType *info_type;   // PlayerData.Info.
    uint32_t director;           // The placement that stands for the engine itself.
    const struct Gaps *gaps;     // What is left out before anything runs.
    const struct Survey *survey;

    // The world's own.
    UnityIndex programs_by_source;
    UnityIndex files_by_guid;
    UnityIndex assets; // By their handle's index.
    UnityIndex bases;  // Of classes, by the address of the type.
} World;

// Adds the scene, and the prefabs that its behaviours refer to.
void link_scene(World *world, const UdonScene *scene);
const LinkedProgram *link_program(World *world, const UdonProgram *source);

// The component that a script would get for one of the file's: a proxy stands for its behaviour.
uint32_t linked_component(const LinkedFile *file, uint32_t saved);

// These take a String, and give UNITY_NONE or null if there is none of that name.
uint32_t program_method(const LinkedProgram *program, UdonValue name);
const LinkedVariable *program_variable(const LinkedProgram *program, UdonValue name);
// The author's name for a heap slot; null for one of the compiler's own.
const char *program_slot_name(const LinkedProgram *program, uint32_t slot);

static inline UdonValue object_handle(uint32_t object) {
    return object == UNITY_NONE ? udon_null() : udon_handle(HANDLE_OBJECT, object, NULL);
}

static inline UdonValue component_handle(uint32_t component) {
    return component == UNITY_NONE ? udon_null() : udon_handle(HANDLE_COMPONENT, component, NULL);
}

static inline UdonValue player_handle(UsPlayer player) {
    return player == US_NOBODY ? udon_null() : udon_handle(HANDLE_PLAYER, player, NULL);
}

static inline HandleKind handle_kind(UdonValue value) {
    return udon_kind(value) == UDON_HANDLE ? (HandleKind)value.handle.kind : HANDLE_NONE;
}

#endif
