// The properties of a world that take more than one run to see: see udonsim/experiment.h. Unlike a
// checker, an experiment looks into the engines, but only for what players see or scripts share.
#ifndef MODEL_UDON_EXPERIMENTS_EXPERIMENTS_H
#define MODEL_UDON_EXPERIMENTS_EXPERIMENTS_H

#include "model/udon/checks/checks.h"
#include "model/udon/components/targets.h"
#include "model/udon/engine/engine.h"

#include <udonsim/experiment.h>

void experiment_with_race(UsExperiment *experiment);      // orderly.c
void experiment_with_departure(UsExperiment *experiment); // going_on.c
void experiment_with_joiners(UsExperiment *experiment);   // joiners.c
void experiment_with_leftovers(UsExperiment *experiment); // leftovers.c
void experiment_with_crowd(UsExperiment *experiment);     // crowd.c

// lone_race.c: for the first of those, where no two actions race.
void experiment_with_lone_action(UsExperiment *experiment, const UsLine *line);

#define CAN_TRY_AGAIN "everyone agrees on the result, and the player can try again"

// The server takes ten seconds to notice a crash.
#define UNTIL_ALL_HAVE_HEARD (12 * US_SECOND)

static inline const World *experiment_world(const UsExperiment *experiment) {
    return experiment->scenario->model->data;
}

static inline const char *script_name(const World *world, uint32_t behaviour) {
    return world->behaviours.items[behaviour].program->source->name;
}

// Behaviours of one group refer to each other, or to the same objects.
static inline uint32_t group_of(const World *world, uint32_t behaviour) {
    return world->targets->group_of[world->behaviours.items[behaviour].object];
}

// Long enough for an action to claim an object, send, and be answered.
static inline UsTime time_to_be_heard(const UsExperiment *experiment) {
    const int64_t *settings = experiment->scenario->config.settings;
    return 300 * US_MS + 6 * (settings[US_LATENCY] + settings[US_JITTER]) +
           2 * (settings[US_ACK_DELAY] + settings[US_SYNC_DELAY]);
}

static inline bool let_join(UsExperiment *experiment, uint32_t player) {
    return us_side_act(experiment, player, (UsAct){.action = US_JOIN});
}

#endif
