// The properties that any world is held to, and their checker. It reads only observations, and the
// world as it was linked.
#ifndef MODEL_UDON_CHECKS_CHECKS_H
#define MODEL_UDON_CHECKS_CHECKS_H

#include <udonsim/model.h>

typedef enum WorldProperty {
    WORLD_NO_HALT,
    WORLD_FIELDS_AGREE,
    WORLD_SENDS_SUCCEED,
    WORLD_ONLY_OWNER_PUBLISHES,
    WORLD_RACES_ARE_ORDERLY, // From here on, see experiments/.
    WORLD_CAN_GO_ON,
    WORLD_JOINERS_SEE_THE_SAME,
    WORLD_NO_DEPARTED_PLAYER,
    WORLD_TRAFFIC_SCALES,
    WORLD_PROPERTY_COUNT
} WorldProperty;

void *world_begin_checks(UsJudge *judge);
void world_observe(void *state, const UsObservation *seen);
void world_locate(void *state, UsViolation *violation);
bool world_glimpse(void *state, const UsObservation *seen);

#endif
