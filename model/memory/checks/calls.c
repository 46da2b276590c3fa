// Rules on what one call does to its own client, judged as it returns.
#include "model/memory/checks/checks.h"

#include <inttypes.h>

static void check_isolation(Checks *checks, const Client *client, const Call *call) {
    const Key *other = changed_outside(call, MEMORY_TIER_COUNT);
    const bool registers = is_method(call, MEMORY_REGISTER);
    CHECK(checks, TIER_ISOLATION, other == NULL, "%s's call on %s also changed %s.",
          name_of(checks, client), memory_say_key(checks, call->key),
          memory_say_key(checks, other));
    if (registers || call->tier != MEMORY_SYNCED) {
        CHECK(checks, TIER_ISOLATION, is_silent(call),
              "%s's call on %s changes no synced value, yet it claimed or published.",
              name_of(checks, client), memory_say_key(checks, call->key));
    }
    if (registers || call->tier != MEMORY_PERSISTENT) {
        CHECK(checks, TIER_ISOLATION, call->saves == 0,
              "%s's call on %s changes no persistent value, yet it wrote PlayerData.",
              name_of(checks, client), memory_say_key(checks, call->key));
    }
}

static void check_refusal(Checks *checks, const Client *client, const Call *call,
                          MemoryProperty property) {
    CHECK(checks, property, call->errors == 1 && kept_view(call),
          "%s's Register of %s should log one error and keep %s, but it logged %" PRIu32
          " and left %s.",
          name_of(checks, client), memory_say_key(checks, call->key),
          memory_say(checks, call->before), call->errors, memory_say(checks, call->key->now.view));
}

static void check_register(Checks *checks, const Client *client, const Call *call) {
    Key *key = call->key;
    if (key->now.outlived_removal) {
        check_refusal(checks, client, call, REMOVE_KEEPS_REGISTRATION);
    }
    if (call->tier != MEMORY_EPHEMERAL || call->tier_asked == MEMORY_EPHEMERAL) {
        check_refusal(checks, client, call, REGISTER_ONCE);
        return;
    }
    key->now.tier = call->tier_asked;
    const DataToken expected =
        memory_look_up(key->now.tier == MEMORY_SYNCED ? client->visit.packet : NULL, key->name);
    CHECK(checks, REGISTER_ONCE, call->errors == 0,
          "%s's first valid Register of %s logged an error.", name_of(checks, client),
          memory_say_key(checks, key));
    CHECK(checks, REGISTER_MOVES_NOTHING, data_equal(key->now.view, expected),
          "Having registered %s, %s should have %s there, but has %s.", memory_say_key(checks, key),
          name_of(checks, client), memory_say(checks, expected), memory_say(checks, key->now.view));
    us_reach_if(checks->judge, LATE_REGISTER_FINDS_VALUE, memory_is_present(expected));
}

static void check_set(Checks *checks, const Client *client, const Call *call) {
    const Key *key = call->key;
    const bool may_halt = call->tier == MEMORY_PERSISTENT && call->argument.type == DATA_NULL &&
                          client->visit.restore_is_due;
    CHECK(checks, READ_YOUR_WRITE,
          data_equal(key->now.view, call->argument) && (may_halt || !call->halted),
          "%s set %s to %s, and then has %s%s.", name_of(checks, client),
          memory_say_key(checks, key), memory_say(checks, call->argument),
          memory_say(checks, key->now.view), call->halted ? " and is halted" : "");
    if (call->tier == MEMORY_PERSISTENT) {
        memory_check_saving(checks, client, call);
    }
}

static void check_add(Checks *checks, const Client *client, const Call *call) {
    const Key *key = call->key;
    const bool was_present = memory_is_present(call->before);
    const DataToken expected = was_present ? call->before : call->argument;
    const uint32_t errors = was_present && call->tier != MEMORY_SYNCED;
    CHECK(checks, ADD_NEVER_OVERWRITES,
          data_equal(key->now.view, expected) && call->errors == errors && call->warnings == 0,
          "%s's Add to %s should leave %s and log %s, but it left %s and logged %" PRIu32 " lines.",
          name_of(checks, client), memory_say_key(checks, key), memory_say(checks, expected),
          errors > 0 ? "one error" : "nothing", memory_say(checks, key->now.view),
          call->errors + call->warnings);
    CHECK(checks, ADD_DOES_NOT_SEND, is_silent(call) && call->saves == 0,
          "%s's Add to %s claimed, published or saved.", name_of(checks, client),
          memory_say_key(checks, key));
}

static void check_gone(Checks *checks, const Client *client, Key *key) {
    key->now.outlived_removal = key->now.tier != MEMORY_EPHEMERAL;
    CHECK(checks, REMOVE_KEEPS_REGISTRATION, !memory_is_present(key->now.view),
          "%s removed %s, but still has %s there.", name_of(checks, client),
          memory_say_key(checks, key), memory_say(checks, key->now.view));
}

static void check_removal(Checks *checks, Client *client, const Call *call) {
    const uint32_t warnings = call->tier == MEMORY_PERSISTENT && memory_is_present(call->before);
    if (call->key != NULL) {
        check_gone(checks, client, call->key);
    } else {
        client->visit.packet = NULL;
        for (uint32_t i = 0; i < client->keys.count; i++) {
            check_gone(checks, client, client->keys.items[i]);
        }
    }
    CHECK(checks, REMOVE_KEEPS_REGISTRATION, call->warnings == warnings && call->saves == 0,
          "%s's removal should %s and save nothing; warnings: %" PRIu32
          ", PlayerData writes: %" PRIu32 ".",
          name_of(checks, client), warnings > 0 ? "warn once" : "not warn", call->warnings,
          call->saves);
}

static void check_call_on_key(Checks *checks, Client *client, const Call *call) {
    switch (call->what) {
    case US_METHOD_CALL(MEMORY_REGISTER): check_register(checks, client, call); break;
    case US_METHOD_CALL(MEMORY_SET): check_set(checks, client, call); break;
    case US_METHOD_CALL(MEMORY_ADD): check_add(checks, client, call); break;
    case US_METHOD_CALL(MEMORY_REMOVE): check_removal(checks, client, call); break;
    default: memory_check_getter(checks, client, call); break;
    }
    check_isolation(checks, client, call);
}

void memory_check_call(Checks *checks, Client *client, const Call *call) {
    if (call->key != NULL) {
        check_call_on_key(checks, client, call);
    } else if (is_method(call, MEMORY_CLEAR)) {
        check_removal(checks, client, call);
    }
    memory_check_sending(checks, client, call);
}
