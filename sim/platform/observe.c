// The rarer ways of an observation. The usual one is in observe.h.
#include "sim/platform/platform.h"

#include "sim/scenario/conditions.h"

UsDigest us_digest_values(UsDigest digest, const UsValue *values, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const UsValue value = values[i];
        digest = us_digest_add(digest, 0, 0,
                               us_value_is_inline(value) ? (uint64_t)value.integer
                                                         : us_value_hash(value));
    }
    return digest;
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

void us_tell_onlookers(Sim *sim, UsObservation *seen) {
    if (sim->watcher != NULL) {
        us_tell_watcher(sim, seen);
        us_show_new_violations(sim, seen->player);
    }
    if (audit_wants(&sim->audit, seen->kind)) {
        us_audit(sim, seen);
    }
}

void us_observe_message(Sim *sim, UsObservation *seen) {
    if (sim->watcher != NULL) {
        us_tell_watcher(sim, seen);
    }
    us_audit(sim, seen);
}

void us_end_step(UsClient *client) {
    Sim *sim = client->sim;
    if (!sim->judge.awaits_step_end && sim->watcher == NULL && sim->scenario->rules.count == 0) {
        return;
    }
    UsObservation seen = {.time = sim->now, .kind = US_SEEN_STEP_END, .player = client->player};
    if (sim->judge.awaits_step_end) {
        sim->judge.awaits_step_end = false;
        sim->judge.model->checker.observe(sim->checker_state, &seen);
    }
    us_check_always_rules(client);
    if (sim->watcher != NULL) {
        us_tell_watcher(sim, &seen);
        us_show_new_violations(sim, client->player);
    }
}
