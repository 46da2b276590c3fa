// The fields of an UdonSharp script that Unity cannot save itself: jagged arrays, object[], types
// and the like. Odin saves those in the proxy's `serializationData`.
#ifndef MODEL_UDON_LOAD_ODIN_NODES_H
#define MODEL_UDON_LOAD_ODIN_NODES_H

#include "model/udon/load/odin.h"
#include "model/udon/load/property.h"

// An object with an entry for each such field, or null if the data is damaged. Its external nodes
// index `ReferencedUnityObjects`. Unlike a binary stream, the list of nodes does not tell a
// number's width, and spells a char as a string.
const UdonOdin *udon_odin_proxy_fields(UsArena *arena, const UnityProperty *data);

#endif
