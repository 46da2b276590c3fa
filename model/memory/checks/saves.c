// Rules on the persistent tier: what a Set writes to PlayerData, and what a later visit gets back.
// A link loses nothing and keeps its order, so what was sent has been saved by the next join.
#include "model/memory/checks/checks.h"

#include <inttypes.h>

static bool is_saved_form(Checks *checks, UsValue saved, DataToken value) {
    if (!memory_is_container(value)) {
        return data_same(memory_to_token(saved), value);
    }
    if (saved.type != US_STRING) {
        return false;
    }
    return memory_holds_nan(value) ? saved.text[0] == '\0'
                                   : data_equal_as_json(memory_parse(checks, saved.text), value);
}

void memory_check_saving(Checks *checks, const Client *client, const Call *call) {
    if (!client->visit.restore_is_due) {
        call->key->now.was_set_early = true;
        CHECK(checks, NO_SAVE_BEFORE_RESTORE, call->warnings == 1 && call->saves == 0,
              "%s set %s before the restore, which should only warn; warnings: %" PRIu32
              ", PlayerData writes: %" PRIu32 ".",
              name_of(checks, client), memory_say_key(checks, call->key), call->warnings,
              call->saves);
    } else if (call->argument.type != DATA_NULL) {
        CHECK(checks, SET_SAVES,
              call->saves == 1 && call->warnings == 0 &&
                  is_saved_form(checks, call->saved, call->argument),
              "%s set %s to %s, and saved %s; warnings: %" PRIu32 ", PlayerData writes: %" PRIu32
              ".",
              name_of(checks, client), memory_say_key(checks, call->key),
              memory_say(checks, call->argument), memory_say(checks, memory_to_token(call->saved)),
              call->warnings, call->saves);
    }
}

void memory_note_data_sent(Client *client) {
    for (uint32_t i = 0; i < client->keys.count; i++) {
        Key *key = client->keys.items[i];
        if (key->now.unsent.written.type != US_NOTHING) {
            key->sent = key->now.unsent;
        }
    }
}

void memory_note_data_restored(Client *client) {
    client->visit.restore_is_due = true;
    for (uint32_t i = 0; i < client->keys.count; i++) {
        KeyState *key = &client->keys.items[i]->now;
        key->view_before_restore = key->view;
        key->unsent = (Save){0};
    }
}

static DataToken read_back(Checks *checks, UsValue written, DataToken before) {
    const DataToken saved = memory_to_token(written);
    if (memory_is_container(before)) {
        const DataToken root =
            saved.type == DATA_STRING ? memory_parse(checks, saved.string) : data_null();
        return memory_is_container(root) ? root : data_null();
    }
    const DataType type = before.type == DATA_NULL ? DATA_DOUBLE : before.type;
    if (saved.type == type) {
        return saved;
    }
    return type == DATA_STRING ? data_null() : (DataToken){.type = type, .integer = 0};
}

static void check_survival(Checks *checks, const Client *client, const Key *key,
                           MemoryProperty property) {
    CHECK(checks, property, data_equal_as_json(key->now.view, key->sent.value),
          "%s saved %s under %s in an earlier visit, but has %s after the restore.",
          name_of(checks, client), memory_say(checks, key->sent.value), memory_say_key(checks, key),
          memory_say(checks, key->now.view));
}

static void check_saved_key(Checks *checks, const Client *client, const Key *key) {
    const DataToken value = key->sent.value;
    const bool is_container = memory_is_container(value);
    if (value.type == key->now.view_before_restore.type &&
        !(is_container && memory_holds_nan(value))) {
        check_survival(checks, client, key, SAME_TYPE_SAVE_SURVIVES);
        us_reach_if(checks->judge, CONTAINER_IS_RESTORED, is_container);
    }
    if (key->now.was_given_value) {
        check_survival(checks, client, key, SAVE_SURVIVES);
    }
    us_reach_if(checks->judge, RESTORE_UNDOES_EARLY_SET,
                key->now.was_set_early && !data_same(key->now.view, key->now.view_before_restore));
}

// Returns whether the key calls for a warning.
static bool check_restored_key(Checks *checks, const Client *client, const Key *key) {
    const DataToken before = key->now.view_before_restore;
    const bool is_saved = key->sent.written.type != US_NOTHING;
    const bool has_type = memory_is_present(before);
    const DataToken expected =
        is_saved && has_type ? read_back(checks, key->sent.written, before) : before;
    CHECK(checks, RESTORE_BY_TYPE, data_equal(key->now.view, expected),
          "%s had %s under %s, so the restore should leave %s, not %s.", name_of(checks, client),
          memory_say(checks, before), memory_say_key(checks, key), memory_say(checks, expected),
          memory_say(checks, key->now.view));
    if (is_saved) {
        check_saved_key(checks, client, key);
    }
    return is_saved && !has_type;
}

void memory_check_restore(Checks *checks, const Client *client, const Call *call) {
    CHECK(checks, TIER_ISOLATION,
          changed_outside(call, MEMORY_PERSISTENT) == NULL && is_silent(call) && call->saves == 0,
          "A restore made %s claim, publish, save, or change a key that is not persistent.",
          name_of(checks, client));
    if (call->other != client->visit.player) {
        CHECK(checks, RESTORE_BY_TYPE,
              call->changed[MEMORY_PERSISTENT] == NULL && call->warnings == 0,
              "%s took %s's restore for its own.", name_of(checks, client),
              us_name(checks->judge, call->other));
        return;
    }
    uint32_t warnings = 0;
    for (uint32_t i = 0; i < client->keys.count; i++) {
        if (client->keys.items[i]->now.tier == MEMORY_PERSISTENT) {
            warnings += check_restored_key(checks, client, client->keys.items[i]);
        }
    }
    CHECK(checks, RESTORE_BY_TYPE, client->visit.shows_restored,
          "%s's restore left IsPlayerRestored false.", name_of(checks, client));
    CHECK(checks, RESTORE_BY_TYPE, call->warnings == warnings,
          "%s's restore should warn %" PRIu32 " times, not %" PRIu32 ".", name_of(checks, client),
          warnings, call->warnings);
}
