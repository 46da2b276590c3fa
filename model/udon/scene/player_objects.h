// PlayerObjects. The stage has a hidden copy of each for every seat, which a view shows while it
// knows of a player there. The kindest reading has them start before that player's OnPlayerJoined.
#ifndef MODEL_UDON_SCENE_PLAYER_OBJECTS_H
#define MODEL_UDON_SCENE_PLAYER_OBJECTS_H

#include "model/udon/binding/view.h"

void player_objects_show_all(View *view); // Before anything starts.
void player_objects_renew(UsClient *client, UsPlayer joiner);
void player_objects_remove(View *view, UsPlayer leaver);

#endif
