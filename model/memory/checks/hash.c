// The checker's part of a state's hash. Left out: judge; readings, which only saves work;
// history_indexes and a key's history, which follow from the names; and the open calls, of which
// between steps there is only the bottom one. No rule reads what is credited to that.
#include "model/data/hash.h"

#include "model/memory/checks/checks.h"

#include <assert.h>

static void hash_stay(UsStateHash *hash, Stay stay) {
    us_hash_pair(hash, stay.player, stay.interruptions);
}

static void hash_history(UsStateHash *hash, const History *history) {
    us_hash_text(hash, history->name);
    data_hash_token(hash, history->seed);
    data_hash_token(hash, history->last_set);
    data_hash_token(hash, history->first_read);
    hash_stay(hash, history->writer);
    US_HASH_FLAGS(hash, history->has_several_writers, history->has_other_than_increments,
                  history->was_removed, history->was_watched);
    us_hash_pair(hash, history->missed_by, history->first_reader);
    us_hash_number(hash, history->increments.count);
    for (uint32_t i = 0; i < history->increments.count; i++) {
        hash_stay(hash, history->increments.items[i]);
    }
}

static void hash_save(UsStateHash *hash, Save save) {
    us_hash_value(hash, save.written);
    data_hash_token(hash, save.value);
}

static void hash_key(UsStateHash *hash, const Key *key) {
    const KeyState *now = &key->now;
    us_hash_text(hash, key->name);
    hash_save(hash, key->sent);
    hash_save(hash, now->unsent);
    us_hash_number(hash, now->tier);
    data_hash_token(hash, now->view);
    data_hash_token(hash, now->view_before_restore);
    US_HASH_FLAGS(hash, now->is_watched, now->is_only_added, now->outlived_removal,
                  now->was_given_value, now->was_set_early);
}

static void hash_client(UsStateHash *hash, const Client *client) {
    const Visit *visit = &client->visit;
    us_hash_pair(hash, visit->player, client->interruptions);
    data_hash_dict(hash, visit->packet);
    us_hash_text(hash, visit->arrived);
    US_HASH_FLAGS(hash, visit->restore_is_due, visit->shows_restored, visit->may_seed,
                  visit->is_reader);
    us_hash_number(hash, client->keys.count);
    for (uint32_t i = 0; i < client->keys.count; i++) {
        hash_key(hash, client->keys.items[i]);
    }
}

void memory_hash_checks(const void *state, UsStateHash *hash) {
    const Checks *checks = state;
    assert(checks->depth == 0);
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        hash_client(hash, &checks->clients[seat]);
    }
    us_hash_number(hash, checks->histories.count);
    for (uint32_t i = 0; i < checks->histories.count; i++) {
        hash_history(hash, checks->histories.items[i]);
    }
    hash_history(hash, &checks->unnamed);
    us_hash_text(hash, checks->lone_write != NULL ? checks->lone_write->name : NULL);
    US_HASH_FLAGS(hash, checks->network_was_idle, checks->is_excused, checks->lone_write != NULL);
}
