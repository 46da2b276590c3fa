// Whether a method was edited after its body was compiled. A difference is proof, and finding none
// proves nothing. Whatever a compiler may fold, drop or add by itself is passed over: a wrong claim
// costs more than a missed one.
#ifndef MODEL_UDON_SOURCE_EDITS_H
#define MODEL_UDON_SOURCE_EDITS_H

#include "model/udon/source/alignment.h"

// Each returns the first difference, to follow the method's name, or null.

// The body uses a name that is not among the method's words.
const char *edits_find_removed(UsArena *arena, const PairedBody *paired, const Keys *words);
// A call, an assignment, an operator or a literal is in only one of the two.
const char *edits_find_changed(UsArena *arena, const PairedBody *paired,
                               const Placement *placements);
// Short of proof: the two do not match step for step, as when statements have changed places.
bool edits_are_suspected(UsArena *arena, const PairedBody *paired, const Placement *placements);

#endif
