#include "model/udon/vm/extern.h"

#include <assert.h>

bool udon_has_changed(const UdonWatch *watch, const UdonTopics *topics, uint64_t since) {
    for (uint32_t word = 0; word < US_COUNT(topics->words); word++) {
        for (uint64_t bits = topics->words[word]; bits != 0; bits &= bits - 1) {
            if (watch->changed_at[64 * word + (uint32_t)__builtin_ctzll(bits)] > since) {
                return true;
            }
        }
    }
    return false;
}

// An array never changes its length or its kind of element, whichever slot it is reached by.
UdonTopic udon_contents_topic(UdonValue value) {
    assert(value.type != NULL);
    switch (value.type->kind) {
    case UDON_ARRAY:
        return udon_hashed_topic((uint64_t)value.array.length << 8 | value.type->element->kind);
    case UDON_HANDLE: return UDON_TOPIC_HANDLE_MARKS;
    case UDON_TOKEN: return udon_contents_topic(udon_from_token(NULL, value.token));
    default: return UDON_TOPIC_COLLECTIONS;
    }
}

void udon_note_effects(const UdonCall *call) {
    UdonWatch *watch = &call->machine->watch;
    const uint32_t effects = call->external->effects;
    watch->has_polled |= (effects & UDON_POLLS) != 0;
    if ((effects & UDON_CALLS) != 0) {
        udon_change(watch, UDON_TOPIC_SCENE);
    }
    if ((effects & (UDON_WRITES | UDON_SETS)) != UDON_WRITES) {
        return;
    }
    bool has_container = false;
    bool has_handle = false;
    for (uint32_t i = 0; i < call->count; i++) {
        if (udon_kind(call->args[i]) == UDON_HANDLE) {
            has_handle = true;
        } else if (udon_has_contents(call->args[i])) {
            has_container = true;
            udon_change(watch, udon_contents_topic(call->args[i]));
        }
    }
    if (!has_container) {
        udon_change(watch, has_handle ? UDON_TOPIC_SCENE : UDON_TOPIC_RANDOM);
    }
}

// Any extern may look inside what it is given, if only to print it, and inside what that holds. But
// an array's own externs go no deeper than its elements, and those with no effects only measure it.
void udon_depend_on_call(UdonWatch *watch, const UdonExtern *external, UdonHeap heap,
                         const uint32_t *slots, uint32_t count) {
    const UdonKind owner = external->row != NULL ? external->owner->kind : UDON_NULL;
    const bool is_of_array = owner == UDON_ARRAY || owner == UDON_ANY_ARRAY;
    const bool may_print =
        owner == UDON_BUILDER || (!is_of_array && external->result == &udon_builtin[UDON_STRING]);
    if (external->sees_scene) {
        udon_depend(watch, UDON_TOPIC_SCENE);
    }
    for (uint32_t i = 0; i < count && !(is_of_array && external->effects == 0); i++) {
        const UdonValue *value = &heap.values[slots[i]];
        if (!udon_has_contents(*value)) {
            continue;
        }
        if (value->type->kind != UDON_HANDLE || (external->effects & UDON_READS) != 0) {
            udon_depend(watch, udon_contents_topic(*value));
        }
        if (may_print) {
            udon_depend(watch, UDON_TOPIC_COLLECTIONS);
            udon_depend(watch, UDON_TOPIC_SCENE);
        }
    }
}
