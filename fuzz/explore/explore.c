// Shares each round's trips among the threads, and adds up what their runs showed.
#include "fuzz/explore/news.h"
#include "fuzz/explore/planner.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

#define SNAPSHOT_BYTES_PER_THREAD ((size_t)300 * 1024 * 1024)
#define SNAPSHOT_BYTES_MAX ((size_t)4096 * 1024 * 1024)

typedef struct Crew {
    Rider rider;
    UsArena scratch;
    UsTally blind; // Each tally needs its runs in rising order.
    UsTally guided;
    UsRecheck recheck;
    UsViolations untested; // Of runs that were abandoned; in the guided tally's arena.
} Crew;

typedef struct Search {
    Planner planner;
    Crew *crews; // By thread.
    int64_t began_at_us;
    atomic_bool has_leads;
    atomic_uint taken;
} Search;

static void keep_untested(Crew *crew, const UsOutcome *outcome) {
    UsArena *arena = &crew->guided.arena;
    for (uint32_t i = 0; i < outcome->violations.count; i++) {
        const UsViolation *violation = &outcome->violations.items[i];
        const UsProperty *property = us_property(outcome->scenario.model, violation->property);
        const bool is_warning =
            property->experiment != NULL && (violation->warning != NULL || property->is_warning);
        if (violation->doubt == NULL && !is_warning) {
            US_PUSH(arena, crew->untested,
                    ((UsViolation){violation->property,
                                   .subject = us_copy_string(arena, violation->subject)}));
        }
    }
}

// No round begins until the one before has ended, so one such run keeps the search from being made.
static void note_hog(UsTally *tally) {
    us_tally_note(tally, &(UsNote){US_NOTE_UNRELIABLE, "exploring",
                                   .text = "one run took over half of the time, and was still "
                                           "running when that ran out. Give more --time."});
}

// The staged run has been tallied, and is about to be overwritten.
static bool make_experiment(const Atlas *atlas, Crew *crew, Trip *trip, const UsOutcome *staged) {
    us_arena_reset(&crew->scratch);
    UsInquiry inquiry = {&crew->scratch, .outcome = us_copy_outcome(&crew->scratch, staged)};
    const uint32_t count_before = inquiry.outcome.violations.count;
    const UsExperimentResult result = us_seek_news(atlas, &crew->rider, trip, &inquiry);
    const UsViolations *found = &inquiry.outcome.violations;
    bool *passes_over = US_NEW(trip->arena, bool, found->count + 1);
    memset(passes_over, true, count_before);
    if (us_runs_are_abandoned() ||
        !us_tally_unseeded_leads(&crew->guided, &crew->scratch, trip->number, &inquiry.outcome,
                                 passes_over)) {
        keep_untested(crew, &inquiry.outcome);
        return false;
    }
    crew->guided.properties[trip->property].checks += result.checks;
    crew->guided.properties[trip->property].broken_runs += found->count > count_before;
    for (uint32_t i = 0; i < result.notes.count; i++) {
        us_tally_note(&crew->guided, &result.notes.items[i]);
    }
    for (uint32_t i = 0; result.rule_checks != NULL && i < atlas->space->base.rules.count; i++) {
        crew->guided.rule_checks[i] += result.rule_checks[i];
    }
    trip->work += result.work;
    return true;
}

static bool make_guided_trip(const Search *search, Crew *crew, Trip *trip) {
    const Atlas *atlas = &search->planner.atlas;
    const UsSeedTimes times = {search->began_at_us, us_wall_clock_us()};
    UsOutcome outcome;
    static Journey *const journeys[] = {[TRIP_ROAM] = us_roam,
                                        [TRIP_DISTURB] = us_disturb,
                                        [TRIP_EXPERIMENT] = us_stage,
                                        [TRIP_FOLLOW] = us_follow};
    const bool is_judged = journeys[trip->kind](atlas, &crew->rider, trip, &outcome);
    trip->work = outcome.work;
    us_arena_reset(&crew->scratch);
    if (us_runs_are_abandoned() ||
        (is_judged &&
         !us_tally_unseeded_leads(&crew->guided, &crew->scratch, trip->number, &outcome,
                                  us_choose_to_pass_over(atlas, trip, &outcome)))) {
        keep_untested(crew, &outcome);
        if (us_is_hogging(times)) {
            note_hog(&crew->guided);
        }
        return false;
    }
    if (is_judged) {
        us_tally_run(&crew->guided, &outcome);
        ++*(trip->kind == TRIP_DISTURB || trip->kind == TRIP_EXPERIMENT
                ? &crew->guided.disturbed_runs
                : &crew->guided.explored_runs);
    }
    return trip->kind != TRIP_EXPERIMENT || make_experiment(atlas, crew, trip, &outcome);
}

