// The components that a scene.txt can name.
#ifndef TESTS_TOOLS_COMPONENT_KINDS_H
#define TESTS_TOOLS_COMPONENT_KINDS_H

#include <udonsim/error.h>

typedef struct ComponentKind {
    const char *name;
    uint32_t class_id;    // Unity's. One of its own classes is saved under `name`.
    const char *script;   // A MonoBehaviour's: what follows "fileID: " in m_Script.
    const char *defaults; // Fields, one to a line.
} ComponentKind;

const ComponentKind *component_kind(const char *name, UsError *error);

#endif
