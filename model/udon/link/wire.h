// Between a program's values and those that the platform carries.
#ifndef MODEL_UDON_LINK_WIRE_H
#define MODEL_UDON_LINK_WIRE_H

#include "model/udon/vm/value.h"

#include <udonsim/value.h>

// Of a value of that type, or of its elements; US_NOTHING if it cannot be synced.
UsType wire_type(const UdonType *type);
const UdonType *wire_origin(UsValue value); // The type that it would have in a program.

// `type` must be one that can be synced. A value that does not fit it counts as its default.
UsValue to_wire(UsArena *arena, const UdonType *type, UdonValue value);
UdonValue from_wire(UsArena *arena, const UdonType *type, UsValue value);
// Whether to_wire would give `sent` again. It allocates nothing.
bool wire_is_current(const UdonType *type, UdonValue value, UsValue sent);

#endif
