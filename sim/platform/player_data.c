// PlayerData. A client edits its own store and sends the whole of it; the server saves that under
// the player's name and shows it to the others. A store that has left its client never changes.
#include "sim/platform/platform.h"

enum {
    STORE_SIZE_MAX = 100 * 1024
};

static DataEntry *find_entry(const DataStore *store, const char *key) {
    for (uint32_t i = 0; store != NULL && i < store->count; i++) {
        if (us_same(store->items[i].key, key)) {
            return &store->items[i];
        }
    }
    return NULL;
}

static UsValue find_value(const DataStore *store, const char *key) {
    const DataEntry *entry = find_entry(store, key);
    return entry != NULL ? entry->value : (UsValue){0};
}

static DataStore duplicate(UsArena *arena, const DataStore *store) {
    if (store == NULL) {
        return (DataStore){0};
    }
    return (DataStore){us_copy(arena, store->items, store->count * sizeof(DataEntry)), store->count,
                       store->count};
}

static const DataStore *store_of(const UsClient *client, UsPlayer player) {
    if (player == client->player) {
        return &client->data;
    }
    return us_player_is_valid(client, player) ? client->acquaintances[us_seat(player)].data : NULL;
}

UsValue us_player_data_find(const UsClient *client, UsPlayer player, const char *key) {
    return find_value(store_of(client, player), key);
}

UsValue us_player_data_get(const UsClient *client, UsPlayer player, const char *key, UsType type) {
    static const float zeros[4];
    const UsValue value = us_player_data_find(client, player, key);
    if (value.type == type && !value.is_array) {
        return value;
    }
    const bool has_components = type >= US_VECTOR2 && type <= US_COLOR;
    return has_components ? (UsValue){.type = (uint8_t)type, .data = zeros}
                          : (UsValue){.type = (uint8_t)type};
}

const char *us_player_data_key(const UsClient *client, UsPlayer player, uint32_t index) {
    const DataStore *store = store_of(client, player);
    return store != NULL && index < store->count ? store->items[index].key : NULL;
}

UsValue us_player_data_saved(const UsClient *client, const char *key) {
    return find_value(client->sim->seats[us_seat(client->player)].saved, key);
}

bool us_player_data_is_restoring(const UsClient *client) {
    return client->data_is_restoring;
}

static bool any_script_listens(const UsLayout *layout) {
    for (uint32_t i = 0; i < layout->behaviour_count; i++) {
        if (layout->behaviours[i].script->on_player_data_updated != NULL) {
            return true;
        }
    }
    return false;
}

static void note_change(UsClient *client) {
    Sim *sim = client->sim;
    if (client->data_restored && !client->data_marked) {
        client->data_marked = true;
        us_set_alarm(client, sim->now + sim->settings[US_SYNC_DELAY],
                     (UsMessage){.kind = US_DUE_DATA});
    }
    if (!client->data_is_news && any_script_listens(sim->layout)) {
        client->data_is_news = true;
        us_want_frame(client);
    }
}

void us_tell_of_own_data(UsClient *client) {
    if (client->data_is_news) {
        client->data_is_news = false;
        us_run_callbacks(all_behaviours(client), US_ON_PLAYER_DATA_UPDATED, client->player);
    }
}

void us_player_data_set(UsClient *client, const char *key, UsValue value) {
    Sim *sim = client->sim;
    DataEntry *entry = find_entry(&client->data, key);
    const bool is_change = entry == NULL || !us_value_equal(entry->value, value);
    if (entry != NULL) {
        entry->value = value;
    } else {
        US_PUSH(sim->arena, client->data, ((DataEntry){key, value}));
    }
    us_observe_client(
        client, &(UsObservation){
                    .kind = US_SEEN_DATA_WRITTEN, .text = key, .values = &value, .value_count = 1});
    if (is_change) {
        note_change(client);
    }
}

void us_queue_player_data(UsClient *client, const UsMessage *message) {
    us_queue_for_budget(client, message);
}

static uint64_t size_of(const DataStore *store) {
    uint64_t size = 0;
    for (uint32_t i = 0; i < store->count; i++) {
        size += us_value_argument_size(us_string(store->items[i].key)) +
                us_value_argument_size(store->items[i].value);
    }
    return size;
}

void us_send_player_data(UsClient *client) {
    UsArena *arena = client->sim->arena;
    const uint64_t size = size_of(&client->data);
    const bool fits = size <= STORE_SIZE_MAX;
    client->data_marked = false;
    client->errors += !fits;
    us_observe_client(client,
                      &(UsObservation){.kind = fits ? US_SEEN_DATA_SENT : US_SEEN_DATA_REFUSED,
                                       .number = (int64_t)size});
    if (fits) {
        const DataStore sent = duplicate(arena, &client->data);
        us_spend_budget(client, size);
        us_send_up(client,
                   (UsMessage){.kind = US_UP_DATA, .payload = us_copy(arena, &sent, sizeof sent)});
    }
}

static UsMessage news_of_store(const UsClient *owner, UsMessageKind kind) {
    return (UsMessage){.kind = kind,
                       .sender = owner->player,
                       .subject = owner->player,
                       .payload = owner->sim->seats[us_seat(owner->player)].saved};
}

void us_on_data_at_server(UsClient *client, const UsMessage *message) {
    client->sim->seats[us_seat(client->player)].saved = message->payload;
    us_broadcast(client->sim, news_of_store(client, US_DOWN_DATA), client->player);
}

void us_on_data(UsClient *client, const UsMessage *message) {
    client->acquaintances[us_seat(message->subject)].data = message->payload;
    us_run_callbacks(all_behaviours(client), US_ON_PLAYER_DATA_UPDATED, message->subject);
}

void us_await_restore(UsClient *client) {
    const Sim *sim = client->sim;
    if (sim->layout->uses_player_data) {
        us_set_alarm(client, sim->now + sim->settings[US_RESTORE_DELAY],
                     (UsMessage){.kind = US_DUE_RESTORE});
    }
}

static void tell_of_restore(UsClient *client, UsPlayer player) {
    if (us_player_data_key(client, player, 0) != NULL) {
        client->data_is_restoring = true;
        us_run_callbacks(all_behaviours(client), US_ON_PLAYER_DATA_UPDATED, player);
        client->data_is_restoring = false;
    }
    us_run_callbacks(all_behaviours(client), US_ON_PLAYER_RESTORED, player);
}

void us_on_restore_due(UsClient *client, const UsMessage *message) {
    (void)message;
    client->data = duplicate(client->sim->arena, client->data_at_join);
    client->data_restored = true;
    client->data_is_news = false; // What was written has just been replaced.
    us_observe_client(client, &(UsObservation){.kind = US_SEEN_DATA_RESTORED});
    us_send_up(client, (UsMessage){.kind = US_UP_RESTORED});
    tell_of_restore(client, client->player);
}

void us_on_restored_at_server(UsClient *client, const UsMessage *message) {
    (void)message;
    client->membership.restored = true;
    us_broadcast(client->sim, news_of_store(client, US_DOWN_RESTORED), client->player);
}

void us_send_restored_players(UsClient *joiner) {
    const Server *server = &joiner->sim->server;
    for (uint32_t i = 0; i < server->members.count; i++) {
        if (server->members.items[i]->membership.restored) {
            us_send_down(joiner, news_of_store(server->members.items[i], US_DOWN_RESTORED));
        }
    }
}

void us_on_restored(UsClient *client, const UsMessage *message) {
    client->acquaintances[us_seat(message->subject)].data = message->payload;
    tell_of_restore(client, message->subject);
}
