// The TsvrcMemory class, step for step and flaws included. Each tier has a store, and a key's tier
// is looked up afresh at every call. The synced store travels whole, as JSON text.
#include "model/memory/behaviour.h"

#include "model/data/json.h"

#include <math.h>

static MemoryState *state_of(const UsBehaviour *self) {
    return self->state;
}

MemoryTier memory_tier_of(const UsBehaviour *self, const char *key) {
    const DataToken tier = memory_look_up(&state_of(self)->registry, key);
    if (memory_is_present(tier)) {
        return (MemoryTier)tier.integer;
    }
    return self->mutant == EPHEMERAL_IS_SYNCED ? MEMORY_SYNCED : MEMORY_EPHEMERAL;
}

static void put(const UsBehaviour *self, DataDict *dict, const char *key, DataToken value) {
    data_dict_set(us_arena(self->client), dict, data_string(key), value);
}

static DataDict *store_to_change(UsBehaviour *self, MemoryTier tier) {
    MemoryState *state = state_of(self);
    DataDict *dict = &state->stores[tier];
    if (tier == MEMORY_SYNCED && state->borrows_synced) {
        const DataDict borrowed = *dict;
        uint32_t cursor = 0;
        *dict = (DataDict){0};
        state->borrows_synced = false;
        for (const DataEntry *entry; (entry = data_dict_next(&borrowed, &cursor)) != NULL;) {
            put(self, dict, entry->key.string, entry->value);
        }
    }
    return dict;
}

void memory_store(UsBehaviour *self, MemoryTier tier, const char *key, DataToken value) {
    MemoryState *state = state_of(self);
    put(self, store_to_change(self, tier), key, value);
    if (tier == MEMORY_PERSISTENT) {
        const DataType type = value.type == DATA_NULL ? DATA_DOUBLE : value.type;
        put(self, &state->types, key, data_int((int32_t)type));
    }
}

const char *memory_encode(UsBehaviour *self, DataToken root) {
    const DataToken text = data_to_json(us_arena(self->client), root, DATA_JSON_EXACT);
    if (text.type == DATA_ERROR) {
        us_log_error(self, "A value cannot be written as JSON; empty text takes its place.");
        return "";
    }
    return text.string;
}

DataToken memory_decode(UsBehaviour *self, const char *text) {
    const MemoryShared *shared = self->data;
    const DataToken root = memory_read_json(us_arena(self->client), shared->readings, text);
    if (root.type == DATA_ERROR) {
        us_log_error(self, "The text is empty, or is not a JSON object or array.");
        return data_null();
    }
    return root;
}

// Nothing waits for the verdict.
static void claim(UsBehaviour *self) {
    if (!us_is_owner(self)) {
        us_set_owner(self->client, self->object, us_local_player(self->client));
    }
}

static void send_text(UsBehaviour *self, const char *text) {
    us_set_field(self, MEMORY_JSON, us_string(text));
    us_request_serialization(self);
}

static void publish(UsBehaviour *self) {
    const DataToken shared = {.type = DATA_DICT, .dict = &state_of(self)->stores[MEMORY_SYNCED]};
    send_text(self, memory_encode(self, shared));
    if (self->mutant == LOCAL_CHANGE_EVENT) {
        memory_emit_synced_changed(self);
    }
}

static void publish_raw(UsBehaviour *self, const char *text) {
    claim(self);
    send_text(self, text);
}

static void save(UsBehaviour *self, const char *key, DataToken value) {
    if (!state_of(self)->restored) {
        us_log_warning(self, "Set before OnPlayerRestored: the value is not saved.");
        if (self->mutant != SAVE_BEFORE_RESTORE) {
            return;
        }
    }
    if (value.type == DATA_NULL) {
        us_halt(self, "Set tried to save null as a double.");
    } else if (memory_is_container(value)) {
        us_player_data_set(self->client, key, us_string(memory_encode(self, value)));
    } else {
        us_player_data_set(self->client, key, memory_to_value(us_arena(self->client), value));
    }
}

