// A hash of a world's programs, objects and starting values, which is the same at every load.
#include "model/udon/tables/tables.h"

static uint64_t add(uint64_t hash, uint64_t part) {
    return us_mix(hash + part);
}

// A value that holds an address counts only by its kind, since addresses differ between loads.
static uint64_t hash_value(UdonValue value) {
    const UdonKind kind = udon_kind(value);
    if (kind == UDON_HANDLE) {
        return value.bits[0];
    }
    return kind < UDON_TOKEN || kind == UDON_NAMED || kind == UDON_STRING || kind == UDON_URL
               ? udon_identity(value)
               : kind;
}

uint64_t world_fingerprint(const World *world) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < world->programs.count; i++) {
        const UdonBytecode *code = &world->programs.items[i]->source->code;
        hash = add(hash, us_hash_bytes(code->words, code->count * sizeof *code->words));
        const UdonCode *linked = &world->programs.items[i]->code;
        for (uint32_t j = 0; j < linked->externs.count; j++) {
            hash = add(hash, unity_index_key(linked->externs.items[j]->signature));
        }
    }
    for (uint32_t i = 0; i < world->objects.count; i++) {
        const LinkedObject *object = &world->objects.items[i];
        hash = add(add(hash, unity_index_key(object->path)), object->is_active);
        hash = add(hash, object->components.count);
    }
    for (uint32_t i = 0; i < world->behaviours.count; i++) {
        const LinkedBehaviour *behaviour = &world->behaviours.items[i];
        hash = add(hash, behaviour->saved->sync);
        for (uint32_t slot = 0; slot < behaviour->image.count; slot++) {
            hash = add(hash, hash_value(behaviour->image.values[slot]));
        }
    }
    return hash;
}
