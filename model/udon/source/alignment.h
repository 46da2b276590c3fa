// Which operation of a method each step of its body belongs to. Steps and operations that have a
// key in common are matched in order (chain.h). What is left is the compiler's own work, such as a
// conversion or the passing of an argument, and goes with the step that uses it or that fed it.
//
// Whichever way a step is placed, its statement names every variable and member that it uses.
#ifndef MODEL_UDON_SOURCE_ALIGNMENT_H
#define MODEL_UDON_SOURCE_ALIGNMENT_H

#include "model/udon/source/clues.h"
#include "model/udon/source/operations.h"

// A body, and the method that it is paired with.
typedef struct PairedBody {
    const Steps *steps;
    const Step *first; // Its own steps, and their clues.
    const Clues *clues;
    uint32_t count;
    const Method *method;
    Operations operations;
} PairedBody;

typedef struct Placement {
    const Operation *operation; // Null if it is not known.
    bool is_exact;              // The step is that operation, and does not merely go with it.
} Placement;

Placement *alignment_find(UsArena *arena, const PairedBody *paired); // By the body's steps.

#endif
