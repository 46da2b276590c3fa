// Hands each observation to the digest and to whoever wants it: the model's checker, a watcher, the
// audit. A run makes hundreds, and most of each is constant where it is made, so this is inline.
#ifndef SIM_PLATFORM_OBSERVE_H
#define SIM_PLATFORM_OBSERVE_H

#include "sim/platform/state.h"

#define US_INLINE __attribute__((always_inline)) static inline

void us_tell_watcher(Sim *sim, UsObservation *seen);
void us_show_new_violations(Sim *sim, UsPlayer player);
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
    if (seen->kind == US_SEEN_PACKET_APPLIED && seen->serial != 0) {
        return us_digest_add(digest, seen->serial, 0, 0); // Its values were added as it was sent.
    }
    return seen->value_count > 0 ? us_digest_values(digest, seen->values, seen->value_count)
                                 : digest;
}

// Each place that this is inlined in has a call of its own, whose target can be foreseen.
US_INLINE void tell_checker(const Sim *sim, UsSeen kind, const UsObservation *seen) {
    if (sim->observers[kind] != NULL) {
        sim->observers[kind](sim->checker_state, seen);
    }
}

// Whether anyone but the digest would get it.
static inline bool is_heeded(const Sim *sim, UsSeen kind) {
    return sim->observers[kind] != NULL || sim->watcher != NULL;
}

// These three fill in the time, and what they know of where it happened.

US_INLINE void us_observe(Sim *sim, UsObservation *seen) {
    const UsSeen kind = seen->kind;
    const UsPlayer player = seen->player;
    seen->time = sim->now;
    sim->digest = digest_observation(sim->digest, seen);
    tell_checker(sim, kind, seen);
    if (sim->watcher != NULL) {
        us_tell_watcher(sim, seen);
        us_show_new_violations(sim, player);
    }
    if (audit_wants(&sim->audit, kind, player)) {
        us_audit(sim, seen);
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
