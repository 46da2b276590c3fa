// The persistent tier. A value comes back with the type that PlayerData has for it, whatever the
// key holds by then. A second entry tells a list or dict, saved as JSON, from a string.
#include "model/memory/hardened/hardened.h"

#include "model/data/json.h"

#include <math.h>

static const char *flag_key(const UsBehaviour *self, const char *key) {
    return us_format(us_arena(self->client), "%s#json", key);
}

bool memory_can_encode(const UsBehaviour *self, DataToken value) {
    if (lacks(self, WITHOUT_NAN_FILTER)) {
        return true;
    }
    if (memory_is_container(value)) {
        return data_to_json(us_arena(self->client), value, DATA_JSON_EXACT).type != DATA_ERROR;
    }
    return !data_is_number(value) || isfinite(data_number(value));
}

void memory_save_with_type(UsBehaviour *self, const char *key, DataToken value) {
    UsArena *arena = us_arena(self->client);
    const bool is_json = memory_is_container(value);
    if (!((const MemoryState *)self->state)->restored) {
        us_log_warning(self, "Set before OnPlayerRestored: the value is not saved.");
    } else if (value.type == DATA_NULL || (is_json && !memory_can_encode(self, value))) {
        us_log_error(self, "The value cannot be saved; what was saved before stays.");
    } else {
        us_player_data_set(self->client, key,
                           is_json ? us_string(memory_encode(self, value))
                                   : memory_to_value(arena, value));
        us_player_data_set(self->client, flag_key(self, key), us_bool(is_json));
    }
}

static void restore_key(UsBehaviour *self, UsPlayer player, const char *key) {
    const UsValue saved = us_player_data_find(self->client, player, key);
    const UsValue is_json = us_player_data_get(self->client, player, flag_key(self, key), US_BOOL);
    if (saved.type != US_NOTHING) {
        memory_store(self, MEMORY_PERSISTENT, key,
                     is_json.integer != 0 ? memory_decode(self, saved.text)
                                          : memory_to_token(saved));
    }
}

void memory_restore_as_saved(UsBehaviour *self, UsPlayer player) {
    MemoryState *state = self->state;
    if (lacks(self, WITHOUT_SAVED_TYPE)) {
        memory_original_class.on_player_restored(self, player);
    } else if (player == us_local_player(self->client)) {
        state->restored = true;
        uint32_t cursor = 0;
        for (const DataEntry *entry; (entry = data_dict_next(&state->registry, &cursor)) != NULL;) {
            if (entry->value.integer == MEMORY_PERSISTENT) {
                restore_key(self, player, entry->key.string);
            }
        }
    }
}