void memory_register(UsBehaviour *self, const char *key, bool persist, bool synced) {
    DataDict *registry = &state_of(self)->registry;
    if (memory_is_present(memory_look_up(registry, key))) {
        us_log_error(self, "The key is already registered.");
        if (self->mutant != REGISTER_AGAIN || persist == synced) {
            return;
        }
    }
    if (persist && synced) {
        us_log_error(self, "A key cannot be both persistent and synced.");
    } else if (!persist && !synced) {
        us_log_error(self, "A registered key must be persistent or synced.");
    } else {
        put(self, registry, key, data_int(persist ? MEMORY_PERSISTENT : MEMORY_SYNCED));
    }
}

static void set(UsBehaviour *self, const char *key, DataToken value) {
    const MemoryTier tier = memory_tier_of(self, key);
    if (tier == MEMORY_SYNCED && self->mutant != SET_SKIPS_CLAIM) {
        claim(self);
    }
    memory_store(self, tier, key, value);
    if (tier == MEMORY_SYNCED) {
        publish(self);
    } else if (tier == MEMORY_PERSISTENT) {
        save(self, key, value);
    }
}

static void add(UsBehaviour *self, const char *key, DataToken value) {
    const MemoryTier tier = memory_tier_of(self, key);
    if (memory_is_present(memory_get(self, key)) && self->mutant != ADD_OVERWRITES) {
        if (tier != MEMORY_SYNCED) {
            us_log_error(self, "Add found a value under the key; only Set overwrites.");
        }
        return;
    }
    memory_store(self, tier, key, value);
    if (tier == MEMORY_SYNCED && self->mutant == ADD_PUBLISHES) {
        publish(self);
    }
}

static void remove_key(UsBehaviour *self, const char *key) {
    MemoryState *state = state_of(self);
    const MemoryTier tier = memory_tier_of(self, key);
    if (!data_dict_remove(store_to_change(self, tier), data_string(key))) {
        return;
    }
    if (tier == MEMORY_PERSISTENT) {
        us_log_warning(self, "Remove drops only the cached value: PlayerData keeps the key.");
        data_dict_remove(&state->types, data_string(key));
    } else if (tier == MEMORY_SYNCED) {
        claim(self);
        publish(self);
    }
    if (self->mutant == REMOVE_UNREGISTERS) {
        data_dict_remove(&state->registry, data_string(key));
    }
}

void memory_clear_unsynced(UsBehaviour *self) {
    MemoryState *state = state_of(self);
    data_dict_clear(&state->stores[MEMORY_EPHEMERAL]);
    data_dict_clear(&state->stores[MEMORY_PERSISTENT]);
    data_dict_clear(&state->types);
}

static void clear(UsBehaviour *self) {
    memory_clear_unsynced(self);
    if (state_of(self)->stores[MEMORY_SYNCED].count > 0) {
        claim(self);
        data_dict_clear(store_to_change(self, MEMORY_SYNCED));
        publish(self);
    }
}

DataToken memory_get(const UsBehaviour *self, const char *key) {
    return memory_look_up(&state_of(self)->stores[memory_tier_of(self, key)], key);
}

// What the class does with NaN or past 32 bits is not established; this is what x86 gives.
int32_t memory_cut_to_int(double number) {
    return fabs(number) < 0x1p31 ? (int32_t)number : INT32_MIN;
}

// What a getter's mutant takes the key to hold.
static DataToken misread(const UsBehaviour *self, DataToken value, DataType type) {
    if (self->mutant == GET_STRING_HALTS && type == DATA_STRING && !memory_is_present(value)) {
        return data_null();
    }
    if (self->mutant == GET_INT_ROUNDS && type == DATA_INT && data_is_number(value)) {
        return data_double(round(data_number(value)));
    }
    if (self->mutant == GET_FLOAT_CUTS && type == DATA_FLOAT && data_is_number(value)) {
        return data_double(trunc(data_number(value)));
    }
    if (self->mutant == GET_BOOL_TAKES_NUMBERS && type == DATA_BOOL && data_is_number(value)) {
        return data_bool(data_number(value) != 0);
    }
    if (self->mutant == GET_LIST_MAKES_ONE && type == DATA_LIST && !memory_is_present(value)) {
        return data_new_list(us_arena(self->client));
    }
    return value;
}

