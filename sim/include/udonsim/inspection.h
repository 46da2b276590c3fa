// What is in a user's scene, prefab or project, and what of it can run.
#ifndef UDONSIM_INSPECTION_H
#define UDONSIM_INSPECTION_H

#include <udonsim/property.h>
#include <udonsim/system.h>

// How true to VRChat the simulator's answer to a call is.
typedef enum UsFidelity {
    US_EXACT,
    US_APPROXIMATE,
    US_INERT,    // It only affects sight or sound, and does nothing.
    US_STAND_IN, // It is not simulated, and gets a made-up answer.
    US_FIDELITY_COUNT
} UsFidelity;

typedef struct UsInspectedCall {
    const char *signature;
    const char *title; // Overloads share one.
    UsFidelity fidelity;
} UsInspectedCall;

typedef struct UsInspectedProgram {
    const char *name;
    const char *path;
    bool is_networked;
    US_LIST(UsInspectedCall) calls;
} UsInspectedProgram;

typedef struct UsInspectedBehaviour {
    const char *path;
    const char *program; // Empty if it has none.
    const char *sync;
    UsStrings synced;
    bool is_networked;
    bool is_absent; // Its program is.
} UsInspectedBehaviour;

// Something that a player can use.
typedef struct UsInspectedControl {
    const char *action;
    const char *object;
    const char *line;     // What follows the player in a scenario, with an example of any value.
    const char *obstacle; // Why it may never be usable; null if no reason is known.
    bool starts_hidden;
    bool is_networked; // It can lead to something that is.
} UsInspectedControl;

typedef struct UsInspection {
    bool is_project; // If so it has no objects or behaviours, and all the project's programs.
    uint32_t object_count;
    uint32_t component_count;
    US_LIST(UsInspectedProgram) programs;
    US_LIST(UsInspectedBehaviour) behaviours;
    US_LIST(UsInspectedControl) controls;
    UsStrings keys; // Those that scripts listen to, as lines of a scenario.
    UsNotes problems;
} UsInspection;

// A scene that may be a project's world.
typedef struct UsFoundScene {
    const char *path;
    int64_t saved_s;
    bool is_example; // To judge by the names of its folders.
} UsFoundScene;

typedef US_LIST(UsFoundScene) UsFoundScenes;

#endif
