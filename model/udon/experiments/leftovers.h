// A scenario's departure, and what the synced variables still hold of the one who left.
#ifndef MODEL_UDON_EXPERIMENTS_LEFTOVERS_H
#define MODEL_UDON_EXPERIMENTS_LEFTOVERS_H

#include "model/udon/experiments/view.h"

// The last line by which a player leaves or crashes, or with `or_sleep` falls asleep, and does not
// come back. Null if there is none.
const UsLine *find_departure(const UsLines *lines, bool or_sleep);

typedef struct Identity {
    uint32_t id; // 0 if nobody else knew of them.
    const char *name;
} Identity;

// As the other players know the departing one, in a side play that has not got to that line.
Identity identity_of(const UsExperiment *experiment, const UsLine *departure);
bool holds_identity(UsValue value, Identity identity); // Itself, or in some element.

// The synced variables that hold the leaver's id or name 20 seconds on. Small ids and short names
// turn up by chance, so this is a new side play in which they are unlike anything else.
View find_leftovers(UsExperiment *experiment, const UsLine *departure);

#endif
