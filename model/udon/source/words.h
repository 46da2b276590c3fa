// A step in its author's words. A compiler turns `new`, indexing, casts and calls to other
// behaviours into externs that the author never wrote, and these name what was written instead.
#ifndef MODEL_UDON_SOURCE_WORDS_H
#define MODEL_UDON_SOURCE_WORDS_H

#include "model/udon/source/source.h"

// What an extern step does, such as "Transform.position", "new Vector3[]" or "indexing scores".
// `title` is the extern's class and member. It is the same wherever in its method the step is.
const char *words_of_action(UsArena *arena, const SourceMap *map, uint32_t step, const char *title);

// Where the value came from that a slot holds when a step begins. At most one is not STEP_NONE.
typedef struct Provenance {
    uint32_t slot; // One that is no temporary,
    uint32_t step; // or the extern that gave it.
} Provenance;

Provenance words_trace(const SourceMap *map, uint32_t step, uint32_t slot);
// The variable that it came from; null if there is none.
const char *words_of_variable(UsArena *arena, const SourceMap *map, uint32_t step, uint32_t slot);
// Part of the step's file on one line, cut short if it is long; null if the span is empty.
const char *words_of_span(UsArena *arena, const SourceMap *map, uint32_t step, SourceSpan span);

#endif
