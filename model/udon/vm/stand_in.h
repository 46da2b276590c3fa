// Stand-ins: made-up answers to the calls that the simulator cannot answer, so that a script runs
// on. They are data-marked, and made from the machine's `answers`. Two things keep them believable:
// a getter gives what its setter stored, and one question gets one dummy object however often it is
// asked. A dummy is an opaque value, of which every further question gets a stand-in too.
#ifndef MODEL_UDON_VM_STAND_IN_H
#define MODEL_UDON_VM_STAND_IN_H

#include "model/udon/vm/extern.h"

// Answers the call in place of its extern: writes its result and its `Ref` slots, and marks what it
// may have changed. `reason` is null if the cause's row has one.
void udon_stand_in(UdonCall *call, UdonCause cause, const char *reason);
// A stand-in of that type. `identity` tells its dummies from others.
UdonValue udon_stand_in_value(UdonMachine *machine, const UdonType *type, uint64_t identity);
// Tells the host, once for each cause, that this client has used a stand-in.
void udon_note_cause(UdonCall *call, UdonCause cause, const char *reason);
// Whether this client has yet to use one for that cause. From now on it has.
bool udon_is_first_use(UdonMachine *machine, UdonCause cause);

#endif
