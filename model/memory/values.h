// Tokens as the platform's values, so that they can be arguments and be shown. A number, flag,
// string or null is the platform's own. Any other token travels by reference, in a box that the
// platform takes for a line of text.
#ifndef MODEL_MEMORY_VALUES_H
#define MODEL_MEMORY_VALUES_H

#include "model/data/data.h"

#include <udonsim/value.h>

// What Get returns for a missing key.
static inline DataToken memory_absent(void) {
    return (DataToken){.type = DATA_ERROR, .error = DATA_KEY_DOES_NOT_EXIST};
}

static inline bool memory_is_present(DataToken token) {
    return token.type != DATA_ERROR;
}

static inline bool memory_is_container(DataToken token) {
    return token.type == DATA_LIST || token.type == DATA_DICT;
}

// Absent if the key is missing. `dict` may be null.
DataToken memory_look_up(const DataDict *dict, const char *key);

// data_from_json(), remembered by text in `readings`: a packet's text is met by every receiver, and
// parsing it is the dearest step of a run. The result is shared, so it must not be changed.
DataToken memory_read_json(UsArena *arena, DataDict *readings, const char *text);

UsValue memory_box(UsArena *arena, DataToken token, const char *caption);
UsValue memory_to_value(UsArena *arena, DataToken token);
// The inverse of both. A null string gives the null token.
DataToken memory_to_token(UsValue value);

// For people: the literal that a scenario would write, or `absent`.
const char *memory_spell(UsArena *arena, DataToken token);
const char *memory_type_name(DataToken token);

#endif
