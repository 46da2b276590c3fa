// What scripts hear of a player who arrives, and can also ask for.
#ifndef MODEL_UDON_COMPONENTS_PLAYER_ARRIVAL_H
#define MODEL_UDON_COMPONENTS_PLAYER_ARRIVAL_H

#define PLAYER_LANGUAGE "en" // Everyone's.

#endif
