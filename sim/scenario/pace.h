// Slows a scenario down to what a person can do. Time is only ever inserted, so the lines keep
// their order, and every gap that the pace does not need stays as it was: that keeps races between
// players.
#ifndef SIM_SCENARIO_PACE_H
#define SIM_SCENARIO_PACE_H

#include <udonsim/run.h>

typedef struct Pace {
    UsTime after_entering;  // Before a player's first action.
    UsTime between_actions; // Of one player.
} Pace;

// Other players' lines may lie between two of one player's, and race with either.
typedef enum PauseAt {
    PAUSE_LATE,  // Just before the action that came too soon.
    PAUSE_EARLY, // Just after what it came too soon after.
    PAUSE_AT_COUNT
} PauseAt;

// If the run kept that pace, its own lines come back. Joins are taken to last as long as they did.
UsLines us_lines_at_pace(UsArena *arena, const UsOutcome *outcome, Pace pace, PauseAt pause_at);

#endif
