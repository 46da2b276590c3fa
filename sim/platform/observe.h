// Hands each observation to the digest and to whoever wants it: the model's checker, a watcher, the
// audit. A run makes hundreds, and most of each is constant where it is made, so this is inline.
#ifndef SIM_PLATFORM_OBSERVE_H
#define SIM_PLATFORM_OBSERVE_H

#include "sim/platform/state.h"

#define US_INLINE __attribute__((always_inline)) static inline

void us_tell_onlookers(Sim *sim, UsObservation *seen); // The watcher and the audit.
UsDigest us_digest_values(UsDigest digest, const UsValue *values, uint32_t count);

US_INLINE UsDigest digest_observation(UsDigest digest, const UsObservation *seen) {
    if (seen->kind == US_SEEN_EXIT) { // The rest is as it was on entry.
        return us_digest_add(digest, seen->kind, 0, (uint64_t)seen->number);
    }
    const uint64_t subject = (uint64_t)seen->what << 48 | (uint64_t)seen->target << 32;
    // An action's number follows from what came before it, and is worked out only if it is wanted.
    const int64_t number = seen->kind == US_SEEN_ACTION ? 0 : seen->number;
    digest = us_digest_add(digest, (uint64_t)seen->time * US_SEEN_KIND_COUNT + seen->kind,
                           (uint64_t)seen->other << 32 | seen->player, subject ^ (uint64_t)number);
    return seen->value_count > 0 ? us_digest_values(digest, seen->values, seen->value_count)
                                 : digest;
}

// These three fill in the time, and what they know of where it happened.

US_INLINE void us_observe(Sim *sim, UsObservation *seen) {
    const UsSeen kind = seen->kind;
    const UsModel *model = sim->judge.model;
    seen->time = sim->now;
    sim->digest = digest_observation(sim->digest, seen);
    if ((model->unwanted_kinds & US_SEEN_BIT(kind)) == 0) {
        model->checker.observe(sim->checker_state, seen);
    }
    if (sim->watcher != NULL || audit_wants(&sim->audit, kind)) {
        us_tell_onlookers(sim, seen);
    }
}

US_INLINE void us_observe_client(const UsClient *client, UsObservation *seen) {
    seen->player = client->player;
    us_observe(client->sim, seen);
}

US_INLINE void us_observe_behaviour(const SimBehaviour *behaviour, UsObservation *seen) {
    const UsClient *client = behaviour->self.client;
    seen->target = behaviour->self.index;
    seen->fields = behaviour->fields;
    seen->owner = client->beliefs[behaviour->self.object].owner;
    us_observe_client(client, seen);
}

#endif
