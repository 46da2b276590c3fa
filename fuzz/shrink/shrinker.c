#include "fuzz/shrink/shrinker.h"

#include "fuzz/space.h"

#include <udonsim/experiment.h>

#include <assert.h>
#include <string.h>

enum {
    DEAREST_PASS_COUNT = 2,
    LONG_LINES_MIN = 6,
    READABLE_LINES_MAX = 200,
    RUNS_MAX = 12000,
    PLAYERS_TO_A_RUN = 8, // A crowd is slow to run, so it counts as several runs.
    DETOUR_SHARE = 6,     // Detours get a budget of their own, this many times smaller.
    RUNAWAY_RUNS = 100,   // What a world's run counts as if an event used up all its instructions.
    GOAL_WORK_TO_A_RUN = 10000000, // A search for a `possible` rule can take seconds.
    // A run of a whole world costs hundreds of times more, and what fails a check deserves the
    // most.
    WORLD_RUNS_MAX = 600,
    WORLD_ASIDE_RUNS_MAX = 150
};

#define TIME_AFTER_INTERRUPT (600 * US_MS)

bool us_is_too_late_to_shrink(int64_t deadline_us) {
    return us_runs_are_abandoned() || us_time_since_interrupt_us() > TIME_AFTER_INTERRUPT ||
           (deadline_us != 0 && us_wall_clock_us() >= deadline_us);
}

UsScenario *us_propose(Shrinker *shrinker) {
    us_arena_reset(&shrinker->scratch);
    shrinker->proposal = us_copy_scenario(&shrinker->scratch, &shrinker->best);
    return &shrinker->proposal;
}

static UsStanding standing_of(const UsScenario *scenario, uint32_t property, UsSet pinned) {
    return us_standing(scenario->model, &scenario->config, property, pinned);
}

// Returns whether they were all in place.
static bool restore_pins(const Shrinker *shrinker, UsConfig *config) {
    const UsConfig before = *config;
    for (uint32_t id = 0; id < US_SETTINGS_MAX; id++) {
        if ((shrinker->goal.pinned_settings & US_BIT(id)) != 0) {
            config->settings[id] = shrinker->pins.settings[id];
        }
    }
    for (uint32_t id = 0; id < US_ASSUMPTION_COUNT; id++) {
        if ((shrinker->goal.pinned & US_BIT(id)) != 0) {
            config->assumed[id] = shrinker->pins.assumed[id];
        }
    }
    return memcmp(before.settings, config->settings, sizeof before.settings) == 0 &&
           memcmp(before.assumed, config->assumed, sizeof before.assumed) == 0;
}

// Returns the failure that is the goal, or null.
static const UsViolation *run(Shrinker *shrinker, const UsScenario *scenario, UsInquiry *inquiry) {
    const UsModel *model = scenario->model;
    const bool resumes = model->has_dear_runs && shrinker->best.model != NULL;
    *inquiry =
        (UsInquiry){&shrinker->scratch,
                    .outcome = resumes ? us_resume(&shrinker->resumer, scenario, &shrinker->best)
                                       : us_run_draft(&shrinker->scratch, scenario)};
    const UsViolations *violations = &inquiry->outcome.violations;
    const bool is_dear =
        model->has_dear_runs &&
        us_find_violation(violations, us_core_property(model, US_NO_RUNAWAY), NULL) != NULL;
    shrinker->runs += is_dear ? RUNAWAY_RUNS : 1 + scenario->names.count / PLAYERS_TO_A_RUN;
    shrinker->runs += us_property(model, shrinker->goal.property)->experiment != NULL;
    const UsViolation *violation =
        us_seek(inquiry, shrinker->goal.property, shrinker->goal.subject);
    if (shrinker->goal.property == us_rule_property(model, US_RULE_POSSIBLE)) {
        shrinker->runs += (uint32_t)(inquiry->experiment_work / GOAL_WORK_TO_A_RUN);
    }
    return us_runs_are_abandoned() ? NULL : violation;
}

// A failure that proves to need no action is doubted whatever its witness, so that doubt may arise.
static bool keeps_its_standing(Shrinker *shrinker, UsInquiry *inquiry,
                               const UsViolation *violation) {
    if (shrinker->is_hasty) {
        return !(shrinker->must_stay_grave && violation->warning != NULL) &&
               !(shrinker->must_stay_undoubted && violation->doubt != NULL);
    }
    const bool is_clear =
        !(shrinker->must_stay_grave && us_is_mild(inquiry, violation)) &&
        (!shrinker->must_stay_undoubted || us_find_doubt(inquiry, violation) == NULL ||
         us_recurs_when_idle(inquiry, violation));
    shrinker->runs += inquiry->reruns.count;
    return is_clear && !us_runs_are_abandoned();
}

