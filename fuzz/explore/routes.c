// Picks the routes that a later search resumes from: those to new code that no longer one covers.
#include "fuzz/explore/planner.h"

enum {
    ROUTES_MAX = 100 // Following them again is the first thing that the next search does.
};

// It lasts as long as it took to get there.
static UsScenario route_to(UsArena *arena, const Place *place) {
    UsScenario route = *place->header;
    route.lines = us_route_to(arena, place);
    if (place->depth == 0 || route.lines.items[place->depth - 1].time < place->time) {
        US_PUSH(arena, route.lines, ((UsLine){place->time, .act.action = US_WAIT}));
    }
    return route;
}

static void add_route(UsText *text, UsScenario route, const char *folder) {
    route.rules.count = 0;
    us_text_format(text, "\n%s", us_print_scenario(text->arena, &route, folder));
}

static void cover(bool *is_covered, const Place *place) {
    for (; place != NULL && !is_covered[place->index]; place = place->parent) {
        is_covered[place->index] = true;
    }
}

// The places that first made a network call come first. Of each kind the newest do, since they go
// deepest. A route that there was no time to follow is kept.
const char *us_print_routes(UsArena *arena, const Planner *planner, const char *folder) {
    bool *is_covered = US_NEW(arena, bool, planner->atlas.places.count);
    UsText text = {.arena = arena};
    uint32_t count = 0;
    for (uint32_t i = planner->openings_done; i < planner->openings.count; i++) {
        const Trip *opening = &planner->openings.items[i];
        if (opening->kind == TRIP_FOLLOW && !opening->keeps_every_step) {
            UsScenario route = *opening->place->header;
            route.lines = *opening->given;
            add_route(&text, route, folder);
            count++;
        }
    }
    for (uint64_t shelf = SHELF_OF_CALLS; shelf <= SHELF_OF_CODE; shelf++) {
        const Places *places = &planner->atlas.shelves.items[shelf].places;
        for (uint32_t i = places->count; i-- > 0 && count < ROUTES_MAX;) {
            const Place *place = places->items[i];
            if (place->depth > 0 && !is_covered[place->index]) {
                add_route(&text, route_to(arena, place), folder);
                count++;
                cover(is_covered, place);
            }
        }
    }
    return us_text_string(&text);
}
