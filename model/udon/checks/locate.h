// Places in the author's code for a violation that names a variable, in a run that locates. It
// keeps, for each player's copy of each behaviour, the last write to each synced variable and what
// became of it.
#ifndef MODEL_UDON_CHECKS_LOCATE_H
#define MODEL_UDON_CHECKS_LOCATE_H

#include "model/udon/link/world.h"

typedef struct Locator Locator;

Locator *locator_new(UsJudge *judge);
// It sees each observation before the checks do.
void locator_observe(Locator *locator, const UsObservation *seen);
// Where the variable that the violation names was last written on each client.
void locator_add_places(Locator *locator, UsViolation *violation);

#endif
