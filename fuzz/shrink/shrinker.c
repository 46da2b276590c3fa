#include "fuzz/shrink/shrinker.h"

#include "fuzz/space.h"

#include <string.h>

enum {
    DEAREST_PASS_COUNT = 2,
    RUNS_MAX = 12000,
    PLAYERS_TO_A_RUN = 8, // A crowd is slow to run, so it counts as several runs.
    DETOUR_SHARE = 6,     // Detours get a budget of their own, this many times smaller.
    RUNAWAY_RUNS = 100,   // What a world's run counts as if an event used up all its instructions.
    // A run of a whole world costs hundreds of times more, and what fails a check deserves the
    // most.
    WORLD_RUNS_MAX = 600,
    WORLD_ASIDE_RUNS_MAX = 150
};

UsScenario *us_propose(Shrinker *shrinker) {
    us_arena_reset(&shrinker->scratch);
    shrinker->proposal = us_copy_scenario(&shrinker->scratch, &shrinker->best);
    return &shrinker->proposal;
}

static UsStanding standing_of(const UsScenario *scenario, uint32_t property, UsSet pinned) {
    return us_standing(scenario->model, &scenario->config, property, pinned);
}

static bool breaks_goal(Shrinker *shrinker, const UsScenario *scenario, UsOutcome *outcome) {
    const UsModel *model = scenario->model;
    *outcome = us_run_draft(&shrinker->scratch, scenario);
    const bool is_dear = model->has_dear_runs &&
                         us_find_violation(&outcome->violations,
                                           us_core_property(model, US_NO_RUNAWAY), NULL) != NULL;
    shrinker->runs += is_dear ? RUNAWAY_RUNS : 1 + scenario->names.count / PLAYERS_TO_A_RUN;
    return us_find_violation(&outcome->violations, shrinker->goal.property, shrinker->goal.subject);
}

void us_adopt(Shrinker *shrinker, const UsScenario *resolved) {
    const UsShrinkGoal *goal = &shrinker->goal;
    us_arena_reset(&shrinker->best_arena);
    shrinker->best = us_copy_scenario(&shrinker->best_arena, resolved);
    shrinker->best_cost = us_cost_of(resolved);
    shrinker->must_stay_violated =
        standing_of(resolved, goal->property, goal->pinned) == US_STANDING_VIOLATED;
    shrinker->improvements++;
}

bool us_try_proposal(Shrinker *shrinker) {
    const UsScenario *proposal = &shrinker->proposal;
    const UsShrinkGoal *goal = &shrinker->goal;
    const Cost cost = us_cost_of(proposal);
    UsOutcome outcome;
    if (!has_budget(shrinker) || !us_costs_less(&cost, &shrinker->best_cost) ||
        (shrinker->must_stay_violated &&
         standing_of(proposal, goal->property, goal->pinned) != US_STANDING_VIOLATED) ||
        !breaks_goal(shrinker, proposal, &outcome)) {
        return false;
    }
    const Cost resolved_cost = us_cost_of(&outcome.scenario);
    if (!us_costs_less(&resolved_cost, &shrinker->best_cost)) {
        return false;
    }
    us_adopt(shrinker, &outcome.scenario);
    return true;
}

bool us_force_proposal(Shrinker *shrinker) {
    UsOutcome outcome;
    const bool breaks = breaks_goal(shrinker, &shrinker->proposal, &outcome);
    if (breaks) {
        us_adopt(shrinker, &outcome.scenario);
    }
    return breaks;
}

typedef void Pass(Shrinker *shrinker);

// Cheap and drastic passes come first, and any gain sends it back to them.
void us_descend(Shrinker *shrinker, const Cost *home) {
    static Pass *const passes[] = {us_shrink_lines, us_shrink_header,      us_shrink_players,
                                   us_shrink_acts,  us_shrink_line_pairs,  us_shrink_order,
                                   us_shrink_times, us_shrink_assumptions, us_shrink_by_shaking};
    const uint32_t count = US_COUNT(passes) - (home != NULL ? DEAREST_PASS_COUNT : 0);
    for (uint32_t i = 0; i < count && has_budget(shrinker);) {
        if (home != NULL && memcmp(home, &shrinker->best_cost, sizeof *home) == 0) {
            return;
        }
        const uint32_t before = shrinker->improvements;
        passes[i](shrinker);
        i = shrinker->improvements > before && i > 0 ? 0 : i + 1;
    }
}

