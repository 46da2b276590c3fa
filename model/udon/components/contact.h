// Contact receivers, which a player touches by entering their object.
#ifndef MODEL_UDON_COMPONENTS_CONTACT_H
#define MODEL_UDON_COMPONENTS_CONTACT_H

#include "model/udon/components/components.h"

// Whether the object has an enabled receiver that listens for a part of any avatar's body.
bool contact_feels_players(Engine *engine, uint32_t object);
// The argument of OnContactEnter or OnContactExit.
UdonValue contact_info(Engine *engine, UsPlayer player);

#endif
