// What a recorder last saw of each client's state, so that it can tell what has changed.
//
// State is a table of rows: for each synced object its owner and then its behaviours' fields, and
// after all those, whatever the model's show_state() has named so far. The invariant: a client's
// `values` hold, row by row, what has been reported for it. Looking at a row that has not changed
// allocates nothing, so a large world can be looked at after every frame.
#ifndef REPORTS_TRACE_MIRROR_H
#define REPORTS_TRACE_MIRROR_H

#include "reports/trace/trace.h"

typedef struct Reflection {
    UsPlayer player; // US_NOBODY until a client starts in this seat.
    US_LIST(UsValue) values;
    UsArena own_values; // Where they are made, if nobody keeps them.
    size_t live_bytes;  // Of that arena, when it was last renewed.
} Reflection;

typedef struct Mirror {
    UsArena *arena;
    UsArena *kept_values; // Null if a value is of no use once it has changed again.
    const UsModel *model;
    const UsLayout *layout;
    UsChanges rows;       // Without values.
    uint32_t *first_rows; // By behaviour: that of its first field.
    US_LIST(uint32_t) owner_rows;
    uint32_t first_shown_row;
    UsStrings shown_names; // From that row on, as the model gives them.
    UsStateRows shown;     // The model's latest answer.
    Reflection seats[US_PLAYERS_MAX];
} Mirror;

void mirror_begin(Mirror *mirror, const UsJudge *judge);
void mirror_free(Mirror *mirror);
void mirror_begin_visit(Mirror *mirror, UsPlayer player); // All of its state will count as changed.

// These add to `changes`, which stay in the order of their rows, with one for each row at most.
// The first returns whether it found any.
bool mirror_look_at(Mirror *mirror, UsClient *client, uint32_t behaviour, UsChanges *changes);
void mirror_look_at_all(Mirror *mirror, UsClient *client, UsChanges *changes);
// Frees the values that the client no longer has, once no change refers to them.
void mirror_tidy(Mirror *mirror, UsClient *client);

#endif
