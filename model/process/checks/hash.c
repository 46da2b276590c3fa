// The checker's part of a state's hash. Left out: judge, and the open calls, of which between steps
// there is only the outermost. No rule reads what is credited to that. A departure's player is only
// named in explanations.
#include "model/process/checks/checks.h"

#include <udonsim/state_hash.h>

#include <assert.h>

static void hash_sample(UsStateHash *hash, Sample sample) {
    US_HASH_FLAGS(hash, sample.owner, sample.running, sample.wants_update);
    us_hash_pair(hash, (uint32_t)sample.run, (uint32_t)sample.token);
}

// For a time that is only compared with a period: once it is longer ago, it is as good as any.
static void hash_recent(UsStateHash *hash, UsTime time, UsTime period) {
    us_hash_time(hash, us_later(time, hash->now - period - 1));
}

static void hash_client(UsStateHash *hash, const Checks *checks, const Client *client) {
    // Only a hook ends a rest, and it starts resting_since afresh.
    const bool rested = process_is_rested(checks, client);
    hash_sample(hash, client->sample);
    US_HASH_FLAGS(hash, client->awake, client->stint_was_announced, client->takeover_owed, rested,
                  client->resting_since == US_NEVER, client->took_over_on_transfer_at == hash->now,
                  client->slipped, client->timers_are_leftover, client->applied_packet_since_hook,
                  client->cleaned_up_since_end, client->awaits_start);
    us_hash_time(hash, rested ? US_NEVER : client->resting_since);
    us_hash_time(hash, client->update_due);
    us_hash_time(hash, client->heartbeat_due);
    hash_recent(hash, client->last_update_at, PROCESS_TICK_PERIOD);
    hash_recent(hash, client->last_timer_at, PROCESS_TICK_PERIOD);
    hash_recent(hash, client->last_timer_request_at, PROCESS_HEARTBEAT_PERIOD);
    us_hash_pair(hash, client->stints_when_start_asked, client->tokens_asked_to_end.count);
    for (uint32_t i = 0; i < client->tokens_asked_to_end.count; i++) {
        us_hash_number(hash, (uint32_t)client->tokens_asked_to_end.items[i]);
    }
}

static void hash_history(UsStateHash *hash, const Checks *checks) {
    us_hash_pair(hash, checks->departures.count, checks->endings.count);
    for (uint32_t i = 0; i < checks->departures.count; i++) {
        const Departure *departure = &checks->departures.items[i];
        hash_sample(hash, departure->sample);
        us_hash_pair(hash, departure->by_public_call, departure->start_count);
    }
    us_hash_number(hash, checks->relayed.count);
    for (uint32_t i = 0; i < checks->relayed.count; i++) {
        us_hash_number(hash, checks->relayed.items[i]);
    }
    for (uint32_t token = 0; token < checks->endings.count; token++) {
        for (const Ending *end = checks->endings.items[token]; end != NULL; end = end->earlier) {
            us_hash_number(hash, end->player);
        }
        us_hash_number(hash, US_NOBODY);
    }
}

void process_hash_checks(const void *state, UsStateHash *hash) {
    const Checks *checks = state;
    assert(checks->call->caller == NULL);
    for (uint32_t seat = 0; seat < checks->judge->seat_count; seat++) {
        us_hash_number(hash, checks->clients[seat].player);
        if (checks->clients[seat].player != US_NOBODY) {
            hash_client(hash, checks, &checks->clients[seat]);
        }
    }
    hash_history(hash, checks);
    us_hash_pair(hash, checks->start_count, checks->takeover_count);
    us_hash_pair(hash, checks->handoff_count, checks->stint_count);
    us_hash_pair(hash, checks->awake_in_stint, checks->awake_and_idle);
    us_hash_pair(hash, checks->last_claimed_from, checks->last_claimant);
    us_hash_number(hash, checks->owner_of_record);
    us_hash_time(hash, checks->unsent_since);
    us_hash_time(hash, checks->timers_stopped_at);
}
