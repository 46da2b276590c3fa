// An experiment's side plays. Each lives wholly in `play_arena`, so a copy of that is a fork.
// Whatever must outlast going back, such as the header, is in the experiment's scratch arena.
#ifndef SIM_SCENARIO_SIDE_PLAY_H
#define SIM_SCENARIO_SIDE_PLAY_H

#include <udonsim/experiment.h>

// Gives the experiment's judge the stand-ins that the side play met, before that is dropped.
void us_keep_side_stand_ins(UsExperiment *experiment);

#endif
