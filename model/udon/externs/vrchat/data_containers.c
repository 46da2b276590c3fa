// What DataList and DataDictionary share.
#include "model/udon/externs/vrchat/data_containers.h"

UdonValue udon_deep_clone(UdonCall *call) {
    UsArena *arena = udon_arena(call);
    const size_t before = arena->bytes_handed;
    const DataToken copy = data_deep_clone(arena, udon_to_token(arena, call->args[0]));
    udon_charge(call, (int64_t)(arena->bytes_handed - before) / 8);
    if (copy.type == DATA_ERROR) {
        udon_cannot_answer(call, "the container is too large or too deep, or holds itself");
    }
    return udon_from_token(arena, copy);
}

UdonValue udon_try_get(UdonCall *call, const DataToken *found, DataError if_absent) {
    if (found != NULL && found->type == DATA_ERROR && found->error == DATA_UNABLE_TO_PARSE) {
        udon_set(call, call->count - 1, udon_token(*found)); // VRChat parses it only now.
        return udon_bool(false);
    }
    const bool mismatched =
        found != NULL && call->count == 4 && found->type != call->args[2].integer;
    udon_set(call, call->count - 1,
             mismatched ? udon_token_or(NULL, DATA_TYPE_MISMATCH)
                        : udon_token_or(found, if_absent));
    return udon_bool(found != NULL && !mismatched);
}
