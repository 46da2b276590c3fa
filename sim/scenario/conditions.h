// Judges `expect` lines and the author's own rules against clients.
#ifndef SIM_SCENARIO_CONDITIONS_H
#define SIM_SCENARIO_CONDITIONS_H

#include "sim/platform/state.h"

// Whether the condition holds. `*report` says so in words, with the actual value if it does not.
bool us_judge_expect(UsClient *client, const UsCondition *condition, const char **report);
bool us_has_sleeper(const Sim *sim);
void us_check_always_rules(UsClient *client);
void us_check_settled_rules(Sim *sim); // `agree` and `eventually`.

#endif
