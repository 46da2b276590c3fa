// What a search has learnt: a forest of places, and the features that they were kept for.
//
// A place is a moment of a run. It is defined by its route, which is its root's header and the
// lines from there down, and never by a snapshot: those are only each thread's way of getting there
// sooner. The atlas changes only between rounds, by taking in each trip's log in a fixed order. So
// it is the same however many threads made the trips.
#ifndef FUZZ_EXPLORE_ATLAS_H
#define FUZZ_EXPLORE_ATLAS_H

#include "fuzz/explore/moves.h"
#include "fuzz/explore/table.h"

enum {
    FRESH_MOVES_MAX = 24,
    PLACES_MAX = 60000 // Past it, only new code is kept, of which there is a limited supply.
};

// Places compete within their shelf, so that a script with many states cannot crowd out the rest.
// Each script has one too, under the hash of its name.
#define SHELF_OF_CALLS UINT64_C(0)  // New network calls.
#define SHELF_OF_CODE UINT64_C(1)   // New branches and moves.
#define SHELF_OF_PROBES UINT64_C(2) // Known code on another object.
#define SHELF_OF_GIVEN UINT64_C(3)  // The steps of the user's own scenarios.

typedef struct Feature {
    uint64_t key;
    uint64_t shelf;
} Feature;

typedef US_LIST(Feature) Features;

// The user's steps are always kept, since only a place can be disturbed.
static inline bool us_has_room_on(uint64_t shelf, uint32_t place_count) {
    return place_count < PLACES_MAX || shelf <= SHELF_OF_CODE || shelf == SHELF_OF_GIVEN;
}

// What a player would have in mind there.
typedef struct Attention {
    uint32_t actor;
    uint32_t last_move;
    uint32_t fresh_count;
    uint32_t fresh[FRESH_MOVES_MAX]; // Moves that have lately become possible.
} Attention;

typedef struct Place {
    uint32_t index;
    const struct Place *parent; // Null for a root, which has no lines and is at time 0.
    const UsScenario *header;
    UsLines lines; // Since its parent. None is earlier than that, nor later than `time`.
    UsTime time;
    uint32_t depth; // These two are of its whole route.
    uint64_t route_work;
    Attention attention;
    bool has_new_code;

    uint32_t visits;
    uint32_t gains; // Visits that led to something new.
    uint64_t visit_work;
    uint32_t disturbances;
} Place;

typedef US_LIST(Place *) Places;

typedef struct Shelf {
    uint64_t key;
    Places places;
} Shelf;

// A trip's log has an entry for each line, and for each look that found something.
typedef struct LogEntry {
    const UsLine *line; // Null for a look.
    uint32_t move;      // Of a line; NO_MOVE if it is none.
    UsTime time;        // The rest are of a look.
    uint64_t work;      // Since the trip began.
    Features features;  // Those that were new when the round began.
    const Attention *attention;
} LogEntry;

typedef US_LIST(LogEntry) Log;

typedef struct Yield {
    uint64_t work;
    uint64_t finds;
} Yield;

typedef struct Atlas {
    UsArena arena;
    const UsSpace *space;
    Moves moves;
    Places places;
    US_LIST(Shelf) shelves;
    Table features;
    Table failures; // How many trips have met each.
    uint64_t visits;
    Yield roaming;
    Yield waiting; // The part of that which long waits made.
} Atlas;

// What a visit has cost on average; never 0.
static inline uint64_t us_usual_work(const Atlas *atlas) {
    return 1 + atlas->roaming.work / (1 + atlas->visits);
}

// The header's arguments and names must outlive the atlas.
Place *us_add_root(Atlas *atlas, const UsScenario *header);
// Keeps the places of a trip from `start` that still have a new feature. Returns the last of them,
// or `start`.
Place *us_take_log(Atlas *atlas, Place *start, const Log *log);
void us_count_visit(Atlas *atlas, Place *place, uint64_t work, bool gained);
// The place to go on from, or to disturb; it is charged for that at once. Null if there is none.
Place *us_choose_place(Atlas *atlas, UsRandom *random, bool to_disturb);
// The last place on its route that has no more lines than that, and is no later.
const Place *us_place_before(const Place *place, uint32_t line_count, UsTime time);
UsLines us_route_to(UsArena *arena, const Place *place); // All its lines.

#endif
