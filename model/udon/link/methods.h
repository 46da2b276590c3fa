// Which method each place in a program's code belongs to. Only exported methods have names in a
// compiled program, so a private one goes by the first exported method that can call it.
#ifndef MODEL_UDON_LINK_METHODS_H
#define MODEL_UDON_LINK_METHODS_H

#include "model/udon/link/world.h"

// Fills in the methods' titles and the program's `block_owners`.
void methods_study(UsArena *arena, LinkedProgram *program);
// "Interact", or "a method called from Interact".
const char *methods_name_place(UsArena *arena, const LinkedProgram *program, uint32_t address);

#endif