void us_adopt(Shrinker *shrinker, const UsScenario *resolved) {
    const UsShrinkGoal *goal = &shrinker->goal;
    us_arena_reset(&shrinker->best_arena);
    shrinker->best = us_copy_scenario(&shrinker->best_arena, resolved);
    shrinker->best_cost = us_cost_of(resolved);
    const bool kept_pins = restore_pins(shrinker, &shrinker->best.config);
    assert(kept_pins);
    (void)kept_pins;
    shrinker->must_stay_violated =
        standing_of(resolved, goal->property, goal->pinned) == US_STANDING_VIOLATED;
    shrinker->improvements++;
}

static UsTime last_gap(const UsScenario *scenario) {
    return scenario->lines.count > 1 ? us_gap_before(scenario, scenario->lines.count - 1)
                                     : US_NEVER;
}

static bool narrows_race(const Shrinker *shrinker, const UsScenario *proposal) {
    return us_property(proposal->model, shrinker->goal.property)->occasion == US_AFTER_A_RACE &&
           last_gap(proposal) < us_earlier(US_RACE_GAP_MIN, last_gap(&shrinker->best));
}

bool us_try_proposal(Shrinker *shrinker) {
    UsScenario *proposal = &shrinker->proposal;
    const UsShrinkGoal *goal = &shrinker->goal;
    restore_pins(shrinker, &proposal->config);
    const Cost cost = us_cost_of(proposal);
    if (!has_budget(shrinker) || !us_costs_less(&cost, &shrinker->best_cost) ||
        narrows_race(shrinker, proposal) ||
        (shrinker->must_stay_violated &&
         standing_of(proposal, goal->property, goal->pinned) != US_STANDING_VIOLATED)) {
        return false;
    }
    UsInquiry inquiry;
    const UsViolation *violation = run(shrinker, proposal, &inquiry);
    if (violation == NULL) {
        return false;
    }
    const Cost resolved_cost = us_cost_of(&inquiry.outcome.scenario);
    if (!us_costs_less(&resolved_cost, &shrinker->best_cost) ||
        !keeps_its_standing(shrinker, &inquiry, violation)) {
        return false;
    }
    us_adopt(shrinker, &inquiry.outcome.scenario);
    return true;
}

bool us_force_proposal(Shrinker *shrinker) {
    if (narrows_race(shrinker, &shrinker->proposal)) {
        return false;
    }
    UsInquiry inquiry;
    const UsViolation *violation = run(shrinker, &shrinker->proposal, &inquiry);
    const bool breaks = violation != NULL && keeps_its_standing(shrinker, &inquiry, violation);
    if (breaks) {
        us_adopt(shrinker, &inquiry.outcome.scenario);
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
        shrinker->runs_max =
            shrinker->runs + (shrinker->best.lines.count <= READABLE_LINES_MAX ? RUNS_MAX : 0);
        us_shrink_lines(shrinker);
    }
}

// Runs are much cheaper while frames back off, so that setting is held until the rest is shrunk.
static void drop_idle_frame(Shrinker *shrinker, UsSet pinned_settings) {
    shrinker->goal.pinned_settings = pinned_settings;
    if ((pinned_settings & US_BIT(US_IDLE_FRAME)) == 0 &&
        shrinker->best.config.settings[US_IDLE_FRAME] != 0) {
        us_reset_setting(us_propose(shrinker), US_IDLE_FRAME);
        if (us_force_proposal(shrinker)) {
            make_minimal(shrinker);
        }
    }
}

static void rename_players(Shrinker *shrinker) {
    UsScenario *proposal = us_propose(shrinker);
    for (uint32_t seat = 0; seat < proposal->names.count; seat++) {
        proposal->names.items[seat] = us_standard_name(shrinker->arena, seat);
    }
    us_force_proposal(shrinker);
}

static bool make_witness(Shrinker *shrinker, UsWitness *witness) {
    const UsShrinkGoal *goal = &shrinker->goal;
    const UsRunOptions options = {.is_draft = true, .explains = true};
    UsInquiry inquiry = {.arena = &shrinker->scratch};
    UsError error;
    us_run(inquiry.arena, &shrinker->best, options, &inquiry.outcome, &error);
    const UsViolation *violation = us_seek(&inquiry, goal->property, goal->subject);
    if (violation == NULL) {
        return false;
    }
    const UsWitness made = us_make_witness(&inquiry, violation, goal->pinned);
    *witness = us_keep_witness(shrinker->arena, &made);
    witness->scenario = us_copy_scenario(shrinker->arena, &made.scenario);
    witness->runs = shrinker->runs;
    return !us_runs_are_abandoned();
}

