// Keeps each key's history of writes, and holds its readers to it once the run has settled.
#include "model/memory/checks/checks.h"

#include <inttypes.h>

static bool has_stayed(const Checks *checks, Stay stay) {
    return checks->clients[us_seat(stay.player)].interruptions == stay.interruptions;
}

static void note_write(Checks *checks, const Client *client, const Call *call, History *history) {
    const Stay writer = {client->visit.player, client->interruptions};
    const bool is_set = is_method(call, MEMORY_SET) && !call->is_in_increment;
    history->has_several_writers |=
        history->writer.player != US_NOBODY && history->writer.player != writer.player;
    history->writer = writer;
    history->last_set = is_set ? call->argument : memory_absent();
    history->was_removed |= !is_method(call, MEMORY_SET);
    history->has_other_than_increments |= !call->is_in_increment;
    if (call->is_in_increment) {
        US_PUSH(checks->judge->arena, history->increments, writer);
    }
    checks->lone_write = is_set && checks->network_was_idle ? history : NULL;
}

static void note_value(Checks *checks, const Client *client, const Call *call) {
    Key *key = call->key;
    key->now.was_given_value |= call->tier == MEMORY_PERSISTENT;
    if (call->tier != MEMORY_SYNCED) {
        return;
    }
    checks->is_excused |= memory_holds_nan(key->now.view);
    if (is_method(call, MEMORY_ADD) && !memory_is_present(call->before)) {
        key->now.is_only_added = true;
        if (client->visit.may_seed) {
            key->history->seed = call->argument;
        }
    }
}

void memory_note_change(Checks *checks, Client *client, const Call *call) {
    const bool sets = is_method(call, MEMORY_SET);
    if (sets || is_method(call, MEMORY_ADD)) {
        note_value(checks, client, call);
    } else if (is_method(call, MEMORY_WATCH)) {
        call->key->now.is_watched = true;
    }
    checks->is_excused |= is_method(call, MEMORY_PUBLISH_RAW);
    client->visit.may_seed &=
        !sets && !is_method(call, MEMORY_REMOVE) && !is_method(call, MEMORY_CLEAR);
    if (call->is_write) {
        note_write(checks, client, call, call->key != NULL ? call->key->history : &checks->unnamed);
    }
    for (uint32_t i = 0; call->is_write && call->key == NULL && i < checks->histories.count; i++) {
        note_write(checks, client, call, checks->histories.items[i]);
    }
}

void memory_note_change_event(const Client *client) {
    for (uint32_t i = 0; i < client->keys.count; i++) {
        const Key *key = client->keys.items[i];
        key->history->was_watched |= key->now.is_watched;
        if (key->now.is_watched && !memory_is_present(key->now.view)) {
            key->history->missed_by = client->visit.player;
        }
    }
}

static void check_last_set(Checks *checks, const Client *reader, const Key *key,
                           MemoryProperty property) {
    const History *history = key->history;
    if (memory_is_present(history->last_set) && has_stayed(checks, history->writer)) {
        CHECK(checks, property, data_equal_as_json(key->now.view, history->last_set),
              "%s set %s to %s and nobody wrote it since, but %s has %s.",
              us_name(checks->judge, history->writer.player), memory_say_key(checks, key),
              memory_say(checks, history->last_set), name_of(checks, reader),
              memory_say(checks, key->now.view));
    }
}

static void check_increments(Checks *checks, const Client *reader, const Key *key) {
    const History *history = key->history;
    const uint32_t count = history->increments.count;
    bool applies =
        history->seed.type == DATA_INT && count > 0 && !history->has_other_than_increments;
    for (uint32_t i = 0; applies && i < count; i++) {
        applies = has_stayed(checks, history->increments.items[i]);
    }
    if (applies) {
        const DataToken total = data_int((int32_t)((uint32_t)history->seed.integer + count));
        CHECK(checks, INCREMENTS_ADD_UP, data_equal_as_json(key->now.view, total),
              "Its increments should take %s from %" PRId64 " to %" PRId64 ", but %s has %s.",
              memory_say_key(checks, key), history->seed.integer, total.integer,
              name_of(checks, reader), memory_say(checks, key->now.view));
    }
}

static void check_agreement(Checks *checks, const Client *reader, const Key *key) {
    History *history = key->history;
    if (history->first_reader == US_NOBODY) {
        history->first_reader = reader->visit.player;
        history->first_read = key->now.view;
        return;
    }
    CHECK(checks, STORES_AGREE, data_equal_as_json(key->now.view, history->first_read),
          "Everyone should agree on %s, but %s has %s and %s has %s.", memory_say_key(checks, key),
          us_name(checks->judge, history->first_reader), memory_say(checks, history->first_read),
          name_of(checks, reader), memory_say(checks, key->now.view));
}

static void check_reader(Checks *checks, const Client *reader, const Key *key) {
    if (!key->history->has_several_writers) {
        check_last_set(checks, reader, key, NO_LOST_WRITE);
    }
    if (key->history == checks->lone_write) {
        check_last_set(checks, reader, key, LONE_WRITE_ARRIVES);
    }
    check_increments(checks, reader, key);
    if (!key->now.is_only_added) {
        check_agreement(checks, reader, key);
    }
}

static void check_default(Checks *checks, const History *history) {
    if (memory_is_present(history->seed) && !history->was_removed && history->was_watched) {
        CHECK(checks, DEFAULT_STAYS_READABLE, history->missed_by == US_NOBODY,
              "Everyone adds %s in Start and nobody removed it, but %s's OnSyncedChanged found it "
              "missing.",
              memory_say(checks, data_string(history->name)),
              us_name(checks->judge, history->missed_by));
    }
}

void memory_check_outcome(Checks *checks) {
    if (checks->is_excused) {
        return;
    }
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        const Client *client = &checks->clients[seat];
        for (uint32_t i = 0; client->visit.is_reader && i < client->keys.count; i++) {
            if (client->keys.items[i]->now.tier == MEMORY_SYNCED) {
                check_reader(checks, client, client->keys.items[i]);
            }
        }
    }
    for (uint32_t i = 0; i < checks->histories.count; i++) {
        check_default(checks, checks->histories.items[i]);
    }
}
