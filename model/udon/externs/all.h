// Every extern that the simulator has.
#ifndef MODEL_UDON_EXTERNS_ALL_H
#define MODEL_UDON_EXTERNS_ALL_H

#include "model/udon/vm/extern.h"

// The components' rows first, then the scene's, then the pure ones.
bool udon_any_family(UdonExtern *external);

#endif