// An assumption excuses nothing that also happens without it, even one that is pinned.
static bool begin(Shrinker *shrinker, const UsScenario *scenario) {
    const UsShrinkGoal *goal = &shrinker->goal;
    UsScenario unexcused = *scenario;
    UsInquiry inquiry;
    us_drop_assumptions(&unexcused.config, us_excuses(scenario->model, &scenario->config,
                                                      goal->property, goal->pinned));
    const UsViolation *violation = run(shrinker, &unexcused, &inquiry);
    const bool had_excuses = us_assumed_set(&unexcused.config) != us_assumed_set(&scenario->config);
    if (violation == NULL || (had_excuses && (us_find_doubt(&inquiry, violation) != NULL ||
                                              us_is_mild(&inquiry, violation)))) {
        violation = run(shrinker, scenario, &inquiry);
    }
    if (violation == NULL) {
        return false;
    }
    shrinker->pins = inquiry.outcome.scenario.config;
    shrinker->must_stay_undoubted = us_find_doubt(&inquiry, violation) == NULL;
    shrinker->must_stay_grave = shrinker->must_stay_undoubted && !us_is_mild(&inquiry, violation);
    us_adopt(shrinker, &inquiry.outcome.scenario);
    return true;
}

static UsConfig plain_conditions(const UsScenario *scenario) {
    UsScenario plain = *scenario;
    us_drop_assumptions(&plain.config, us_assumed_set(&plain.config));
    for (uint32_t id = 0; id < US_PLATFORM_SETTING_COUNT; id++) {
        us_reset_setting(&plain, id);
    }
    return plain.config;
}

// Testing a failure's standing takes several runs, and one of them is at the full frame rate.
// Losing lines seldom changes it, so the bulk of a long route goes first, and is put back if it
// did.
static void cut_down_in_haste(Shrinker *shrinker) {
    if (!shrinker->best.model->has_dear_runs || shrinker->best.lines.count < LONG_LINES_MIN) {
        return;
    }
    const UsScenario whole = us_copy_scenario(shrinker->arena, &shrinker->best);
    const uint32_t before = shrinker->improvements;
    shrinker->is_hasty = true;
    us_propose(shrinker)->config = plain_conditions(&whole);
    us_try_proposal(shrinker);
    us_shrink_kinds_of_line(shrinker);
    us_shrink_lines(shrinker);
    shrinker->is_hasty = false;
    us_propose(shrinker);
    if (shrinker->improvements > before && !us_force_proposal(shrinker)) {
        us_adopt(shrinker, &whole);
    }
}

static uint32_t budget_of(const Shrinker *shrinker) {
    if (!shrinker->best.model->has_dear_runs) {
        return RUNS_MAX;
    }
    return shrinker->must_stay_violated && shrinker->must_stay_grave ? WORLD_RUNS_MAX
                                                                     : WORLD_ASIDE_RUNS_MAX;
}

bool us_shrink(UsArena *arena, const UsScenario *scenario, UsShrinkGoal goal, UsWitness *witness) {
    // A failure of one design is no witness against another.
    if (scenario->model->variant != NULL) {
        goal.pinned_settings |=
            US_BIT(US_PLATFORM_SETTING_COUNT + scenario->model->variant->setting);
    }
    Shrinker shrinker = {.arena = arena, .goal = goal};
    shrinker.goal.pinned_settings |= US_BIT(US_IDLE_FRAME);
    bool has_witness = begin(&shrinker, scenario);
    if (has_witness) {
        shrinker.runs_max = budget_of(&shrinker);
        cut_down_in_haste(&shrinker);
        us_descend(&shrinker, NULL);
        shrinker.runs_max = shrinker.runs + shrinker.runs_max / DETOUR_SHARE;
        us_shrink_by_detours(&shrinker);
        make_minimal(&shrinker);
        drop_idle_frame(&shrinker, goal.pinned_settings);
        const bool had_time = !us_is_too_late_to_shrink(goal.deadline_us);
        if (goal.renames_players) {
            rename_players(&shrinker);
        }
        has_witness = make_witness(&shrinker, witness);
        witness->is_shrunk = had_time;
    }
    us_free_resumer(&shrinker.resumer);
    us_arena_free(&shrinker.scratch);
    us_arena_free(&shrinker.best_arena);
    return has_witness;
}
