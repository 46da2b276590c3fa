// Whether a compiled program came from today's source. It carries no hash of that, so the two are
// compared by the names that any version of the compiler keeps. A difference is proof; finding none
// proves nothing, since a change within a method or to a constant leaves those names alone.
#ifndef MODEL_UDON_LOAD_STALE_H
#define MODEL_UDON_LOAD_STALE_H

#include "model/udon/load/program.h"

// Each returns the first difference, such as "the compiled program lacks the field score", or null.
const char *udon_graph_difference(UsArena *arena, const UdonProgram *program, const char *assembly);
const char *udon_script_difference(UsArena *arena, const UdonProgram *program, const char *text);

#endif
