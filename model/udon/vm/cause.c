// The linker's list of what a stand-in can be made for. Marks name its rows by number, so that one
// means the same on every client and can cross the network.
#include "model/udon/vm/vm.h"

#include <assert.h>

UdonCause udon_add_cause(UdonLinker *linker, UdonCauseRow row) {
    UsArena *arena = linker->types->arena;
    const DataToken *known = data_dict_find(&linker->causes_by_name, data_string(row.name));
    if (known != NULL) {
        return (UdonCause)known->integer;
    }
    if (linker->causes.count < UINT16_MAX) {
        US_PUSH(arena, linker->causes, row);
        data_dict_set(arena, &linker->causes_by_name, data_string(row.name),
                      (DataToken){.type = DATA_LONG, .integer = linker->causes.count});
    }
    return (UdonCause)linker->causes.count;
}

const UdonCauseRow *udon_cause_row(const UdonLinker *linker, UdonCause cause) {
    assert(cause > 0 && cause <= linker->causes.count);
    return &linker->causes.items[cause - 1];
}
