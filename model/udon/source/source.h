// From an address in a compiled program to a method and a line of its C#.
//
// A program records no lines, and the editor's cache of them is seldom checked in. So the code is
// cut into bodies (steps.h), the script into methods (outline.h) and those into the operations that
// a compiler must emit for them (operations.h). Bodies are paired with methods (pairing.h), and
// then steps with operations (alignment.h), both in order.
//
// Nothing here is a guess. A step has a line only if every best alignment gives it that one, and a
// method that does not account for all of its body has no lines at all. Only UdonSharp 1.x is
// read; any other program has steps and no methods.
#ifndef MODEL_UDON_SOURCE_SOURCE_H
#define MODEL_UDON_SOURCE_SOURCE_H

#include "model/udon/source/shelf.h"
#include "model/udon/source/steps.h"

// Bytes of a file. Empty if unknown.
typedef struct SourceSpan {
    uint32_t start;
    uint32_t end;
} SourceSpan;

typedef struct SourceSpot {
    uint32_t line;       // 0 if unknown.
    SourceSpan text;     // The expression that the step works out, or else its statement.
    SourceSpan receiver; // The part of that expression which gives the object.
    SourceSpan name;     // The method or member that the step serves, if it serves one.
} SourceSpot;

// What one body was compiled from. Both are null if that is unknown.
typedef struct SourceOrigin {
    const char *method; // "Open", or "the setter of Score".
    const SourceFile *file;
} SourceOrigin;

typedef struct SourceMap {
    Steps steps;
    SourceSpot *spots;     // By step.
    SourceOrigin *origins; // By body.
    // How a method shows that it was edited after the program was compiled; null if none does.
    const char *difference;
    const SourceFile *differing_file;
} SourceMap;

// It lives in the project's arena, and never changes.
const SourceMap *source_map(SourceShelf *shelf, const UdonProgram *program);

// Whether the step is in a static method from elsewhere, such as UdonSharp's own GetComponent.
bool source_is_imported(const SourceMap *map, uint32_t step);

static inline const SourceOrigin *source_origin(const SourceMap *map, uint32_t step) {
    return &map->origins[map->steps.list.items[step].body];
}

#endif
