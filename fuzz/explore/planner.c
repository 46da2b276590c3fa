#include "fuzz/explore/planner.h"

#include "fuzz/draw.h"

#include <assert.h>

enum {
    // Rounds start short, so that what is found is soon built on, and grow to keep many cores busy.
    ROUND_TRIPS_MIN = 6,
    ROUNDS_PER_GROWTH = 24,
    SPARE_SEATS = 2,           // For one who joins on the way, and one who joins to disturb.
    RUNS_IN_AN_EXPERIMENT = 2, // Until one has been measured.
    PLACES_COMPARED = 3,
    WORK_OF_A_TRIP = 5000
};

// Experiments take their shares out of roaming's and disturbing's. A user who gives a scenario
// wants it put to the test, so each experiment's share is then doubled.
static void add_parts(Planner *planner, const UsStarts *starts) {
    uint64_t factor = 1;
    for (uint32_t i = 0; i < starts->count; i++) {
        factor = starts->items[i].is_users ? 2 : factor;
    }
    static const uint64_t percents[] = {[TRIP_ROAM] = 45, [TRIP_DISTURB] = 30, [TRIP_BLIND] = 25};
    const UsModel *model = planner->atlas.space->base.model;
    UsArena *arena = &planner->atlas.arena;
    uint64_t taken = 0;
    for (TripKind kind = 0; kind < TRIP_EXPERIMENT; kind++) {
        US_PUSH(arena, planner->parts, ((Part){kind, .share = percents[kind]}));
    }
    for (uint32_t id = 0; id < us_property_count(model); id++) {
        const uint32_t share = us_property(model, id)->share;
        if (share > 0 && !us_lacks_rules_for(&planner->atlas.space->base, id)) {
            US_PUSH(arena, planner->parts, ((Part){TRIP_EXPERIMENT, id, .share = factor * share}));
            taken += share;
        }
    }
    assert(taken < percents[TRIP_ROAM]);
    planner->parts.items[TRIP_ROAM].share -= taken * 2 / 5;
    planner->parts.items[TRIP_DISTURB].share -= taken - taken * 2 / 5;
}

static bool has_name(const UsStrings *names, const char *name) {
    bool has_it = false;
    for (uint32_t i = 0; i < names->count; i++) {
        has_it |= us_same_word(names->items[i], name);
    }
    return has_it;
}

static void add_spare_seats(Atlas *atlas, UsScenario *header) {
    const UsStrings *standard = &atlas->space->base.names;
    const int64_t wanted = us_later(header->present_count + SPARE_SEATS, header->names.count + 1);
    UsStrings names = {0};
    for (uint32_t i = 0; i < header->names.count; i++) {
        US_PUSH(&atlas->arena, names, header->names.items[i]);
    }
    for (uint32_t i = 0;
         atlas->space->players == 0 && i < standard->count && names.count < wanted &&
         names.count < US_PLAYERS_MAX && us_has_seats_for(header->model, names.count + 1);
         i++) {
        if (!has_name(&names, standard->items[i])) {
            US_PUSH(&atlas->arena, names, standard->items[i]);
        }
    }
    header->names = names;
}

// The platform's settings are left at their defaults, since the disturbances draw those.
static void add_own_root(Planner *planner, uint32_t players) {
    Atlas *atlas = &planner->atlas;
    UsScenario header;
    UsDrawer drawer = us_new_drawer(&atlas->arena, atlas->space, &header, &planner->random);
    header.names.count = header.present_count = players;
    for (uint32_t id = US_PLATFORM_SETTING_COUNT; id < us_setting_count(header.model); id++) {
        us_draw_setting(&drawer, id);
    }
    if (header.model->draw_startup != NULL) {
        header.model->draw_startup(&drawer.draw, &header.startup);
    }
    add_spare_seats(atlas, &header);
    US_PUSH(&atlas->arena, planner->openings,
            ((Trip){TRIP_ROAM, .place = us_add_root(atlas, &header)}));
}

static const UsLines *actions_of(UsArena *arena, const UsScenario *scenario) {
    UsLines *actions = US_NEW(arena, UsLines, 1);
    for (uint32_t i = 0; i < scenario->lines.count; i++) {
        const UsLine *line = &scenario->lines.items[i];
        if (line->expect == NULL) {
            US_PUSH(arena, *actions, *line);
        } else if (i + 1 == scenario->lines.count) {
            US_PUSH(arena, *actions, ((UsLine){line->time, .act.action = US_WAIT}));
        }
    }
    return actions;
}

