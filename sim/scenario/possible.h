// The experiment behind `possible` rules.
#ifndef SIM_SCENARIO_POSSIBLE_H
#define SIM_SCENARIO_POSSIBLE_H

#include <udonsim/experiment.h>

void us_experiment_with_goals(UsExperiment *experiment);

#endif
