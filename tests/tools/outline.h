// A scene as scene.txt outlines it (see tests/worlds/README.md): objects, and their components.
// An object comes after its parent. Its file id is a multiple of 100; the next is its transform's,
// and those after that are its components', in order.
#ifndef TESTS_TOOLS_OUTLINE_H
#define TESTS_TOOLS_OUTLINE_H

#include "tests/tools/component_kinds.h"

#include <udonsim/system.h>

typedef struct OutlineComponent {
    const ComponentKind *kind;
    const char *program; // Of an Udon component.
    UsStrings lines;     // Fields as YAML; for an Udon component, assembly too.
} OutlineComponent;

typedef struct OutlineObject {
    const char *path;
    const char *prefab; // The behaviour whose prefab it is an instance of, or null.
    uint32_t id;
    uint32_t parent_transform_id; // 0 for a root.
    bool is_inactive;
    const char *position[3];
    US_LIST(OutlineComponent) components;
} OutlineObject;

typedef struct Outline {
    UsArena *arena;
    US_LIST(OutlineObject) objects;
} Outline;

// Adds the objects of `text`.
bool outline_parse(Outline *outline, const char *text, UsError *error);
bool outline_uses(const Outline *outline, const char *program);
// The file id of "PATH", "PATH.Transform", "PATH.COMPONENT" or "PATH.PROGRAM"; or 0.
uint32_t outline_find(const Outline *outline, const char *reference, UsError *error);

#endif