// Whatever the budget left undone, no single line of a witness of readable length can go.
static void make_minimal(Shrinker *shrinker) {
    for (uint32_t before = 0; before != shrinker->improvements;) {
        before = shrinker->improvements;
        shrinker->runs_max = shrinker->runs + (shrinker->best.lines.count <= 200 ? RUNS_MAX : 0);
        us_shrink_lines(shrinker);
    }
}

static void rename_players(Shrinker *shrinker) {
    UsScenario *proposal = us_propose(shrinker);
    for (uint32_t seat = 0; seat < proposal->names.count; seat++) {
        proposal->names.items[seat] = us_standard_name(shrinker->arena, seat);
    }
    us_force_proposal(shrinker);
}

static void add_finds(UsArena *arena, UsScenario *scenario, uint32_t property) {
    if (!us_is_named_by_finds(scenario, property)) {
        US_PUSH(arena, scenario->finds, property);
    }
}

static UsWitness make_witness(Shrinker *shrinker) {
    const UsShrinkGoal *goal = &shrinker->goal;
    UsWitness witness = {.scenario = us_copy_scenario(shrinker->arena, &shrinker->best),
                         .standing = standing_of(&shrinker->best, goal->property, goal->pinned),
                         .runs = shrinker->runs};
    UsOutcome outcome;
    UsError error;
    us_run(&shrinker->scratch, &shrinker->best, (UsRunOptions){.is_draft = true, .explains = true},
           &outcome, &error);
    witness.scenario.finds.count = 0;
    witness.explanation = "";
    add_finds(shrinker->arena, &witness.scenario, goal->property);
    for (uint32_t i = 0; i < outcome.violations.count; i++) {
        const UsViolation *violation = &outcome.violations.items[i];
        if (violation->property == goal->property && us_same(violation->subject, goal->subject)) {
            witness.explanation = us_copy_string(shrinker->arena, violation->explanation);
        } else if (us_tested_standing(&shrinker->scratch, &shrinker->best, violation, 0) ==
                   US_STANDING_VIOLATED) {
            add_finds(shrinker->arena, &witness.scenario, violation->property);
        }
    }
    return witness;
}

// An assumption excuses nothing that also happens without it.
static bool begin(Shrinker *shrinker, const UsScenario *scenario) {
    const UsShrinkGoal *goal = &shrinker->goal;
    UsScenario unexcused = *scenario;
    UsOutcome outcome;
    us_drop_assumptions(&unexcused.config, us_excuses(scenario->model, &scenario->config,
                                                      goal->property, goal->pinned));
    if (!breaks_goal(shrinker, &unexcused, &outcome) &&
        !breaks_goal(shrinker, scenario, &outcome)) {
        return false;
    }
    us_adopt(shrinker, &outcome.scenario);
    return true;
}

bool us_shrink(UsArena *arena, const UsScenario *scenario, UsShrinkGoal goal, UsWitness *witness) {
    Shrinker shrinker = {.arena = arena, .goal = goal};
    const bool breaks = begin(&shrinker, scenario);
    if (breaks) {
        shrinker.runs_max = !scenario->model->has_dear_runs ? RUNS_MAX
                            : shrinker.must_stay_violated   ? WORLD_RUNS_MAX
                                                            : WORLD_ASIDE_RUNS_MAX;
        us_descend(&shrinker, NULL);
        shrinker.runs_max = shrinker.runs + shrinker.runs_max / DETOUR_SHARE;
        us_shrink_by_detours(&shrinker);
        make_minimal(&shrinker);
        if (goal.renames_players) {
            rename_players(&shrinker);
        }
        *witness = make_witness(&shrinker);
    }
    us_arena_free(&shrinker.scratch);
    us_arena_free(&shrinker.best_arena);
    return breaks;
}
