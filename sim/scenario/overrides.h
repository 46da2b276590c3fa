// Setting a run's conditions by name, from a header or a command line.
#ifndef SIM_SCENARIO_OVERRIDES_H
#define SIM_SCENARIO_OVERRIDES_H

#include <udonsim/scenario.h>

typedef struct Assignment {
    const char *name;
    const char *value;
} Assignment;

// Each adds to `assigned`, and refuses what is already in it.
bool us_assign_setting(const UsModel *model, Assignment assignment, UsConfig *config,
                       UsSet *assigned, UsError *error);
bool us_assign_assumption(Assignment assignment, UsConfig *config, UsSet *assigned, UsError *error);
bool us_assign_mutant(const UsModel *model, const char *name, UsConfig *config, UsError *error);

#endif
