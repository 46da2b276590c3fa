// One thread's way of getting to places: a play, in an arena that never moves, and snapshots of
// some places that it has been to. Those make it quicker, and change nothing else.
#ifndef FUZZ_EXPLORE_RIDER_H
#define FUZZ_EXPLORE_RIDER_H

#include "fuzz/explore/atlas.h"

#include <udonsim/play.h>
#include <udonsim/snapshot.h>

typedef struct Saved {
    UsSnapshot *snapshot; // Null if there is none.
    UsPlay *play;
    uint64_t used_at;
} Saved;

// Start with `budget`, the most bytes of snapshots to keep, and zeros.
typedef struct Rider {
    size_t budget;
    UsArena arena; // The play's.
    UsArena lists;
    UsSnapshotStore store;
    US_LIST(Saved) saved;   // By place.
    US_LIST(uint32_t) held; // The places that have a snapshot.
    uint64_t rides;
} Rider;

// The play at that place, with its counts at zero. It lasts until the next ride.
UsPlay *us_ride_to(Rider *rider, const Place *place);
// A play of another header, from its start.
UsPlay *us_ride_afresh(Rider *rider, const UsScenario *header);
void us_free_rider(Rider *rider);

#endif
