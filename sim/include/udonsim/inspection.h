// What is in a user's scene, prefab or project, and what of it can run.
#ifndef UDONSIM_INSPECTION_H
#define UDONSIM_INSPECTION_H

#include <udonsim/property.h>
#include <udonsim/system.h>

typedef struct UsInspectedProgram {
    const char *name;
    const char *path;
    bool is_networked;
    UsStrings missing_externs;
} UsInspectedProgram;

typedef struct UsInspectedBehaviour {
    const char *path;
    const char *program; // Empty if it has none.
    const char *sync;
    UsStrings synced;
    bool is_networked;
    bool is_left_out;
} UsInspectedBehaviour;

typedef struct UsInspection {
    bool is_project; // If so it has no objects or behaviours, and all the project's programs.
    uint32_t object_count;
    uint32_t component_count;
    US_LIST(UsInspectedProgram) programs;
    US_LIST(UsInspectedBehaviour) behaviours;
    UsNotes problems;
} UsInspection;

#endif
