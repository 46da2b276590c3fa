#include "fuzz/explore/rider.h"

#include <assert.h>

static Saved *saved_for(Rider *rider, const Place *place) {
    while (rider->saved.count <= place->index) {
        US_PUSH(&rider->lists, rider->saved, (Saved){0});
    }
    return &rider->saved.items[place->index];
}

static void drop_least_used(Rider *rider) {
    uint32_t *least = rider->held.items;
    for (uint32_t *at = least; at < rider->held.items + rider->held.count; at++) {
        least = rider->saved.items[*at].used_at < rider->saved.items[*least].used_at ? at : least;
    }
    us_drop_snapshot(&rider->store, rider->saved.items[*least].snapshot);
    rider->saved.items[*least].snapshot = NULL;
    *least = rider->held.items[--rider->held.count];
}

// Returns the new snapshot, or `like` if none could be made.
static const UsSnapshot *save(Rider *rider, const Place *place, UsPlay *play,
                              const UsSnapshot *like) {
    Saved *saved = saved_for(rider, place);
    assert(saved->snapshot == NULL);
    *saved =
        (Saved){us_runs_are_abandoned() ? NULL : us_save_arena(&rider->store, &rider->arena, like),
                play, rider->rides};
    if (saved->snapshot == NULL) {
        return like;
    }
    US_PUSH(&rider->lists, rider->held, place->index);
    return saved->snapshot;
}

typedef struct Ride {
    UsPlay *play;
    const UsSnapshot *latest; // The last that was restored or made.
} Ride;

UsPlay *us_ride_afresh(Rider *rider, const UsScenario *header) {
    us_arena_rewind(&rider->arena);
    const UsRunOptions options = {.explains = true, .tracks_edges = true};
    return us_begin_play(&rider->arena, header, options);
}

// On a long way, places that are a power of two from the end are saved too, so that a neighbour
// need not come as far. The depth of this recursion is bounded by a route's length.
static Ride ride(Rider *rider, const Place *place, uint32_t places_to_go) {
    Saved *saved = saved_for(rider, place);
    if (saved->snapshot != NULL) {
        saved->used_at = rider->rides;
        us_restore_arena(&rider->arena, saved->snapshot);
        return (Ride){saved->play, saved->snapshot};
    }
    if (place->parent == NULL) { // Never saved, so that its first look sees the start's edges.
        return (Ride){us_ride_afresh(rider, place->header), NULL};
    }
    Ride so_far = ride(rider, place->parent, places_to_go + 1);
    for (uint32_t i = 0; i < place->lines.count; i++) {
        us_play_line(so_far.play, &place->lines.items[i]);
    }
    us_play_until(so_far.play, place->time);
    if ((places_to_go & (places_to_go - 1)) == 0 || place->parent->parent == NULL) {
        us_forget_counts(so_far.play);
        so_far.latest = save(rider, place, so_far.play, so_far.latest);
    }
    return so_far;
}

UsPlay *us_ride_to(Rider *rider, const Place *place) {
    rider->rides++;
    UsPlay *play = ride(rider, place, 0).play;
    while (rider->store.bytes > rider->budget) {
        drop_least_used(rider);
    }
    return play;
}

void us_free_rider(Rider *rider) {
    while (rider->held.count > 0) {
        us_drop_snapshot(&rider->store,
                         rider->saved.items[rider->held.items[--rider->held.count]].snapshot);
    }
    assert(rider->store.bytes == 0);
    us_arena_free(&rider->arena);
    us_arena_free(&rider->lists);
}
