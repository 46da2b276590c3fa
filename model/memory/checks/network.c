// Rules on the synced tier: what a write sends, and what a packet does on arrival.
#include "model/memory/checks/checks.h"

#include <inttypes.h>

// What the synced store must hold: the synced views, and the rest of the last good packet.
static DataDict expected_store(Checks *checks, const Client *client, bool *has_foreign_keys) {
    UsArena *arena = checks->judge->arena;
    const DataDict *packet = client->visit.packet;
    DataDict store = {0};
    for (uint32_t i = 0, cursor = 0; packet != NULL && i < packet->count; i++) {
        const DataEntry *entry = data_dict_next(packet, &cursor);
        data_dict_set(arena, &store, entry->key, entry->value);
    }
    uint32_t own_count = 0;
    for (uint32_t i = 0; i < client->keys.count; i++) {
        const Key *key = client->keys.items[i];
        if (key->now.tier == MEMORY_SYNCED && memory_is_present(key->now.view)) {
            data_dict_set(arena, &store, data_string(key->name), key->now.view);
            own_count++;
        } else if (key->now.tier == MEMORY_SYNCED) {
            data_dict_remove(&store, data_string(key->name));
        }
    }
    *has_foreign_keys = store.count > own_count;
    return store;
}

bool memory_is_write(Checks *checks, const Client *client, const Call *call) {
    bool has_foreign_keys = false;
    if (is_method(call, MEMORY_CLEAR)) {
        return expected_store(checks, client, &has_foreign_keys).count > 0;
    }
    return call->tier == MEMORY_SYNCED &&
           (is_method(call, MEMORY_SET) ||
            (is_method(call, MEMORY_REMOVE) && memory_is_present(call->before)));
}

static void check_published_text(Checks *checks, const Client *client, const Call *call) {
    bool has_foreign_keys = false;
    DataDict dict = expected_store(checks, client, &has_foreign_keys);
    const DataToken store = {.type = DATA_DICT, .dict = &dict};
    const bool is_empty = call->json[0] == '\0';
    if (memory_holds_nan(store)) {
        CHECK(checks, WRITE_PUBLISHES_STORE, is_empty && call->errors == 1,
              "%s's store holds NaN, so it should publish empty text with one error, not %s with "
              "%" PRIu32 ".",
              name_of(checks, client), memory_say(checks, data_string(call->json)), call->errors);
    } else {
        CHECK(checks, WRITE_PUBLISHES_STORE,
              data_equal_as_json(memory_parse(checks, call->json), store) && call->errors == 0,
              "%s should publish %s with no error, not %s with %" PRIu32 ".",
              name_of(checks, client), memory_say(checks, store),
              is_empty ? "empty text" : call->json, call->errors);
    }
    if (is_method(call, MEMORY_SET) && !memory_holds_nan(call->argument)) {
        CHECK(checks, SET_IS_PUBLISHED, !is_empty,
              "%s set %s to %s, but published empty text in place of %s.", name_of(checks, client),
              memory_say_key(checks, call->key), memory_say(checks, call->argument),
              memory_say(checks, store));
    }
    us_reach_if(checks->judge, FOREIGN_KEY_IS_RELAYED, has_foreign_keys);
}

static void forget_additions(Client *client) {
    for (uint32_t i = 0; i < client->keys.count; i++) {
        client->keys.items[i]->now.is_only_added = false;
    }
}

void memory_check_sending(Checks *checks, Client *client, const Call *call) {
    if (call->is_write) {
        const bool claimed_as_needed =
            call->was_owner ? call->claims == 0 : call->claims == 1 && call->claimed_in_order;
        CHECK(checks, WRITE_CLAIMS_OWNERSHIP, claimed_as_needed && call->requests == 1,
              "%s's write should %s one send; SetOwner calls: %" PRIu32 ", requests: %" PRIu32 ".",
              name_of(checks, client),
              call->was_owner ? "only request" : "take ownership and then request", call->claims,
              call->requests);
        check_published_text(checks, client, call);
        forget_additions(client);
    } else if (is_method(call, MEMORY_CLEAR) ||
               (is_method(call, MEMORY_REMOVE) && call->tier == MEMORY_SYNCED)) {
        CHECK(checks, WRITE_CLAIMS_OWNERSHIP, is_silent(call),
              "%s had no synced value to remove, yet claimed or published.",
              name_of(checks, client));
    }
}

static void check_good_packet(Checks *checks, Client *client, const DataDict *packet) {
    client->visit.packet = packet;
    forget_additions(client);
    for (uint32_t i = 0; i < client->keys.count; i++) {
        const Key *key = client->keys.items[i];
        if (key->now.tier == MEMORY_SYNCED) {
            const DataToken expected = memory_look_up(packet, key->name);
            CHECK(checks, PACKET_REPLACES_STORE, data_equal(key->now.view, expected),
                  "The packet has %s under %s, but %s now has %s.", memory_say(checks, expected),
                  memory_say_key(checks, key), name_of(checks, client),
                  memory_say(checks, key->now.view));
        }
    }
}

static void check_bad_packet(Checks *checks, const Client *client, const Call *call,
                             bool is_array) {
    const bool changed = changed_outside(call, MEMORY_TIER_COUNT) != NULL;
    CHECK(checks, BAD_JSON_KEEPS_STORE,
          !changed && call->events == 0 && !call->halted && call->errors == (is_array ? 0 : 1),
          "%s got the text %s, which should %s and change nothing.", name_of(checks, client),
          memory_say(checks, data_string(client->visit.arrived)),
          is_array ? "log nothing" : "log one error");
    us_reach_if(checks->judge, is_array ? ARRAY_PACKET_ARRIVES : UNREADABLE_PACKET_ARRIVES, true);
}

void memory_check_packet(Checks *checks, Client *client, const Call *call) {
    const DataToken root = memory_parse(checks, client->visit.arrived);
    const bool is_good = root.type == DATA_DICT;
    CHECK(checks, TIER_ISOLATION,
          changed_outside(call, MEMORY_SYNCED) == NULL && is_silent(call) && call->saves == 0,
          "A packet made %s claim, publish, save, or change a key that is not synced.",
          name_of(checks, client));
    CHECK(checks, CHANGE_EVENT_ONLY_FROM_NETWORK, call->events == is_good,
          "A %s packet raised OnSyncedChanged %" PRIu32 " times on %s.", is_good ? "good" : "bad",
          call->events, name_of(checks, client));
    if (call->events > 0) {
        CHECK(checks, SUBSCRIBER_READS_PACKET, call->changed_after_event == NULL,
              "%s's OnSyncedChanged ran before the packet had made %s hold %s.",
              name_of(checks, client), memory_say_key(checks, call->changed_after_event),
              memory_say(checks, call->changed_after_event->now.view));
    }
    if (is_good) {
        check_good_packet(checks, client, root.dict);
    } else {
        check_bad_packet(checks, client, call, root.type == DATA_LIST);
    }
}
