// Watches a play as a trip goes on, and logs whatever the atlas has not seen.
#ifndef FUZZ_EXPLORE_LOOKOUT_H
#define FUZZ_EXPLORE_LOOKOUT_H

#include "fuzz/explore/trip.h"

typedef struct Lookout {
    const Atlas *atlas;
    Trip *trip;
    UsPlay *play;
    UsTime now;
    uint32_t violations_before;
    uint32_t actor;
    uint32_t last_move;
    bool *is_enabled; // By move, for the actor, as of the last look.
    bool *was_enabled;
    uint8_t *freshness;   // By move: for how many more actions it counts as newly possible.
    uint64_t *edges_seen; // In this trip.
    Table features_seen;
    UsSyncedStates states;
} Lookout;

// Rides to the trip's place.
Lookout us_begin_lookout(const Atlas *atlas, Rider *rider, Trip *trip);
// Plays the line, and logs it if it happened.
bool us_take_step(Lookout *lookout, const UsLine *line, uint32_t move);
void us_attend_to(Lookout *lookout, uint32_t actor);
// Goes on to that time and looks. With `always`, the place is logged even if nothing is new there.
void us_look_at(Lookout *lookout, UsTime time, bool always);
uint64_t us_work_so_far(const Lookout *lookout);
// Settles and judges the run, if it found anything. Returns whether it did.
bool us_end_lookout(Lookout *lookout, UsOutcome *outcome);

#endif