static bool make_blind_trip(const Search *search, Crew *crew, Trip *trip) {
    const bool is_done =
        us_tally_seed(&crew->blind, &crew->scratch, trip->seed,
                      (UsSeedTimes){search->began_at_us, us_wall_clock_us()}, &trip->work);
    if (is_done) {
        us_offer_for_recheck(&crew->recheck, &crew->blind, trip->seed);
    }
    return is_done;
}

static void work(void *context, uint32_t thread) {
    Search *search = context;
    Planner *planner = &search->planner;
    Crew *crew = &search->crews[thread];
    while (!us_sweep_must_stop(planner->sweep, search->has_leads)) {
        const uint32_t index = search->taken++;
        if (index >= planner->round_count) {
            break;
        }
        Trip *trip = &planner->round[index];
        trip->is_done = trip->kind == TRIP_BLIND ? make_blind_trip(search, crew, trip)
                                                 : make_guided_trip(search, crew, trip);
        if (us_progress_of(&crew->guided).broken_properties +
                us_progress_of(&crew->blind).broken_properties >
            0) {
            search->has_leads = true;
        }
    }
}

static void show_progress(const Search *search) {
    const UsSweep *sweep = search->planner.sweep;
    UsTally sum = us_new_tally(search->planner.atlas.space);
    for (uint32_t thread = 0; thread < sweep->jobs; thread++) {
        us_add_counts(&sum, &search->crews[thread].blind);
        us_add_counts(&sum, &search->crews[thread].guided);
    }
    UsSweepProgress progress = us_progress_of(&sum);
    us_add_reach(&progress, &sum);
    sweep->show_progress(sweep->context, progress);
    us_arena_free(&sum.arena);
}

// A failure that no other run showed must not vanish with the run in which it was seen.
static void note_untested(UsTally *total, const UsViolations *untested) {
    for (uint32_t i = 0; i < untested->count; i++) {
        const UsViolation *violation = &untested->items[i];
        if (us_find_leads(total, violation->property, violation->subject) == NULL) {
            const char *name = us_property(total->space->base.model, violation->property)->name;
            us_tally_note(total, &(UsNote){US_NOTE_UNRELIABLE, name,
                                           .text = "a run broke it, but time ran out before that "
                                                   "could be confirmed. Give more --time."});
        }
    }
}

static void note_owed(UsTally *total, uint32_t count) {
    if (count > 0) {
        us_tally_note(
            total, &(UsNote){US_NOTE_UNRELIABLE, "--from",
                             .text = us_format(&total->arena,
                                               "the search ended with %" PRIu32 " disturbances of "
                                               "its steps still to make. Give more --time.",
                                               count)});
    }
}

static UsTally sum_up(Search *search) {
    const uint32_t jobs = search->planner.sweep->jobs;
    UsTally total = us_new_tally(search->planner.atlas.space);
    for (Crew *crew = search->crews; crew < search->crews + jobs; crew++) {
        us_finish_recheck(&crew->recheck, &crew->blind);
        us_merge_tallies(&total, &crew->blind);
        us_merge_tallies(&total, &crew->guided);
    }
    for (Crew *crew = search->crews; crew < search->crews + jobs; crew++) {
        note_untested(&total, &crew->untested);
        us_free_rider(&crew->rider);
        us_arena_free(&crew->scratch);
        us_arena_free(&crew->blind.arena);
        us_arena_free(&crew->guided.arena);
    }
    note_owed(&total, us_count_owed(&search->planner));
    us_sort_skipped(&total);
    return total;
}

UsExploration us_explore(const UsSpace *space, const UsSweep *sweep, const UsStarts *starts,
                         const char *folder) {
    UsArena arena = {0};
    Search *search = US_NEW(&arena, Search, 1);
    Planner *planner = &search->planner;
    const size_t share = SNAPSHOT_BYTES_MAX / sweep->jobs;
    search->began_at_us = us_wall_clock_us();
    search->crews = US_NEW(&arena, Crew, sweep->jobs);
    for (uint32_t thread = 0; thread < sweep->jobs; thread++) {
        search->crews[thread] = (Crew){
            .rider.budget = share < SNAPSHOT_BYTES_PER_THREAD ? share : SNAPSHOT_BYTES_PER_THREAD,
            .blind = us_new_tally(space),
            .guided = us_new_tally(space),
            .recheck.describe = sweep->describe};
    }
    us_begin_planning(planner, space, sweep, starts);
    while (!us_sweep_must_stop(sweep, search->has_leads) && us_plan_round(planner)) {
        search->taken = 0;
        us_run_threads((uint32_t)us_earlier(sweep->jobs, us_later(planner->round_count, 1)), work,
                       search);
        us_take_round(planner);
        if (sweep->show_progress != NULL) {
            show_progress(search);
        }
    }
    UsExploration exploration = {.tally = sum_up(search)};
    exploration.routes = us_print_routes(&exploration.tally.arena, planner, folder);
    us_free_planner(planner);
    us_arena_free(&arena);
    return exploration;
}
