// Detours out of a local minimum. Each rewrites part of the best scenario at random, and if that
// still breaks the property, shrinks the result and keeps whichever of the two is simpler. They are
// why different seeds tend to end at the same witness.
#include "fuzz/draw.h"
#include "fuzz/shrink/shrinker.h"

enum {
    REWRITES_MAX = 5,
    USUAL_GAP_COUNT = 4 // The first of the round times.
};

static UsLine *some_line(UsDrawer *drawer) {
    return &drawer->scenario->lines.items[us_draw_below(drawer, drawer->scenario->lines.count)];
}

static void redraw(UsDrawer *drawer, UsAct *act, uint32_t action) {
    UsAct drawn;
    if (us_draw_act(drawer, action, &drawn)) {
        *act = drawn;
    }
}

static void recast(UsDrawer *drawer, UsLine *line) {
    line->player = us_draw_below(drawer, drawer->scenario->names.count);
    line->aim = US_AIM_ABLE;
}

static void change_action(UsDrawer *drawer) {
    UsLine *line = some_line(drawer);
    redraw(drawer, &line->act, us_pick(&drawer->actions, 0, drawer->draw.random));
    recast(drawer, line);
}

static void change_arguments(UsDrawer *drawer) {
    UsLine *line = some_line(drawer);
    redraw(drawer, &line->act, line->act.action);
}

static void change_player(UsDrawer *drawer) {
    recast(drawer, some_line(drawer));
}

static void change_gap(UsDrawer *drawer) {
    const uint32_t index = us_draw_below(drawer, drawer->scenario->lines.count);
    us_set_gap(drawer->scenario, index, us_round_times[us_draw_below(drawer, USUAL_GAP_COUNT)]);
}

static void add_line(UsDrawer *drawer) {
    if (drawer->scenario->lines.count == drawer->scenario->lines.capacity) {
        return; // A proposal has room for one more.
    }
    UsLine line = *some_line(drawer);
    if (us_draw_below(drawer, 3) > 0) {
        redraw(drawer, &line.act, us_pick(&drawer->actions, 0, drawer->draw.random));
    }
    recast(drawer, &line);
    const uint32_t place = us_draw_below(drawer, drawer->scenario->lines.count + 1);
    const UsTime gap = us_round_times[us_draw_below(drawer, USUAL_GAP_COUNT)];
    us_insert_line(drawer->draw.arena, drawer->scenario, place, line, gap);
}

static void remove_line(UsDrawer *drawer) {
    us_remove_lines(drawer->scenario, us_draw_below(drawer, drawer->scenario->lines.count), 1,
                    true);
}

typedef void Rewrite(UsDrawer *drawer);

static Rewrite *const rewrites[] = {change_action, change_arguments, change_player, change_gap,
                                    change_player, change_gap,       add_line,      add_line};

// Whether the best is now something else that breaks the property.
static bool leave_best(Shrinker *shrinker, UsDrawer *drawer) {
    us_propose(shrinker);
    change_action(drawer);
    for (uint32_t left = us_draw_below(drawer, REWRITES_MAX); left > 0; left--) {
        rewrites[us_draw_below(drawer, US_COUNT(rewrites))](drawer);
    }
    // Without this, most detours would only add what shrinking then takes away again.
    if (shrinker->proposal.lines.count > shrinker->best.lines.count) {
        remove_line(drawer);
    }
    return us_force_proposal(shrinker);
}

// A known finding that needs an assumption has a cause of its own, which a detour to the plain
// finding would hide.
static bool is_another_finding(const Shrinker *shrinker, const UsScenario *home) {
    const UsSet drawn = ~shrinker->goal.pinned;
    const UsProperty property =
        us_property_under(home->model, &home->config, shrinker->goal.property);
    return (us_assumed_set(&home->config) & drawn) != 0 &&
           (us_assumed_set(&shrinker->best.config) & drawn) == 0 &&
           us_is_known(&property, &shrinker->best.config);
}

void us_shrink_by_detours(Shrinker *shrinker) {
    UsArena home_arena = {0};
    UsScenario home = us_copy_scenario(&home_arena, &shrinker->best);
    Cost home_cost = shrinker->best_cost;
    const UsSpace space = {.base = shrinker->best,
                           .actions = us_list_actions(shrinker->arena, shrinker->best.model)};
    UsDrawer drawer =
        us_new_drawer(shrinker->arena, &space, &shrinker->proposal, &shrinker->random);
    us_weigh_actions(&drawer, false);
    while (has_budget(shrinker) && shrinker->best.lines.count > 0) {
        if (!leave_best(shrinker, &drawer)) {
            continue;
        }
        us_descend(shrinker, &home_cost);
        if (us_costs_less(&shrinker->best_cost, &home_cost) &&
            !is_another_finding(shrinker, &home)) {
            us_arena_reset(&home_arena);
            home = us_copy_scenario(&home_arena, &shrinker->best);
            home_cost = shrinker->best_cost;
        } else {
            us_adopt(shrinker, &home);
        }
    }
    us_arena_free(&home_arena);
}
