// For each branch: where its arms rejoin, and every slot that either could write before then, in
// the methods that they call too. A branch on a marked value marks all of those, since the arm that
// was not taken might have been.
#ifndef MODEL_UDON_VM_ARMS_H
#define MODEL_UDON_VM_ARMS_H

#include "model/udon/vm/instruction.h"

struct UdonArms {
    uint32_t rejoin;         // A word. Past the last if they meet only when the method returns.
    const uint64_t *written; // A bit for each slot.
};

// By the word that follows the branch; null elsewhere.
const UdonArms *const *udon_find_arms(UsArena *arena, const UdonCode *code);

#endif
