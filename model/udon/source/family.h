// All the methods of a script: its own, those of its other parts, and those of its base classes.
#ifndef MODEL_UDON_SOURCE_FAMILY_H
#define MODEL_UDON_SOURCE_FAMILY_H

#include "model/udon/source/outline.h"

// Fill in the first three.
typedef struct Family {
    UsArena *arena;
    SourceShelf *shelf;
    UsStrings defined; // The preprocessor's symbols.
    UsStrings tested;  // Those that its files ask about.
    // As UdonSharp emits them: a base class's first, and an override in the place of what it
    // overrides.
    Methods ordered;
    // Static and overridden methods, which follow in no order, and only if they are called.
    Methods others;
    bool has_namesakes; // Several files are named after a base class, so it may be the wrong one.
    UnityIndex classes_read; // By name, so that none is read twice.
} Family;

void family_read(Family *family, const SourceFile *file, const char *class_name);
// Adds the static methods of another class to `others`, if the project has a file of that name.
void family_add_helper(Family *family, const char *class_name, const SourceFile *near);

#endif
