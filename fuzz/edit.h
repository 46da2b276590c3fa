// Edits to a scenario's lines and players, for the shrinker and the mutator.
#ifndef FUZZ_EDIT_H
#define FUZZ_EDIT_H

#include <udonsim/scenario.h>

// A copy that can be edited freely, and outlives the arena of the run that resolved it. It has room
// for one more line, and none of the `expect` lines.
UsScenario us_copy_scenario(UsArena *arena, const UsScenario *scenario);

// With `closes_gap`, the later lines move up into the time that these took.
void us_remove_lines(UsScenario *scenario, uint32_t first, uint32_t count, bool closes_gap);

// The line comes `gap` after the one before it, and the later ones keep their gaps.
void us_insert_line(UsArena *arena, UsScenario *scenario, uint32_t index, UsLine line, UsTime gap);

// Exchanges two lines' players and actions, but not their times.
void us_swap_with_next(UsScenario *scenario, uint32_t index);

UsTime us_gap_before(const UsScenario *scenario, uint32_t index);
// Moves this line and all after it.
void us_set_gap(UsScenario *scenario, uint32_t index, UsTime gap);

// Adds the next standard name, for a player who has yet to join. False if that name is taken.
bool us_add_player(UsArena *arena, UsScenario *scenario);
// Wherever player i appears, as actor or argument, `to[i]` does instead.
void us_map_players(UsScenario *scenario, const uint32_t *to);

// The act inside this one, or null. Only a copy's may be changed.
UsAct *us_nested_act(const UsModel *model, const UsAct *act);

#endif
