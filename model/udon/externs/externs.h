// The externs that need no scene and no network, and the parts of them that a host's own externs
// can use. They behave as Unity's Mono does, under the invariant culture and with UTC as local
// time.
#ifndef MODEL_UDON_EXTERNS_EXTERNS_H
#define MODEL_UDON_EXTERNS_EXTERNS_H

#include "model/udon/vm/extern.h"

// All of them as one family. It has Equals, ToString and GetType for every type, so put it last.
bool udon_pure_family(UdonExtern *external);

// Object.Equals(a, b).
bool udon_equals(UdonCall *call, UdonValue a, UdonValue b);
// Utilities.IsValid.
bool udon_is_valid(UdonCall *call, UdonValue value);
// value.GetType(), of a value that is not null.
const UdonType *udon_type_of(UdonCall *call, UdonValue value);
// value.ToString(format), in udon_to_utf8's form. `format` may be null; a null value gives "".
const char *udon_format(UdonCall *call, UdonValue value, const char *format);

#endif
