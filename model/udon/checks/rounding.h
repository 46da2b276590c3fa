// Tells a difference that comes of rounding, as when each player works a position out again, from
// one that somebody could see.
#ifndef MODEL_UDON_CHECKS_ROUNDING_H
#define MODEL_UDON_CHECKS_ROUNDING_H

#include <udonsim/value.h>

// Not relative, or two readings of a large clock could pass for one.
#define ROUNDING_MAX 1e-5

// Whether two values are equal, but for reals that are at most so far apart.
bool are_within(UsValue a, UsValue b, double most);
// Of two arrays of one length, the first element that differs; else UINT32_MAX.
uint32_t first_difference(UsValue a, UsValue b);

#endif
