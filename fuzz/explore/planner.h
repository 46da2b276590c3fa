// Decides each round's trips, and takes in what they found.
#ifndef FUZZ_EXPLORE_PLANNER_H
#define FUZZ_EXPLORE_PLANNER_H

#include "fuzz/explore.h"
#include "fuzz/explore/trip.h"

enum {
    ROUND_TRIPS_MAX = 128
};

// The search shares its work among parts: first one for each kind of trip before TRIP_EXPERIMENT,
// and then one for each experiment. Following counts as roaming.
typedef struct Part {
    TripKind kind;
    uint32_t property;
    uint64_t share;
    uint64_t trips;
    uint64_t work;
    uint32_t planned;     // In this round.
    uint32_t given_steps; // At which it has been made, over all passes.
} Part;

// The end of a scenario of the user's, and how many of its steps' disturbances have been planned.
typedef struct Given {
    Place *end;
    uint32_t planned;
} Given;

typedef struct Planner {
    Atlas atlas;
    const UsSweep *sweep;
    UsRandom random;
    US_LIST(Part) parts;
    uint64_t trip_count;
    uint64_t seeds_planned;
    US_LIST(Trip) openings; // The first trip from each root, in order.
    uint32_t openings_planned;
    uint32_t openings_done;
    US_LIST(Given) given;
    uint32_t owed_undone; // Planned for those, in the round that was cut short.
    bool is_over;

    Trip round[ROUND_TRIPS_MAX];
    uint32_t round_count;
    UsArena arenas[ROUND_TRIPS_MAX];
} Planner;

// On a zeroed planner.
void us_begin_planning(Planner *planner, const UsSpace *space, const UsSweep *sweep,
                       const UsStarts *starts);
bool us_plan_round(Planner *planner); // False once the search is over.
void us_take_round(Planner *planner);
// How many disturbances of the user's steps have not been made.
uint32_t us_count_owed(const Planner *planner);
void us_free_planner(Planner *planner);

// routes.c

const char *us_print_routes(UsArena *arena, const Planner *planner, const char *folder);

#endif
