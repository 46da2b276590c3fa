// Data containers in a state's hash (udonsim/state_hash.h): by content, and in their order. So it
// suits a script that never changes a container that two tokens share.
#ifndef MODEL_DATA_HASH_H
#define MODEL_DATA_HASH_H

#include "model/data/data.h"

#include <udonsim/state_hash.h>

void data_hash_token(UsStateHash *hash, DataToken token);
void data_hash_dict(UsStateHash *hash, const DataDict *dict); // It may be null.

#endif
