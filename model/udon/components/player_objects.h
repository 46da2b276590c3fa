// PlayerObjects. The world has a hidden copy of each for every seat, which an engine shows while it
// knows of a player there. The kindest reading has them start before that player's OnPlayerJoined.
#ifndef MODEL_UDON_COMPONENTS_PLAYER_OBJECTS_H
#define MODEL_UDON_COMPONENTS_PLAYER_OBJECTS_H

#include "model/udon/engine/engine.h"

void player_objects_show_all(Engine *engine); // Before anything starts.
void player_objects_renew(UsClient *client, UsPlayer joiner);
void player_objects_remove(Engine *engine, UsPlayer leaver);

#endif
