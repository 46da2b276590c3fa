// A trip is one unit of a search's work. What it does depends only on its own members and on the
// atlas as the round began, which it reads and never writes.
#ifndef FUZZ_EXPLORE_TRIP_H
#define FUZZ_EXPLORE_TRIP_H

#include "fuzz/explore/rider.h"

typedef enum TripKind {
    TRIP_ROAM,       // Go on from a place, with no faults.
    TRIP_DISTURB,    // Play the route to a place again, with something in the way.
    TRIP_BLIND,      // One seed of the plain sweep.
    TRIP_EXPERIMENT, // End a route as a property needs, and make its experiment.
    TRIP_FOLLOW      // Play a scenario that was given, from its root.
} TripKind;

typedef enum Disturbance {
    DISTURB_BY_LEAVING,
    DISTURB_BY_CRASHING,
    DISTURB_BY_SLEEPING,
    DISTURB_BY_JOINING,
    DISTURB_BY_ECHOING, // Another player does the same.
    DISTURB_BY_RACING,  // Another player does something else.
    DISTURB_BY_LAGGING,
    DISTURB_ANYHOW // One or two of them, perhaps under other conditions.
} Disturbance;

enum {
    PLAIN_PASSES = 2 // In these, each step gets the likeliest race or departure, and no chance one.
};

#define ANY_STEP UINT32_MAX

typedef struct Trip {
    TripKind kind;
    uint32_t part;     // Of the planner's, which pays for it.
    uint32_t property; // Of an experiment.
    uint64_t number;   // Rises from trip to trip.
    uint64_t seed;     // Of its own choices, or the blind seed.
    Place *place;
    const UsLines *given; // To follow.
    bool keeps_every_step;
    uint32_t pass; // Of experiments along a scenario of the user's, from 1; else 0.
    Disturbance disturbance;
    uint32_t step; // The line to disturb or to end at, or ANY_STEP.

    UsArena *arena; // Its own, for what follows.
    bool is_done;
    const Place *parting; // The last place of its route that a staged run went through, or null.
    uint64_t work;
    uint32_t finds; // Looks that found something.
    Yield waiting;
    Log log;
    US_LIST(uint64_t) failures; // Keys for the atlas's table of them.
} Trip;

// It plays a scenario of the user's, or makes one of the disturbances that its steps are owed.
static inline bool us_is_owed(const Trip *trip) {
    return trip->keeps_every_step ||
           (trip->kind == TRIP_DISTURB && trip->disturbance != DISTURB_ANYHOW);
}

// Each leaves the outcome in the rider's arena or the trip's, and returns whether it was settled
// and judged.
typedef bool Journey(const Atlas *atlas, Rider *rider, Trip *trip, UsOutcome *outcome);
Journey us_roam, us_follow, us_disturb, us_stage;

// disturb.c

// One of the last few steps of the route to the place. Its depth stands for the place's own time.
uint32_t us_draw_step(UsRandom *random, const Place *place, const UsLines *route);

#endif
