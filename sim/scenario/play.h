// What the two halves of the runner share: play.c makes the steps, and run.c loops over a scenario.
#ifndef SIM_SCENARIO_PLAY_H
#define SIM_SCENARIO_PLAY_H

#include "sim/scenario/casting.h"

#include <udonsim/play.h>

struct UsPlay {
    Sim *sim;
    Cast cast;
    UsOutcome outcome; // Its scenario is the header, seated, with each line that has happened.
    US_LIST(UsTime) entered_at; // For the outcome.
    UsTime last_action_at;
    UsTime asked_until;     // The clock has got there, unless the run was cut off.
    uint64_t events_before; // Those that us_forget_counts() has left out.
};

// Ends the run with its last line, whose lags the caller has cleared.
void us_settle_and_judge(UsPlay *play);

// outlook.c: equal for values that a search need not tell apart.
uint64_t us_coarse_value(UsValue value);

#endif
