// A world is a scene made ready to run: its objects, components and behaviours, then those of every
// prefab that a script could instantiate, all in one numbering. Programs are linked and each
// behaviour has its initial heap. Once built it never changes, so clients and threads share it.
#ifndef MODEL_UDON_LINK_WORLD_H
#define MODEL_UDON_LINK_WORLD_H

#include "model/udon/link/events.h"
#include "model/udon/load/scene.h"
#include "model/udon/source/shelf.h"
#include "model/udon/vm/extern.h"
#include "model/udon/vm/heap.h"

#include <udonsim/model.h>

// What a UdonHandle's `index` means. A handle is the same on every client, except for a runtime
// object's, which no initial heap holds.
typedef enum HandleKind {
    HANDLE_NONE,
    HANDLE_OBJECT,
    HANDLE_COMPONENT,
    HANDLE_ASSET,   // A material, a clip and so on.
    HANDLE_MISSING, // Something inside that placeholder object.
    HANDLE_PLAYER,  // A UsPlayer.
    HANDLE_RUNTIME, // Made while running; `pointer` is a RuntimeObject.
    HANDLE_THIS     // Only in a program's own heap; `pointer` is the wanted type.
} HandleKind;

// For a UdonRow's `needs`: what a world prepares only if one of its programs calls for it.
typedef enum WorldNeed {
    NEEDS_POSE_SYNC = 1 << 0, // It moves an object, which object sync must then carry.
    NEEDS_PLAYER_DATA = 1 << 1,
    NEEDS_DATA_INFOS = 1 << 2,
    NEEDS_TRAFFIC = 1 << 3,
    NEEDS_INSTANTIATE = 1 << 4,
    NEEDS_MATERIALS = 1 << 5, // These four are read from their assets.
    NEEDS_CLIPS = 1 << 6,
    NEEDS_CONTROLLERS = 1 << 7,
    NEEDS_MESHES = 1 << 8,
    NEEDS_VIDEO = 1 << 14, // For these two, a search draws how loads go.
    NEEDS_DOWNLOADS = 1 << 15,
    NEEDS_BODIES = 1 << 16, // It asks where a player is, or how fast they go.
    NEEDS_MOTION = 1 << 17, // It asks whether a rigidbody moves.
    NEEDS_KEYS = 1 << 18,   // It asks about the key, button or axis that its argument names.
    NEEDS_ANY_KEY = 1 << 19,
    NEEDS_PLAYER_SPEED = 1 << 20,
    NEEDS_PROBE = 1 << 9 // It is a network call, by which a search's reach is measured.
} WorldNeed;

typedef struct ComponentClass ComponentClass;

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
    // Of a placeholder: the model or prefab that it stands for. Only a prefab can hold scripts.
    UdonCause absence;
    bool may_hide_scripts;
    // The class that moves it about, if any, and its component there.
    const ComponentClass *carrier;
    uint32_t carrier_component;
    // The class that is told when a script moves it, if any, and its placement.
    const ComponentClass *pose_watcher;
    uint32_t pose_placement;
    bool is_asset; // The root of a prefab to instantiate, or of a PlayerObject that nobody has yet.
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
    const char *title; // As its author knows it.
    uint32_t address;
    const UdonProgramCallable *callable; // Null unless it is marked [NetworkCallable].
    bool has_caller;                     // See callers.h.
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

// The exported method that a block of code is part of, or that calls the method it is part of.
typedef struct BlockOwner {
    uint32_t method; // UNITY_NONE if nothing reaches it.
    bool is_called;
} BlockOwner;

typedef struct LinkedProgram {
    const UdonProgram *source;
    const struct SourceMap *map;
    UdonCode code;
    US_LIST(LinkedMethod) methods;
    const BlockOwner *block_owners;
    LinkedVariable *variables; // As the source's symbols.
    US_LIST(const LinkedVariable *) synced;
    LinkedHandler handlers[EVENT_COUNT];
    EventSet events_taken;
    uint32_t needs; // The WorldNeed bits of its externs.
    uint32_t return_slot;
    UnityIndex methods_by_name; // Both by the hash of the name in UTF-16.
    UnityIndex variables_by_name;
    bool has_frame_events;
    UdonCause stop_cause; // For what is read of a behaviour after a doubted halt.
    // The addresses of its network calls, rising, and the first one's probe; the rest follow.
    UnityIndexes network_calls;
    uint32_t first_call_probe; // UNITY_NONE if they are not counted.
} LinkedProgram;

typedef struct LinkedBehaviour {
    const SavedBehaviour *saved;
    const LinkedProgram *program; // Null if it cannot run.
    UdonCause absence;            // If that is for lack of its program; else 0.
    const char *label; // "Hall/Door (Toggle)"; just the path if that ends in the script's name.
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
    const ComponentClass *const *classes;
    uint32_t class_count;
    uint32_t seat_count; // Each has a copy of every PlayerObject.
    int64_t steps_max;   // For one event, with all that nests in it.

    US_LIST(const LinkedFile *) files; // The scene first.
    US_LIST(const LinkedFile *) player_objects;
    US_LIST(LinkedObject) objects;
    US_LIST(LinkedComponent) components;
    US_LIST(LinkedBehaviour) behaviours;
    US_LIST(LinkedProgram *) programs;
    // So many of each are in the scene, counting every seat's PlayerObjects. Prefabs come after.
    uint32_t scene_object_count;
    uint32_t scene_component_count;
    uint32_t scene_behaviour_count;
    uint32_t needs;            // The WorldNeed bits of all its programs' externs.
    EventSet events_taken;     // By any of its programs.
    const UdonType *info_type; // PlayerData.Info.

    // Filled in by the layers above, while the world is built.
    UsLayout layout;
    UnityIndexes placed_objects;   // By their row in the layout.
    const bool *left_out;          // By component: its object is destroyed from the start.
    UnityIndexes start_order;      // The scene's behaviours, as Unity would run them.
    uint32_t player_loop;          // The placement that stands for the engine itself.
    UsStrings only;                // What a search is narrowed to.
    UnityIndexes videos_with_urls; // The scene's video players that have a saved URL.
    const UdonType *video_error_type;
    const struct Targets *targets;
    const struct Unread *unread;         // See checks/unread.h.
    const struct SavedShapes *shapes;    // Null unless a script could tell that colliders touch.
    const ComponentClass *shape_watcher; // Likewise: see pose_note_change().
    UsStrings key_names;                 // The keys, buttons and axes that its programs name.
    UnityIndexes spawns;                 // The objects at which players start.
    UnityIndex control_probes;           // By action and row in the layout: see probes.h.
    UnityIndex idle_halts; // The subjects of the halts that one idle player meets, hashed.

    // The linker's own.
    SourceShelf shelf;
    UnityIndex programs_by_source;
    UnityIndex files_by_guid;
    UnityIndex assets; // These two by their handle's index.
    UnityIndex presets;
} World;

// An empty world, whose programs `family` finds the externs of.
World *world_new(UnityProject *project, UdonFamily *family);
uint32_t world_class_index(const World *world, const ComponentClass *class);
// None, unless the component is a behaviour that runs in the scene.
EventSet world_events_taken_by(const World *world, uint32_t component);
// What stand-ins are marked with when they are for that absent thing.
UdonCause world_absence(World *world, const UdonSceneProblem *problem);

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
