// The hardened Process's part of a state's hash. Its wishes carry the time, so the clock goes in
// too. Left out, since it is set only within a step: is_committing.
#include "model/process/hardened/hardened.h"

#include <udonsim/state_hash.h>

static void hash_wish(UsStateHash *hash, const Wish *wish) {
    us_hash_number(hash, (uint32_t)wish->ticket);
    if (wish->ticket != 0) {
        us_hash_number(hash, wish->method);
        us_hash_value(hash, wish->argument);
        us_hash_time(hash, wish->asked_at);
    }
}

static void hash_control(UsStateHash *hash, const Control *control) {
    US_HASH_FLAGS(hash, control->is_held, control->has_claimed);
    us_hash_wait(hash, control->news_is_stale_until);
    us_hash_wait(hash, control->contested_until);
    us_hash_time(hash, control->roll_called_at);
    us_hash_pair(hash, (uint32_t)control->roll, control->answered.count);
    for (uint32_t i = 0; i < control->answered.count; i++) {
        us_hash_number(hash, control->answered.items[i]);
    }
}

void process_hash_hardened(const UsBehaviour *self, UsStateHash *hash) {
    const HardenedProcess *state = self->state;
    process_hash_state(self, hash); // That is base.
    us_hash_number(hash, (uint64_t)hash->now);
    us_hash_pair(hash, state->pending_ticks, state->next_owner);
    us_hash_wait(hash, state->idle_repeat_due);
    us_hash_time(hash, state->last_frame_at);
    for (uint32_t kind = 0; kind < WISH_KIND_COUNT; kind++) {
        hash_wish(hash, &state->wishes[kind]);
    }
    us_hash_number(hash, state->inbox.count);
    for (uint32_t i = 0; i < state->inbox.count; i++) {
        hash_wish(hash, &state->inbox.items[i]);
    }
    hash_control(hash, &state->control);
}
