// The hardened class's methods and callbacks. A write is stamped and sent at once, as in the
// original; a packet is merged; and the publisher sees to whatever that leaves unsent.
#include "model/memory/hardened/hardened.h"

#include "model/data/hash.h"

enum {
    TAKE_TURN = MEMORY_METHOD_COUNT
};

static void set_text(UsBehaviour *self, uint32_t field, DataDict *dict) {
    const DataToken root = {.type = DATA_DICT, .dict = dict};
    us_set_field(self, field, us_string(memory_encode(self, root)));
}

static void publish(UsBehaviour *self) {
    HardenedMemory *state = self->state;
    set_text(self, MEMORY_JSON, &state->values);
    set_text(self, MEMORY_LEDGER, &state->ledger);
    publisher_send_now(&state->publisher, self);
}

static bool holds_synced(const UsBehaviour *self, const char *key) {
    return memory_tier_of(self, key) == MEMORY_SYNCED && memory_is_present(memory_get(self, key));
}

static void set_synced(UsBehaviour *self, const char *key, DataToken value) {
    if (memory_can_encode(self, value)) {
        memory_write_value(self, key, value);
    } else {
        us_log_error(self, "The value cannot be written as JSON, and stays on this client.");
        memory_store(self, MEMORY_SYNCED, key, value);
    }
    publish(self);
}

static void set(UsBehaviour *self, const char *key, DataToken value) {
    const MemoryTier tier = memory_tier_of(self, key);
    if (tier == MEMORY_SYNCED) {
        set_synced(self, key, value);
        return;
    }
    memory_store(self, tier, key, value);
    if (tier == MEMORY_PERSISTENT) {
        memory_save_with_type(self, key, value);
    }
}

static void set_incremented(UsBehaviour *self, const char *key, DataToken sum) {
    if (holds_synced(self, key) && memory_can_encode(self, memory_get(self, key)) &&
        !lacks(self, WITHOUT_COUNTERS)) {
        memory_write_increment(self, key, sum);
        publish(self);
    } else {
        set(self, key, sum);
    }
}

static void add(UsBehaviour *self, const char *key, DataToken value) {
    if (memory_tier_of(self, key) == MEMORY_SYNCED && !holds_synced(self, key) &&
        memory_can_encode(self, value)) {
        memory_write_default(self, key, value);
    } else {
        memory_original_class.add(self, key, value);
    }
}

static void remove_key(UsBehaviour *self, const char *key) {
    if (holds_synced(self, key)) {
        memory_write_value(self, key, memory_absent());
        publish(self);
    } else {
        memory_original_class.remove(self, key);
    }
}

static bool is_foreign(const UsBehaviour *self, const char *key) {
    return memory_tier_of(self, key) != MEMORY_SYNCED;
}

// Removes the keys of `named` that pass the test, and returns whether there were any.
static bool remove_each(UsBehaviour *self, const DataDict *named,
                        bool (*test)(const UsBehaviour *self, const char *key)) {
    bool has_removed = false;
    uint32_t cursor = 0;
    for (const DataEntry *entry; (entry = data_dict_next(named, &cursor)) != NULL;) {
        if (test(self, entry->key.string)) {
            memory_write_value(self, entry->key.string, memory_absent());
            has_removed = true;
        }
    }
    return has_removed;
}

// As in the original, that takes other scripts' keys too, as far as the last packet named them.
static void clear(UsBehaviour *self) {
    HardenedMemory *state = self->state;
    memory_clear_unsynced(self);
    bool has_removed = remove_each(self, &state->base.registry, holds_synced);
    has_removed |= state->last_packet != NULL && remove_each(self, state->last_packet, is_foreign);
    state->last_packet = NULL;
    if (has_removed) {
        publish(self);
    }
}

static void publish_raw(UsBehaviour *self, const char *text) {
    us_set_field(self, MEMORY_LEDGER, us_string("{}"));
    memory_original_class.publish_raw(self, text);
}

static void on_deserialization(UsBehaviour *self) {
    HardenedMemory *state = self->state;
    const DataToken store = memory_decode(self, self->fields[MEMORY_JSON].text);
    const DataToken ledger = memory_decode(self, self->fields[MEMORY_LEDGER].text);
    if (store.type == DATA_DICT && ledger.type == DATA_DICT) {
        const bool is_ahead = memory_merge(self, store.dict, ledger.dict);
        publisher_note_packet(&state->publisher, self, is_ahead && !lacks(self, WITHOUT_REPAIR));
        state->last_packet = store.dict;
        memory_emit_synced_changed(self);
    } else {
        publisher_note_packet(&state->publisher, self, state->publisher.is_ahead);
    }
}

const MemoryClass memory_hardened_class = {.set = set,
                                           .set_incremented = set_incremented,
                                           .add = add,
                                           .remove = remove_key,
                                           .clear = clear,
                                           .publish_raw = publish_raw,
                                           .on_deserialization = on_deserialization,
                                           .on_player_restored = memory_restore_as_saved};

static void start(UsBehaviour *self) {
    us_call_delayed(self, TAKE_TURN, PUBLISHER_TURN_PERIOD);
}

static void take_turn(UsBehaviour *self, const UsCall *call) {
    HardenedMemory *state = self->state;
    if (state->ledger.count > 0 &&
        publisher_take_turn(&state->publisher, self, !lacks(self, WITHOUT_REPEAT))) {
        publish(self);
    }
    us_call_delayed(self, call->method, PUBLISHER_TURN_PERIOD);
}

static void note_owner(UsBehaviour *self, UsPlayer player) {
    (void)player;
    if (publisher_note_owner(&((HardenedMemory *)self->state)->publisher, self)) {
        publish(self);
    }
}

static void note_sent(UsBehaviour *self, bool success, uint64_t byte_count) {
    (void)success;
    (void)byte_count;
    publisher_note_sent(&((HardenedMemory *)self->state)->publisher, self);
}

// Stamps are times, so the clock goes in too.
static void hash_state(const UsBehaviour *self, UsStateHash *hash) {
    const HardenedMemory *state = self->state;
    memory_hash_state(self, hash); // That is base.
    us_hash_number(hash, (uint64_t)hash->now);
    data_hash_dict(hash, &state->values);
    data_hash_dict(hash, &state->ledger);
    data_hash_dict(hash, state->last_packet);
    publisher_hash(&state->publisher, hash);
}

static const UsField fields[] = {[MEMORY_JSON] = {"json", {.type = US_STRING, .text = "{}"}},
                                 [MEMORY_LEDGER] = {"ledger", {.type = US_STRING, .text = "{}"}}};

static const UsMethod methods[] = {
    MEMORY_CALLER_METHODS, [TAKE_TURN] = {"TakeTurn", .run = take_turn}};

const UsScript memory_hardened_script = {
    .name = "HardenedMemory",
    .sync = US_SYNC_MANUAL,
    .fields = fields,
    .field_count = US_COUNT(fields),
    .methods = methods,
    .method_count = US_COUNT(methods),
    .state_size = sizeof(HardenedMemory),
    .hash_state = hash_state,
    .start = start,
    .on_player_left = note_owner,
    .on_player_restored = memory_pass_on_restore,
    .on_ownership_transferred = note_owner,
    .on_post_serialization = note_sent,
    .on_deserialization = memory_pass_on_packet,
};
