// The moves of a search: each of a model's actions with each set of arguments that is worth trying.
// They are found once, by drawing until nothing new comes, so any model that can be swept has them.
// They are in order of action and first argument, which in a scene puts neighbours together.
#ifndef FUZZ_EXPLORE_MOVES_H
#define FUZZ_EXPLORE_MOVES_H

#include "fuzz/space.h"

#define NO_MOVE UINT32_MAX

typedef struct MoveRecord {
    uint32_t favour; // How readily the model draws its first argument: 16 is the average.
    uint32_t tries;
    uint32_t gains; // Tries that led to something new.
} MoveRecord;

typedef struct Moves {
    UsActs acts; // None names a player, so any player can make it in any scenario.
    MoveRecord *records;
} Moves;

Moves us_find_moves(UsArena *arena, const UsSpace *space);

#endif
