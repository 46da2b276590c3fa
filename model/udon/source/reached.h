// Which steps of a program ran, from the edges that the VM noted: a bit for each word that an event
// or a branch has led to, and for the last word of each step that has halted. From such a word the
// code runs straight on, and through jumps, to the next branch.
#ifndef MODEL_UDON_SOURCE_REACHED_H
#define MODEL_UDON_SOURCE_REACHED_H

#include "model/udon/source/steps.h"

#include <udonsim/code.h>

// The program's bits begin at `first`.
typedef struct Edges {
    const uint64_t *bits;
    uint32_t first;
} Edges;

// A UsLineMark for each step.
const uint8_t *reached_steps(UsArena *arena, const Steps *steps, Edges edges);

#endif