static void add_start(Planner *planner, const UsStart *start) {
    Atlas *atlas = &planner->atlas;
    UsScenario header = start->scenario;
    header.rules = atlas->space->base.rules;
    header.finds.count = 0;
    add_spare_seats(atlas, &header);
    US_PUSH(&atlas->arena, planner->openings,
            ((Trip){TRIP_FOLLOW, .place = us_add_root(atlas, &header),
                    .given = actions_of(&atlas->arena, &start->scenario),
                    .keeps_every_step = start->is_users}));
}

// Two players come first, so that new code is mostly found with someone there to race.
void us_begin_planning(Planner *planner, const UsSpace *space, const UsSweep *sweep,
                       const UsStarts *starts) {
    static const uint32_t companies[] = {2, 4, 3, 1};
    planner->atlas.space = space;
    planner->atlas.moves = us_find_moves(&planner->atlas.arena, space);
    planner->sweep = sweep;
    add_parts(planner, starts);
    planner->random.state = us_mix(~sweep->first_seed);
    for (uint32_t i = 0; i < starts->count; i++) {
        add_start(planner, &starts->items[i]);
    }
    for (uint32_t i = 0; i < (space->players != 0 ? 1 : US_COUNT(companies)); i++) {
        add_own_root(planner, space->players != 0 ? space->players : companies[i]);
    }
}

static uint32_t owed_to(const Given *given) {
    return given->end->depth * DISTURB_ANYHOW - given->planned;
}

uint32_t us_count_owed(const Planner *planner) {
    uint32_t count = 0;
    for (uint32_t i = planner->openings_done; i < planner->openings.count; i++) {
        const Trip *opening = &planner->openings.items[i];
        count += opening->keeps_every_step ? opening->given->count * DISTURB_ANYHOW : 0;
    }
    for (uint32_t i = 0; i < planner->given.count; i++) {
        count += owed_to(&planner->given.items[i]);
    }
    count += planner->owed_undone;
    return count;
}

// Each kind at each step, and after that half of all disturbances, at random.
static bool disturb_given(Planner *planner, Trip *trip) {
    for (uint32_t i = 0; i < planner->given.count; i++) {
        Given *given = &planner->given.items[i];
        if (owed_to(given) > 0) {
            trip->place = given->end;
            trip->disturbance = given->planned / given->end->depth;
            trip->step = given->planned++ % given->end->depth;
            return true;
        }
    }
    if (planner->given.count == 0 || us_random_one_in(&planner->random, 2)) {
        return false;
    }
    trip->place = planner->given.items[us_random_below(&planner->random, planner->given.count)].end;
    trip->step = us_random_below(&planner->random, trip->place->depth + 1);
    return true;
}

// The part that is furthest behind its share, counting what this round has been given already. An
// experiment is dear, so it must have earned its cost beforehand.
static uint32_t neediest(const Planner *planner) {
    const Part *parts = planner->parts.items;
    const Part *blind = &parts[TRIP_BLIND];
    const uint64_t blind_work = blind->trips > 0 ? blind->work / blind->trips : 0;
    uint32_t chosen = TRIP_ROAM;
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < (blind->trips > 0 ? planner->parts.count : TRIP_EXPERIMENT); i++) {
        const Part *part = &parts[i];
        const bool is_experiment = part->kind == TRIP_EXPERIMENT;
        // Until one has been measured, a second waits for the next round.
        const uint64_t usual = part->trips > 0 ? part->work / part->trips
                               : is_experiment ? RUNS_IN_AN_EXPERIMENT * blind_work
                                               : parts[TRIP_ROAM].work;
        const uint64_t due =
            (part->work + usual * (part->planned + (is_experiment && part->trips == 0))) /
            part->share;
        if (due < least) {
            chosen = i;
            least = due;
        }
    }
    return chosen;
}

// A short route makes a cheap experiment and a readable witness. A lone player makes few.
static uint64_t cost_of(const Place *place) {
    return place->depth + (place->header->present_count < 2 ? UINT64_C(20) : 0);
}

// Experiments go along the user's own scenarios, a step after another. After the first passes, one
// in three is made elsewhere.
static bool place_along_given(Planner *planner, Trip *trip) {
    Part *part = &planner->parts.items[trip->part];
    uint32_t total = 0;
    for (uint32_t i = 0; i < planner->given.count; i++) {
        total += planner->given.items[i].end->depth + 1;
    }
    if (total == 0 ||
        (part->given_steps >= PLAIN_PASSES * total && us_random_one_in(&planner->random, 3))) {
        return false;
    }
    const Given *given = planner->given.items;
    trip->pass = 1 + part->given_steps / total;
    for (trip->step = part->given_steps++ % total; trip->step > given->end->depth; given++) {
        trip->step -= given->end->depth + 1;
    }
    trip->place = given->end;
    return true;
}

