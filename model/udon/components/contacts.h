// Contact receivers, which a player touches by entering their object.
#ifndef MODEL_UDON_COMPONENTS_CONTACTS_H
#define MODEL_UDON_COMPONENTS_CONTACTS_H

#include "model/udon/engine/engine.h"

// Whether the object has an enabled receiver that listens for a part of any avatar's body.
bool contacts_feel_players(Engine *engine, uint32_t object);
// The argument of OnContactEnter or OnContactExit.
UdonValue contacts_info(Engine *engine, UsPlayer player);

#endif
