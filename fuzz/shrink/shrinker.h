// The shrinker holds the best scenario so far. A pass proposes edited copies of it, and a proposal
// is kept if it still breaks the property and costs less. Costs are totally ordered, so passes can
// propose anything and shrinking still ends. Whatever a pass does to a pinned setting or assumption
// is undone before the proposal is tried.
#ifndef FUZZ_SHRINK_SHRINKER_H
#define FUZZ_SHRINK_SHRINKER_H

#include "fuzz/edit.h"
#include "fuzz/resume.h"
#include "fuzz/shrink.h"

// In order of importance.
typedef enum CostPart {
    COST_ASSUMPTIONS,
    COST_LINES,
    COST_PLAYERS,
    COST_SETTINGS,
    COST_ACTS,
    COST_ROUGHNESS, // Of settings and gaps.
    COST_CASTING,
    COST_ORDER, // Plainer actions first, to settle ties.
    COST_PART_COUNT
} CostPart;

typedef struct Cost {
    uint64_t parts[COST_PART_COUNT];
} Cost;

typedef struct Shrinker {
    UsArena *arena;  // For what the witness may point to.
    UsArena scratch; // Reset by each proposal.
    UsArena best_arena;
    UsShrinkGoal goal;
    UsConfig pins; // The values of what the goal pins.
    bool must_stay_violated;
    bool must_stay_undoubted;
    bool must_stay_grave; // Not mild: see us_is_mild().
    bool is_hasty;        // Meanwhile those two are judged without further runs.
    UsScenario best;
    Cost best_cost;
    UsScenario proposal;
    UsResumer resumer; // For a model whose runs are dear.
    UsRandom random;
    uint32_t runs;
    uint32_t runs_max;
    uint32_t improvements;
} Shrinker;

// shrinker.c
UsScenario *us_propose(Shrinker *shrinker); // A fresh copy of the best, to edit and then try.
bool us_try_proposal(Shrinker *shrinker);   // Whether it became the best.

bool us_force_proposal(Shrinker *shrinker); // The same, whatever it costs.
void us_adopt(Shrinker *shrinker, const UsScenario *resolved);
// Runs the passes until none gains anything. A detour passes the cost that it set out from: it
// skips the dearest passes, and ends once it is back there.
void us_descend(Shrinker *shrinker, const Cost *home);

static inline bool has_budget(const Shrinker *shrinker) {
    return shrinker->runs < shrinker->runs_max &&
           !us_is_too_late_to_shrink(shrinker->goal.deadline_us);
}

// cost.c
Cost us_cost_of(const UsScenario *scenario);
bool us_costs_less(const Cost *a, const Cost *b);
extern const UsTime us_round_times[]; // Best first.
extern const uint32_t us_round_time_count;

// The passes.
void us_shrink_kinds_of_line(Shrinker *shrinker);
void us_shrink_lines(Shrinker *shrinker);
void us_shrink_line_pairs(Shrinker *shrinker);
void us_shrink_order(Shrinker *shrinker);
void us_shrink_header(Shrinker *shrinker);
void us_shrink_players(Shrinker *shrinker);
void us_shrink_acts(Shrinker *shrinker);
void us_shrink_times(Shrinker *shrinker);
void us_shrink_assumptions(Shrinker *shrinker);
void us_shrink_by_shaking(Shrinker *shrinker);
void us_shrink_by_detours(Shrinker *shrinker); // Until the budget is spent.

// What passes share.
void us_reset_setting(UsScenario *scenario, uint32_t id);
void us_remove_player(UsScenario *scenario, uint32_t player, uint32_t substitute);

#endif
