#include "model/udon/vm/marks.h"

#include <udonsim/random.h>
#include <udonsim/text.h>

// A token stands for the container or the reference that it holds.
static UdonValue unwrapped(UdonValue value) {
    const bool holds_object = udon_kind(value) == UDON_TOKEN && value.token.type >= DATA_LIST &&
                              value.token.type <= DATA_REFERENCE;
    return holds_object ? udon_from_token(NULL, value.token) : value;
}

uint64_t udon_identity(UdonValue value) {
    value = unwrapped(value);
    const UdonKind kind = udon_kind(value);
    if (kind == UDON_STRING || kind == UDON_URL) {
        return us_hash_bytes(value.string.chars, (size_t)value.string.length * sizeof(uint16_t));
    }
    return us_mix(us_mix(value.bits[0] + kind) + value.bits[1]);
}

// As udon_identity(), but left for the index to mix.
static uint64_t key_of_contents(const UdonValue *value) {
    if (value->type->kind == UDON_TOKEN) {
        const UdonValue inner = unwrapped(*value);
        return key_of_contents(&inner);
    }
    return us_mix(value->bits[0] + value->type->kind) + value->bits[1];
}

UdonMark udon_contents_mark(const UnityIndex *marked, UdonValue value) {
    const UdonMark *mark =
        udon_has_contents(value) ? unity_index_get(marked, key_of_contents(&value)) : NULL;
    return mark != NULL ? *mark : 0;
}

bool udon_mark_contents(UsArena *arena, UnityIndex *marked, UdonValue value, UdonMark mark) {
    if (mark == 0 || !udon_has_contents(value)) {
        return false;
    }
    UdonMark *kept = unity_index_get(marked, key_of_contents(&value));
    if (kept == NULL) {
        kept = US_NEW(arena, UdonMark, 1);
        unity_index_add(arena, marked, key_of_contents(&value), kept);
    }
    const UdonMark old = *kept;
    *kept = udon_merge_marks(old, mark);
    return *kept != old;
}
