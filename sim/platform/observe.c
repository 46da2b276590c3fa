// The rarer ways of an observation. The usual one is in observe.h.
#include "sim/platform/platform.h"

#include "sim/scenario/conditions.h"

#include <assert.h>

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

void us_begin_checker(Sim *sim) {
    const UsModel *model = sim->judge.model;
    UsObserver *const observe = model->checker.observe;
    assert(observe != NULL || model->observers != NULL);
    for (uint32_t kind = 0; kind < US_SEEN_KIND_COUNT; kind++) {
        sim->observers[kind] = observe != NULL ? observe : model->observers[kind];
    }
    sim->checker_state = model->checker.begin(&sim->judge);
    sim->judge.checker_state = sim->checker_state;
}

void us_end_step(UsClient *client) {
    Sim *sim = client->sim;
    if (!sim->judge.awaits_step_end && sim->watcher == NULL && sim->scenario->rules.count == 0) {
        return;
    }
    UsObservation seen = {.time = sim->now, .kind = US_SEEN_STEP_END, .player = client->player};
    if (sim->judge.awaits_step_end) {
        sim->judge.awaits_step_end = false;
        tell_checker(sim, seen.kind, &seen);
    }
    us_check_always_rules(client);
    if (sim->watcher != NULL) {
        us_tell_watcher(sim, &seen);
        us_show_new_violations(sim, client->player);
    }
}
