// Who is inside which trigger, and who sits in which station. Each player tells the others where
// they are by a message, which stands for their avatar's position. A player is in at most one
// trigger and one station at a time.
#ifndef MODEL_UDON_COMPONENTS_OCCUPANCY_H
#define MODEL_UDON_COMPONENTS_OCCUPANCY_H

#include "model/udon/components/components.h"

typedef struct Occupant {
    UsPlayer player;
    uint32_t object;
    bool is_seated;
} Occupant;

// Null if there is none. US_NOBODY matches any player, and UNITY_NONE any object.
const Occupant *occupancy_find(const Engine *engine, UsPlayer player, uint32_t object,
                               bool is_seated);
// For the local player, who first leaves any other trigger, or any other station.
void occupancy_enter(Engine *engine, uint32_t object, bool is_seated);
void occupancy_exit(Engine *engine, uint32_t object, bool is_seated);

#define TRIGGER_EVENTS                                                                             \
    (EVENT_BIT(EVENT_TRIGGER_ENTER) | EVENT_BIT(EVENT_TRIGGER_STAY) | EVENT_BIT(EVENT_TRIGGER_EXIT))
#define CONTACT_EVENTS (EVENT_BIT(EVENT_CONTACT_ENTER) | EVENT_BIT(EVENT_CONTACT_EXIT))
#define STATION_EVENTS (EVENT_BIT(EVENT_STATION_ENTERED) | EVENT_BIT(EVENT_STATION_EXITED))

#endif
