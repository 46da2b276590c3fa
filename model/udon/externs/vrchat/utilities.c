// VRC.SDKBase.Utilities.
#include "model/udon/externs/families.h"

static UdonValue is_valid(UdonCall *call) {
    return udon_bool(udon_is_valid(call, call->args[0]));
}

static UdonValue shuffle(UdonCall *call) {
    const UdonValue array = call->args[0];
    if (array.type == NULL) {
        udon_throw_null_reference(call);
    }
    udon_charge(call, array.array.length);
    for (int64_t i = array.array.length - 1; i > 0; i--) {
        const int64_t other = udon_draw(call) % (i + 1);
        const UdonValue item = udon_array_get(array, i);
        udon_array_set(array, i, udon_array_get(array, other));
        udon_array_set(array, other, item);
    }
    return udon_null();
}

static const UdonRow rows[] = {
    {"IsValid", "o", .run = is_valid, .effects = UDON_READS},
    {"ShuffleArray", "a", .run = shuffle, .effects = UDON_READS | UDON_WRITES},
};

const UdonTable udon_utilities_tables[] = {
    {"VRCSDKBaseUtilities", UDON_ROWS(rows)},
    {0},
};