static void place_experiment(Planner *planner, Trip *trip) {
    if (place_along_given(planner, trip)) {
        return;
    }
    for (uint32_t i = 0; i < PLACES_COMPARED; i++) {
        Place *place = us_choose_place(&planner->atlas, &planner->random, true);
        trip->place =
            trip->place == NULL || (place != NULL && cost_of(place) < cost_of(trip->place))
                ? place
                : trip->place;
    }
}

// False if there is no such trip to make.
static bool fill_in(Planner *planner, Trip *trip) {
    if (trip->kind == TRIP_BLIND) {
        planner->is_over = planner->seeds_planned == planner->sweep->seed_count;
        trip->seed = planner->sweep->first_seed + planner->seeds_planned;
        planner->seeds_planned += !planner->is_over;
        return !planner->is_over;
    }
    if (trip->kind == TRIP_EXPERIMENT) {
        place_experiment(planner, trip);
    } else if (trip->kind == TRIP_ROAM || !disturb_given(planner, trip)) {
        trip->place =
            us_choose_place(&planner->atlas, &planner->random, trip->kind == TRIP_DISTURB);
    }
    if (trip->place == NULL) { // Every run so far was cut off at its start.
        *trip = (Trip){TRIP_BLIND, .part = TRIP_BLIND};
        return fill_in(planner, trip);
    }
    return true;
}

static void add_trip(Planner *planner, Trip trip) {
    trip.number = planner->trip_count++;
    trip.seed = trip.kind == TRIP_BLIND ? trip.seed : us_random_bits(&planner->random);
    trip.arena = &planner->arenas[planner->round_count];
    us_arena_reset(trip.arena);
    planner->round[planner->round_count++] = trip;
}

bool us_plan_round(Planner *planner) {
    const int64_t size = us_earlier(
        ROUND_TRIPS_MIN + (int64_t)planner->trip_count / ROUNDS_PER_GROWTH, ROUND_TRIPS_MAX);
    for (uint32_t i = 0; i < planner->parts.count; i++) {
        planner->parts.items[i].planned = 0;
    }
    planner->round_count = 0;
    if (planner->openings_planned < planner->openings.count) {
        while (planner->round_count < size && planner->openings_planned < planner->openings.count) {
            add_trip(planner, planner->openings.items[planner->openings_planned++]);
        }
        return true;
    }
    if (planner->is_over && us_count_owed(planner) == 0) {
        return false;
    }
    for (int64_t i = 0; i < size; i++) {
        const bool pays_debt = us_count_owed(planner) > 0 && (planner->is_over || i % 2 == 0);
        const uint32_t index = pays_debt ? TRIP_DISTURB : neediest(planner);
        Part *part = &planner->parts.items[index];
        Trip trip = {part->kind, index, part->property, .disturbance = DISTURB_ANYHOW,
                     .step = ANY_STEP};
        part->planned++;
        if (fill_in(planner, &trip)) {
            add_trip(planner, trip);
        }
    }
    return true;
}

static void take_trip(Planner *planner, const Trip *trip) {
    Atlas *atlas = &planner->atlas;
    Part *part = &planner->parts.items[trip->part];
    part->trips++;
    part->work += WORK_OF_A_TRIP + trip->work;
    for (uint32_t i = 0; i < trip->failures.count; i++) {
        us_table_add(&atlas->arena, &atlas->failures, trip->failures.items[i], 1);
    }
    if (trip->kind == TRIP_ROAM || trip->kind == TRIP_FOLLOW) {
        Place *last = us_take_log(atlas, trip->place, &trip->log);
        us_count_visit(atlas, trip->place, trip->work, last != trip->place);
        atlas->roaming.finds += trip->finds;
        atlas->waiting.work += trip->waiting.work;
        atlas->waiting.finds += trip->waiting.finds;
        if (trip->keeps_every_step) {
            US_PUSH(&atlas->arena, planner->given, (Given){.end = last});
        }
    }
}

// A trip is left undone only as the search ends.
void us_take_round(Planner *planner) {
    for (uint32_t i = 0; i < planner->round_count && planner->round[i].is_done; i++) {
        take_trip(planner, &planner->round[i]);
        planner->openings_done += planner->openings_done < planner->openings_planned;
    }
    for (const Trip *trip = planner->round; trip < planner->round + planner->round_count; trip++) {
        planner->owed_undone += !trip->is_done && trip->kind == TRIP_DISTURB && us_is_owed(trip);
    }
}

void us_free_planner(Planner *planner) {
    for (uint32_t i = 0; i < ROUND_TRIPS_MAX; i++) {
        us_arena_free(&planner->arenas[i]);
    }
    us_arena_free(&planner->atlas.arena);
}
