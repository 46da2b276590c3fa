// Where the players are, as one client knows it: each one's latest journey, or their spawn if they
// have made none. A player tells the others of their own by a message, as they do of a trigger.
#ifndef MODEL_UDON_COMPONENTS_JOURNEY_H
#define MODEL_UDON_COMPONENTS_JOURNEY_H

#include "model/udon/components/components.h"
#include "model/udon/vm/geometry.h"

typedef struct Journey {
    UdonVec to;       // Of their feet.
    UdonVec velocity; // For as long as it lasts.
    double heading;   // In degrees about the vertical.
    UsTime duration;
    bool is_gradual; // If not, they are there from the start, and only have the velocity.
} Journey;

// Whether it is still changing.
bool journey_is_under_way(Engine *engine, UsPlayer player);
UdonVec journey_place(Engine *engine, UsPlayer player);
UdonVec journey_velocity(Engine *engine, UsPlayer player);
double journey_heading(Engine *engine, UsPlayer player);

// For the local player. One that takes no time is a teleport.
void journey_begin(Engine *engine, Journey journey);
// A teleport to one of the scene's spawns. `choice` may be any number.
Journey journey_to_spawn(Engine *engine, uint32_t choice);
double journey_heading_of(UdonVec rotation);

#endif
