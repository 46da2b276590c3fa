// Judges `expect` lines and the author's own rules against clients.
#ifndef SIM_SCENARIO_CONDITIONS_H
#define SIM_SCENARIO_CONDITIONS_H

#include "sim/platform/state.h"

// Whether the condition holds. `*report` says so in words, with the actual value if it does not.
bool us_judge_expect(UsClient *client, const UsCondition *condition, const char **report);

typedef enum RuleState {
    RULE_HOLDS,
    RULE_FAILS,
    RULE_UNKNOWN,
    RULE_TOO_DEAR
} RuleState;

// Counts and reports nothing. Unless `account` is null, it is given why the rule does not hold, in
// words that follow "but" and that are kept in `arena`.
RuleState us_test_rule(UsClient *client, const UsCondition *rule, UsArena *arena,
                       const char **account);
void us_check_always_rules(UsClient *client);
void us_check_settled_rules(Sim *sim); // `agree` and `eventually`.

#endif
