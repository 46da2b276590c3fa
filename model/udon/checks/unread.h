// Whether it can matter that a player's copy of a synced variable is behind the owner's. It is
// taken not to if both of these hold:
//   - OnPreSerialization may write the variable, so the script does not count on sending the value
//     that it has;
//   - in trial runs, a player whose copy is out of date neither reads it nor sends it, whichever
//     controls they use, and whether the owner stays or leaves.
// The answer depends on the world alone, so it is worked out once, when first asked for.
#ifndef MODEL_UDON_CHECKS_UNREAD_H
#define MODEL_UDON_CHECKS_UNREAD_H

#include "model/udon/link/world.h"

// By its own code, or that of a method that it calls. `arena` is for scratch.
bool event_may_write(UsArena *arena, const LinkedProgram *program, EventId event, uint32_t slot);

void unread_prepare(World *world); // Once it is laid out.
// Any thread may ask. If runs are abandoned meanwhile, the answer means nothing.
bool is_never_read_or_published(const UsModel *model, uint32_t placement, uint32_t field);

#endif
