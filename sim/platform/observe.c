// Hands each observation to the digest, the watcher, the model's checker and the audit.
#include "sim/platform/platform.h"

#include "sim/scenario/conditions.h"

enum {
    WORDS_PER_OBSERVATION = 3
};

static void add_values_to_digest(UsDigest *digest, const UsObservation *seen) {
    for (uint32_t i = 0; i < seen->value_count; i++) {
        *us_digest_reserve(digest, 1) = us_value_hash(seen->values[i]);
    }
}

static inline void add_to_digest(UsDigest *digest, const UsObservation *seen) {
    uint64_t *words = us_digest_reserve(digest, WORDS_PER_OBSERVATION);
    words[0] = (uint64_t)seen->time ^ (uint64_t)seen->kind << 56;
    words[1] = (uint64_t)seen->player << 32 | seen->other;
    words[2] = ((uint64_t)seen->what << 48 | (uint64_t)seen->target << 32) ^ (uint64_t)seen->number;
}

// What a watcher allocates is not charged to the run, or watching could use up its budget.
void us_tell_watcher(Sim *sim, UsObservation *seen) {
    const size_t bytes_handed = sim->arena->bytes_handed;
    seen->time = sim->now;
    UsClient *client = seen->player != US_NOBODY ? client_of(sim, seen->player) : NULL;
    sim->watcher->observe(sim->watcher->context, &sim->judge, client, seen);
    sim->arena->bytes_handed = bytes_handed;
}

void us_show_new_violations(Sim *sim, UsPlayer player) {
    for (uint32_t i = 0; sim->watcher != NULL && i < sim->judge.violations.count; i++) {
        UsViolation *violation = &sim->judge.violations.items[i];
        if (!violation->is_shown) {
            violation->is_shown = true;
            us_tell_watcher(sim, &(UsObservation){.kind = US_SEEN_VIOLATION,
                                                  .player = player,
                                                  .what = violation->property,
                                                  .text = violation->explanation});
        }
    }
}

static void tell_checker(Sim *sim, const UsObservation *seen) {
    sim->judge.model->checker.observe(sim->checker_state, seen);
}

__attribute__((noinline)) static void observe_in_full(Sim *sim, UsObservation *seen) {
    add_to_digest(&sim->digest, seen);
    add_values_to_digest(&sim->digest, seen);
    tell_checker(sim, seen);
    if (sim->watcher != NULL) {
        us_tell_watcher(sim, seen);
        us_show_new_violations(sim, seen->player);
    }
    if (audit_wants(&sim->audit, seen->kind)) {
        us_audit(sim, seen);
    }
}

// Most observations need no call but the checker's, and so no stack frame.
void us_observe(Sim *sim, UsObservation *seen) {
    seen->time = sim->now;
    if (seen->value_count > 0 || sim->watcher != NULL || audit_wants(&sim->audit, seen->kind) ||
        !us_digest_has_room(&sim->digest, WORDS_PER_OBSERVATION)) {
        observe_in_full(sim, seen);
        return;
    }
    add_to_digest(&sim->digest, seen);
    tell_checker(sim, seen);
}

void us_observe_message(Sim *sim, UsObservation *seen) {
    if (sim->watcher != NULL) {
        us_tell_watcher(sim, seen);
    }
    us_audit(sim, seen);
}

void us_observe_client(const UsClient *client, UsObservation *seen) {
    seen->player = client->player;
    us_observe(client->sim, seen);
}

void us_observe_behaviour(const SimBehaviour *behaviour, UsObservation *seen) {
    const UsClient *client = behaviour->self.client;
    seen->target = behaviour->self.index;
    seen->fields = behaviour->fields;
    seen->owner = client->beliefs[behaviour->self.object].owner;
    us_observe_client(client, seen);
}

void us_end_step(UsClient *client) {
    Sim *sim = client->sim;
    if (!sim->judge.awaits_step_end && sim->watcher == NULL && sim->scenario->rules.count == 0) {
        return;
    }
    UsObservation seen = {.time = sim->now, .kind = US_SEEN_STEP_END, .player = client->player};
    if (sim->judge.awaits_step_end) {
        sim->judge.awaits_step_end = false;
        tell_checker(sim, &seen);
    }
    us_check_always_rules(client);
    if (sim->watcher != NULL) {
        us_tell_watcher(sim, &seen);
        us_show_new_violations(sim, client->player);
    }
}
