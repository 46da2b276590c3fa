// Players who try what they can, in turn, for an experiment. Their choices follow from the side
// play alone. They keep to the groups of objects that the scenario has used, and favour what is
// near their own actions, is like one of the scenario's, has just appeared, or has not been tried.
#ifndef MODEL_UDON_EXPERIMENTS_WALK_H
#define MODEL_UDON_EXPERIMENTS_WALK_H

#include "model/udon/experiments/experiments.h"

typedef enum Leeway {
    WALK_NEARBY, // Only what is beside what they have used, or has appeared since their first turn.
    WALK_ANYWHERE,
    WALK_UNTRIED // Only what they have not done yet.
} Leeway;

typedef struct Walker {
    bool has_place; // They have used some object.
    uint8_t
        *nearness; // By move, as are the rest: to what they used in the scenario, or else first.
    uint8_t *tries;
    const bool *was_enabled;
    const bool *first_enabled; // Both are null until their first turn.
} Walker;

typedef struct Walk {
    UsExperiment *experiment;
    UsActs moves;
    bool *is_known;  // By move: the scenario uses something of its name.
    Walker *walkers; // By player.
    uint32_t turn;
    uint32_t latest_move;
    UsRandom random;
} Walk;

// For the model's `moves` and `rare_moves`.
UsActs walk_list_moves(const World *world);
UsActs walk_list_rare_moves(const World *world);

// `groups` says, by object, which groups to keep to beside the scenario's own; it may be null.
Walk walk_begin(UsExperiment *experiment, const bool *groups);
// The next player's choice, which the caller plays. False if no player has any.
bool walk_choose(Walk *walk, Leeway leeway, UsLine *step);
// The latest choice has changed the game, so what that player tried before is worth trying again.
void walk_note_progress(Walk *walk);

#endif
