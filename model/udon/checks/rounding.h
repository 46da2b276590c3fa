// Tells a difference that comes of rounding, as when each player works a position out again, from
// one that somebody could see.
#ifndef MODEL_UDON_CHECKS_ROUNDING_H
#define MODEL_UDON_CHECKS_ROUNDING_H

#include <udonsim/value.h>

// Whether two values are equal, but for reals that are at most 0.00001 apart.
bool are_equal_but_for_rounding(UsValue a, UsValue b);

#endif
