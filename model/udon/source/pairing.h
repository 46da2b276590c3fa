// Which method each body was compiled from. An entry point names its method. The other methods of
// the class lie between those in the order of their declarations, and are told apart by the names
// that they use. Static methods come last, in no order, so each must also be named by a caller.
#ifndef MODEL_UDON_SOURCE_PAIRING_H
#define MODEL_UDON_SOURCE_PAIRING_H

#include "model/udon/source/clues.h"
#include "model/udon/source/family.h"

typedef struct Pair {
    Method method; // Its `syntax` is null if the body has none.
    Keys words;    // The clues of the method's tokens.
    bool is_in_order;
} Pair;

// By body. No method is in two.
const Pair *pairing_find(Family *family, const Steps *steps, const Clues *clues);

#endif