DataToken memory_get_as(UsBehaviour *self, const char *key, DataType type) {
    const DataToken value = misread(self, memory_get(self, key), type);
    if (value.type == type ||
        (self->mutant == GET_DICT_TAKES_LISTS && type == DATA_DICT && value.type == DATA_LIST)) {
        return value;
    }
    if (data_is_number(value) && type == DATA_INT) {
        return data_int(memory_cut_to_int(data_number(value)));
    }
    if (data_is_number(value) && type == DATA_FLOAT) {
        return data_float((float)data_number(value));
    }
    if (memory_is_present(value)) {
        us_halt(self, "A typed getter met a value of another type.");
    } else if (type != DATA_STRING) {
        us_halt(self, "A typed getter met a missing key.");
    }
    return data_null();
}

static void on_deserialization(UsBehaviour *self) {
    MemoryState *state = state_of(self);
    const DataToken root = memory_decode(self, self->fields[MEMORY_JSON].text);
    if (root.type == DATA_DICT) {
        if (self->mutant == EVENT_BEFORE_STORE) {
            memory_emit_synced_changed(self);
        }
        state->stores[MEMORY_SYNCED] = *root.dict;
        state->borrows_synced = true;
        if (self->mutant != EVENT_BEFORE_STORE) {
            memory_emit_synced_changed(self);
        }
    } else if (self->mutant == BAD_JSON_CLEARS) {
        data_dict_clear(store_to_change(self, MEMORY_SYNCED));
    }
}

static UsType accessor_for(const UsBehaviour *self, DataType type) {
    switch (type) {
    case DATA_BOOL: return US_BOOL;
    case DATA_INT: return self->mutant == RESTORE_AS_DOUBLE ? US_DOUBLE : US_INT32;
    case DATA_FLOAT: return US_FLOAT;
    case DATA_DOUBLE: return US_DOUBLE;
    default: return US_STRING;
    }
}

static void restore_key(UsBehaviour *self, UsPlayer player, const char *key) {
    MemoryState *state = state_of(self);
    const DataToken recorded = memory_look_up(&state->types, key);
    if (!memory_is_present(recorded)) {
        us_log_warning(self, "A saved key has no value yet to give its type, and is not restored.");
        return;
    }
    const DataType type = (DataType)recorded.integer;
    const UsValue saved = us_player_data_get(self->client, player, key, accessor_for(self, type));
    const bool is_json = type == DATA_LIST || type == DATA_DICT;
    put(self, &state->stores[MEMORY_PERSISTENT], key,
        is_json ? memory_decode(self, saved.text) : memory_to_token(saved));
}

static void on_player_restored(UsBehaviour *self, UsPlayer player) {
    MemoryState *state = state_of(self);
    if (player != us_local_player(self->client)) {
        return;
    }
    state->restored = true;
    uint32_t cursor = 0;
    for (const DataEntry *entry; (entry = data_dict_next(&state->registry, &cursor)) != NULL;) {
        if (entry->value.integer == MEMORY_PERSISTENT &&
            us_player_data_find(self->client, player, entry->key.string).type != US_NOTHING) {
            restore_key(self, player, entry->key.string);
        }
    }
}

const MemoryClass memory_original_class = {.set = set,
                                           .set_incremented = set,
                                           .add = add,
                                           .remove = remove_key,
                                           .clear = clear,
                                           .publish_raw = publish_raw,
                                           .on_deserialization = on_deserialization,
                                           .on_player_restored = on_player_restored};
